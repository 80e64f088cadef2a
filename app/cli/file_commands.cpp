#include "app/cli/commands.h"
#include "app/run/output.h"
#include "engine/scene/check.h"
#include "serialization/atomic_file.h"
#include "serialization/export.h"
#include "serialization/json/json_writer.h"
#include "serialization/json_schema.h"
#include "serialization/new_project.h"
#include "serialization/reference_page.h"
#include "serialization/reports.h"
#include "serialization/scene_writer.h"

#include "app/host/shader_check.h"
#include "assets/gltf/glb_writer.h"
#include "serialization/game.h"
#include "serialization/gltf/gltf_export.h"
#include <algorithm>

namespace diorama {
namespace {

/// Without its version and a sound tree, a scene has no canonical form.
void checkStructure(const Schema& schema, const SceneFile& file, Diagnostics& diagnostics) {
    const RecipeBook recipes(schema);
    Diagnostics all;
    SceneChecker(schema, recipes, file.scene).checkAll(all);

    std::ranges::copy_if(all, std::back_inserter(diagnostics), [](const Diagnostic& each) {
        return each.severity == Severity::Error && (each.entity.empty() || each.path == Path{"parent"});
    });
    file.source.locate(diagnostics);
}

int formatFile(const Schema& base, const std::string& path, bool onlyCheck) {
    // Plugins give the order of their components and fields.
    Diagnostics diagnostics;
    const Schema schema = projectAround(fs::path(path).parent_path(), diagnostics).extend(base, diagnostics);

    const std::optional<SceneFile> file = readSceneFile(path, schema, diagnostics);
    if (file) {
        checkStructure(schema, *file, diagnostics);
    }
    if (report(diagnostics) != kExitFine) {
        return kExitErrors;
    }

    const std::string canonical = writeScene(file->scene, schema, file->source.aliases());
    if (canonical == file->source.text()) {
        return kExitFine;
    }
    if (!onlyCheck) {
        return report(writeAtomically(path, canonical));
    }

    const auto same = std::ranges::mismatch(canonical, file->source.text()).in1 - canonical.begin();
    return report(
        Diagnostics{file->source.errorAt(same, "not in canonical form", "run 'diorama fmt' on it")});
}

} // namespace

int checkCommand(const Schema& schema, const fs::path& target, bool asJson) {
    Diagnostics diagnostics;
    if (const std::optional<Target> resolved = resolveTarget(target, diagnostics)) {
        checkShaders(resolved->project.root, checkTarget(schema, *resolved, diagnostics), Platform::Linux,
                     diagnostics);
    }

    if (!asJson) {
        return report(diagnostics);
    }
    const int status = report(writeOutput("-", diagnosticsJson(diagnostics)));
    return hasErrors(diagnostics) ? kExitErrors : status;
}

int formatCommand(const Schema& schema, const std::vector<std::string>& scenes, bool onlyCheck) {
    int status = kExitFine;
    for (const std::string& scene : scenes) {
        status = std::max(status, formatFile(schema, scene, onlyCheck));
    }
    return status;
}

int exportCommand(const Schema& schema, const fs::path& target, const fs::path& destination,
                  std::optional<Platform> platform, bool usedOnly) {
    const Result<Player> player = platform ? findPlayer(*platform) : Player();
    if (!player) {
        return report(tl::unexpected(player.error()));
    }

    Diagnostics diagnostics;
    std::vector<LeftOut> leftOut;
    const ExportOptions options{usedOnly, [&](const LeftOut& each) { leftOut.push_back(each); }};
    const std::optional<Target> resolved = resolveTarget(target, diagnostics);
    if (resolved) {
        // The export's own check reports whatever kept a volume from being baked.
        Diagnostics toldLater;
        bakeAndTell(schema, *resolved, false, toldLater);
        checkShaders(resolved->project.root, checkTarget(schema, *resolved, toldLater), player->platform,
                     diagnostics);
    }
    if (resolved && !hasErrors(diagnostics) &&
        exportTarget(schema, *resolved, destination, diagnostics, *player, options)) {
        for (const std::string& line : describeLeftOut(leftOut)) {
            fmt::print(stderr, "left out: {}\n", line);
        }
    }
    return report(diagnostics);
}

int exportGltfCommand(const Schema& schema, const fs::path& target, const fs::path& file, bool overwrites) {
    std::error_code error;
    if (!overwrites && fs::exists(file, error) && !isExportedGlb(readFile(file).value_or(""))) {
        return report(failure("'{}' exists, and is no earlier export; --force replaces it", file.string()));
    }

    Diagnostics diagnostics;
    const std::optional<Target> resolved = resolveTarget(target, diagnostics);
    const std::unique_ptr<Game> game =
        resolved ? loadGame(schema, *resolved, {.plays = false}, diagnostics) : nullptr;
    if (report(diagnostics) != kExitFine || !game) {
        return kExitErrors;
    }

    fs::create_directories(file.parent_path(), error);
    return report(exportGltf(game->world(), file));
}

int newCommand(const Schema& schema, const fs::path& folder, const std::string& templateName) {
    return report(createProject(folder, schema, templateName));
}

int schemaCommand(const Schema& base, const fs::path& target, SchemaForm form) {
    if (std::error_code error; !target.empty() && !fs::exists(target, error)) {
        return report(failure("there is no '{}'", target.string()));
    }

    Diagnostics diagnostics;
    const Project project =
        projectAround(fs::is_directory(target) ? target : target.parent_path(), diagnostics);
    const Schema schema = project.extend(base, diagnostics);
    if (report(diagnostics) != kExitFine) {
        return kExitErrors;
    }

    if (form == SchemaForm::Lua) {
        return report(writeLuaDefinitions(project.root, schema));
    }
    return report(writeOutput("-", form == SchemaForm::Json ? jsonDocument(sceneJsonSchema(schema), 10)
                                                            : referencePage(schema)));
}

} // namespace diorama
