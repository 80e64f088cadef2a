#include "app/cli/commands.h"
#include "app/run/output.h"
#include "engine/scene/check.h"
#include "engine/scene/merge.h"
#include "serialization/atomic_file.h"
#include "serialization/project.h"
#include "serialization/scene_reader.h"
#include "serialization/scene_writer.h"

#include <fstream>

namespace diorama {
namespace {

/// Plugins give the spelling and the order of their fields. Whatever is wrong with them is no reason to stop.
Schema schemaAround(const Schema& base, const fs::path& file) {
    Diagnostics ignored;
    return projectAround(file.parent_path(), ignored).extend(base, ignored);
}

/// It may be a pipe, as from `<(git show HEAD:FILE)`. For a side that has no file, git gives an empty one or
/// /dev/null.
std::optional<SceneFile> readVersion(const fs::path& file, const Schema& schema, Diagnostics& diagnostics) {
    std::error_code error;
    if (fs::is_fifo(file, error)) {
        std::ifstream pipe(file, std::ios::binary);
        return readScene({file.string(), {std::istreambuf_iterator<char>(pipe), {}}}, schema, diagnostics);
    }
    return file == "/dev/null" || fs::file_size(file, error) == 0 ? SceneFile()
                                                                  : readSceneFile(file, schema, diagnostics);
}

/// Without ids, entities could be told apart only by their places, which is just what a merge changes.
void checkMergeable(const fs::path& path, const SceneFile& file, Diagnostics& diagnostics) {
    if (!file.source.aliases().empty()) {
        diagnostics.push_back(
            {.file = path.string(),
             .message = "it has entities without an id of their own, so it cannot be merged",
             .fix = "saving a scene in the editor gives them ids"});
    }
    if (const Value* version = file.scene.extras().members.find("diorama")) {
        checkVersion(*version, diagnostics);
    }
}

} // namespace

int diffCommand(const Schema& base, const fs::path& from, const fs::path& to) {
    const Schema schema = schemaAround(base, to);
    Diagnostics diagnostics;
    const std::optional<SceneFile> before = readVersion(from, schema, diagnostics);
    const std::optional<SceneFile> after = readVersion(to, schema, diagnostics);

    for (const std::string& line : before&& after ? describeChanges(before->scene, after->scene) : Names()) {
        fmt::print("{}\n", line);
    }
    return report(diagnostics);
}

int mergeCommand(const Schema& base, const fs::path& ancestor, const fs::path& ours, const fs::path& theirs) {
    Diagnostics diagnostics;
    const Schema schema = schemaAround(base, ours);
    std::vector<SceneFile> files;
    for (const auto& [path, side] :
         {std::pair(ancestor, "the ancestor"), {ours, "ours"}, {theirs, "theirs"}}) {
        // Only the ancestor may be absent. An empty side is a damaged file, and would delete everything.
        Diagnostics found;
        if (std::optional<SceneFile> file =
                path == ancestor ? readVersion(path, schema, found) : readSceneFile(path, schema, found)) {
            checkMergeable(path, files.emplace_back(std::move(*file)), found);
        }

        // Git's temporary names don't tell the versions apart.
        for (Diagnostic& diagnostic : found) {
            diagnostic.message = fmt::format("in {}: {}", side, diagnostic.message);
            diagnostics.push_back(std::move(diagnostic));
        }
    }
    if (report(diagnostics) != kExitFine) {
        return report(
            Diagnostics{{.file = ours.string(),
                         .message = "nothing was merged, so the scene has none of their changes",
                         .fix = "bring them over by hand; `git show :3:FILE` prints their version"}});
    }

    const Scene merged = mergeScenes(files[0].scene, files[1].scene, files[2].scene);
    if (report(writeAtomically(ours, writeScene(merged, schema))) != kExitFine) {
        return kExitErrors;
    }

    Diagnostics conflicts;
    const RecipeBook recipes(schema);
    SceneChecker(schema, recipes, merged).checkConflicts(conflicts);
    return report(conflicts);
}

} // namespace diorama
