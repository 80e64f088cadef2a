#include "app/cli/commands.h"
#include "app/run/output.h"
#include "engine/scene/diff.h"
#include "serialization/atomic_file.h"
#include "serialization/git/git_setup.h"
#include "serialization/git/scene_merge.h"
#include "serialization/project.h"
#include "serialization/scene_reader.h"

#include <fstream>

namespace diorama {
namespace {

/// It may be a pipe, as from `<(git show HEAD:FILE)`. For a side that has no file, git gives an empty one or
/// /dev/null.
std::optional<std::string> readVersion(const fs::path& file, Diagnostics& diagnostics) {
    if (std::error_code error; fs::is_fifo(file, error)) {
        std::ifstream pipe(file, std::ios::binary);
        return std::string(std::istreambuf_iterator<char>(pipe), {});
    }

    Result<std::string> text = file == "/dev/null" ? std::string() : readFile(file);
    if (!text) {
        diagnostics.push_back({.file = file.string(), .message = "cannot read it: " + text.error()});
        return std::nullopt;
    }
    return std::move(*text);
}

} // namespace

int diffCommand(const Schema& base, const fs::path& from, const fs::path& to) {
    // Plugins give the spelling of their fields. Whatever is wrong with them is no reason to stop.
    Diagnostics ignored;
    const Schema schema = projectAround(to.parent_path(), ignored).extend(base, ignored);

    Diagnostics diagnostics;
    const auto read = [&](const fs::path& file) -> std::optional<SceneFile> {
        std::optional<std::string> text = readVersion(file, diagnostics);
        if (!text) {
            return std::nullopt;
        }
        return text->empty() ? SceneFile()
                             : readScene({file.string(), std::move(*text)}, schema, diagnostics);
    };

    const std::optional<SceneFile> before = read(from);
    const std::optional<SceneFile> after = read(to);
    if (before && after) {
        for (const std::string& line : describeChanges(before->scene, after->scene)) {
            writeOutput("-", line + '\n');
        }
    }
    return report(diagnostics);
}

int mergeCommand(const Schema& base, const fs::path& ancestor, const fs::path& ours, const fs::path& theirs,
                 const fs::path& path) {
    Diagnostics unreadable;
    const auto read = [&](const fs::path& file) { return readVersion(file, unreadable).value_or(""); };
    const Versions<std::string> texts{read(ancestor), read(ours), read(theirs)};
    if (!unreadable.empty()) {
        return report(unreadable);
    }

    const fs::path scene = path.empty() ? ours : path;
    MergedFile merged = mergeSceneFiles(base, texts, scene);
    if (const Result<void> written = writeAtomically(ours, merged.text); !written) {
        return report(written);
    }

    if (merged.isRefused) {
        merged.problems.push_back(
            {.file = scene.string(),
             .message = "nothing was merged, so the file holds all three versions between conflict markers",
             .fix = "mend them there, and run 'diorama merge' on it"});
    }
    return report(merged.problems);
}

int mergeMarkedCommand(const Schema& base, const fs::path& scene) {
    const MergedFile merged = mergeMarkedFile(base, scene);
    if (!merged.isRefused) {
        fmt::print(stderr, "{}. The text with the markers is kept in {}.orig.\n",
                   hasErrors(merged.problems) ? "Merged, with conflicts to settle in the editor" : "Merged",
                   scene.string());
    }
    return report(merged.problems);
}

int gitSetupCommand(const fs::path& folder) {
    if (std::error_code error; !folder.empty() && !fs::is_directory(folder, error)) {
        return report(failure("there is no folder '{}'", folder.string()));
    }

    Diagnostics ignored;
    const fs::path root = projectAround(folder, ignored).root;
    return report(setUpGit(root).map([] {
        fmt::print(
            stderr,
            "This clone now merges scenes by entity and field. Commit .gitattributes if it has changed.\n");
    }));
}

} // namespace diorama
