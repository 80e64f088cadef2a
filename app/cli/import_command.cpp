#include "app/cli/commands.h"
#include "app/cli/converter_process.h"
#include "app/run/output.h"
#include "assets/gltf/container.h"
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

Result<std::string> glbOf(const ImportRequest& request, Diagnostics& diagnostics) {
    return convertInChildProcess(request.source, {request.units}).map([&](Converted converted) {
        for (std::string& warning : converted.warnings) {
            warnAbout(request.source, std::move(warning), diagnostics);
        }
        return std::move(converted.glb);
    });
}

/// Returns its project path. A damaged model is refused before anything is copied.
Result<std::string> bringModel(const ImportRequest& request, const fs::path& root, Diagnostics& diagnostics) {
    const fs::path& model = request.source;
    const ImportOptions options{[&](const std::string& /*path*/) { return request.overwrites; }};
    if (needsConverting(model)) {
        return glbOf(request, diagnostics).and_then([&](const std::string& glb) {
            return storeConverted(glb, model, root, kModelFolder, options);
        });
    }

    if (std::error_code error; !gltf::isModelFile(model) && fs::exists(model, error)) {
        return failure("only glTF, GLB, FBX, DAE, OBJ, STL and PLY are read; export it as glTF");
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

Result<void> importAsScene(const Schema& schema, const ImportRequest& request, Diagnostics& diagnostics) {
    const fs::path& model = request.source;
    const fs::path& output = request.output;
    const fs::path root = projectAround(output.parent_path(), diagnostics).root;
    return bringModel(request, root, diagnostics).and_then([&](const std::string& path) {
        return loadGltf(root / path, root).and_then([&](const Model& loaded) {
            for (const ModelProblem& problem : loaded.problems) {
                warnAbout(model, problem.message, diagnostics);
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

int importCommand(const Schema& schema, const ImportRequest& request) {
    const fs::path& model = request.source;
    const fs::path& output = request.output;
    if (saysItsUnits(model) && (request.units.scale != 1 || request.units.isZUp)) {
        report(failure("--scale and --up are for OBJ, STL and PLY; '{}' says its own units", model.string()));
        return kExitWrongCall;
    }
    const bool onlyConverts = extensionOf(output) == ".glb";
    if (onlyConverts ? !needsConverting(model) : !output.string().ends_with(kSceneSuffix)) {
        report(failure("the output must end in {}, or for a model in another format than glTF in .glb",
                       kSceneSuffix));
        return kExitWrongCall;
    }

    std::error_code error;
    if (!request.overwrites && fs::exists(output, error)) {
        return report(failure("'{}' exists already; --force replaces it", output.string()));
    }
    const bool madeFolder = fs::create_directories(output.parent_path(), error);

    Diagnostics diagnostics;
    const Result<void> done = onlyConverts
                                  ? glbOf(request, diagnostics).and_then([&](const std::string& glb) {
                                        return writeAtomically(output, glb);
                                    })
                                  : importAsScene(schema, request, diagnostics);
    if (!done) {
        diagnostics.push_back({.file = model.string(), .message = "cannot import it: " + done.error()});
    }
    if (!done && madeFolder) {
        fs::remove(output.parent_path(), error);
    }
    return report(diagnostics);
}

} // namespace diorama
