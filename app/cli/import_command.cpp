#include "app/cli/commands.h"
#include "app/run/output.h"
#include "assets/convert/convert.h"
#include "assets/gltf/gltf_loader.h"
#include "assets/importable.h"
#include "engine/render/unpack.h"
#include "serialization/atomic_file.h"
#include "serialization/project.h"
#include "serialization/project_files.h"
#include "serialization/scene_writer.h"

namespace diorama {
namespace {

constexpr const char* kModelFolder = "models";

void warnAbout(const fs::path& model, std::string message, Diagnostics& diagnostics) {
    diagnostics.push_back(
        {.severity = Severity::Warning, .file = model.string(), .message = std::move(message)});
}

Result<std::string> glbOf(const fs::path& model, Diagnostics& diagnostics) {
    return convertToGlb(model).map([&](Converted converted) {
        for (const std::string& texture : converted.missingTextures) {
            warnAbout(model, fmt::format("its texture '{}' was not found, and is left out", texture),
                      diagnostics);
        }
        return std::move(converted.glb);
    });
}

/// Returns its project path. A damaged model is refused before anything is copied.
Result<std::string> bringModel(const fs::path& model, const fs::path& root, bool overwrites,
                               Diagnostics& diagnostics) {
    const ImportOptions options{[overwrites](const std::string& /*path*/) { return overwrites; }};
    if (needsConverting(model)) {
        return glbOf(model, diagnostics).and_then([&](const std::string& glb) {
            return storeConverted(glb, model, root, kModelFolder, options);
        });
    }

    const fs::path file = fs::absolute(model);
    return loadGltf(file, file.root_path()).and_then([&](const Model&) {
        return bringIntoProject(model, root, kModelFolder, options);
    });
}

/// The ids follow the nodes, so that importing a model again changes only what differs.
Scene sceneOfModel(const Model& model, const std::string& path) {
    const auto idFor = [&](std::size_t joint) {
        std::string id = "node:" + model.nodes[joint].key;
        return id.find('/') == std::string::npos ? id : fmt::format("joint:{}", joint);
    };

    Scene scene;
    for (PlacedEntity& placed : entitiesOf(model, path, {}, idFor)) {
        scene.apply(InsertEntity{{std::move(placed)}}).value();
    }
    return scene;
}

Result<void> importAsScene(const Schema& schema, const fs::path& model, const fs::path& output,
                           bool overwrites, Diagnostics& diagnostics) {
    const fs::path root = projectAround(output.parent_path(), diagnostics).root;
    return bringModel(model, root, overwrites, diagnostics).and_then([&](const std::string& path) {
        return loadGltf(root / path, root).and_then([&](const Model& loaded) {
            // Those of a converted model are Assimp's additions, not the artist's.
            for (const std::string& extension : needsConverting(model) ? Names() : loaded.ignoredExtensions) {
                warnAbout(model, fmt::format("it is drawn without the extension {}", extension), diagnostics);
            }
            if (!loaded.clips.empty()) {
                warnAbout(model,
                          fmt::format("separate nodes do not play its clips; for those, use '{}' whole with "
                                      "the policy 'animation'",
                                      path),
                          diagnostics);
            }
            return writeAtomically(output, writeScene(sceneOfModel(loaded, path), schema));
        });
    });
}

} // namespace

int importCommand(const Schema& schema, const fs::path& model, const fs::path& output, bool overwrites) {
    const bool onlyConverts = extensionOf(output) == ".glb";
    if (onlyConverts ? !needsConverting(model) : !output.string().ends_with(kSceneSuffix)) {
        report(failure("the output must end in {}, or for a model in another format than glTF in .glb",
                       kSceneSuffix));
        return kExitWrongCall;
    }

    std::error_code error;
    if (!overwrites && fs::exists(output, error)) {
        return report(failure("'{}' exists already; --force replaces it", output.string()));
    }
    const bool madeFolder = fs::create_directories(output.parent_path(), error);

    Diagnostics diagnostics;
    const Result<void> done = onlyConverts ? glbOf(model, diagnostics).and_then([&](const std::string& glb) {
        return writeAtomically(output, glb);
    })
                                           : importAsScene(schema, model, output, overwrites, diagnostics);
    if (!done) {
        diagnostics.push_back({.file = model.string(), .message = "cannot import it: " + done.error()});
    }
    if (!done && madeFolder) {
        fs::remove(output.parent_path(), error);
    }
    return report(diagnostics);
}

} // namespace diorama
