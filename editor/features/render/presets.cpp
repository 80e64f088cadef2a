#include "assets/primitives.h"
#include "editor/features/render/render_feature.h"
#include "editor/model/text.h"

namespace diorama {
namespace {

Preset shape(const std::string& path) {
    const std::string name = path.substr(path.find(':') + 1);

    Preset preset{{.name = titleOf(name).toStdString(), .policies = {"render"}},
                  "shape-" + toQt(name),
                  -builtinModel(path)->bounds.min.y};
    preset.entity.set(fieldPath("mesh", "source"), path);
    return preset;
}

Preset light(const char* name, const char* type, int pitch, int intensity) {
    Preset preset{{.name = name, .policies = {"light"}}, QString("light-") + type, 3};
    preset.entity.set(fieldPath("light", "type"), type);
    preset.entity.set(fieldPath("light", "intensity"), intensity);
    preset.entity.set(fieldPath("light", "shadows"), true);
    if (pitch != 0) {
        preset.entity.set(fieldPath("transform", "rotation"), Value::list({pitch, 0, 0}));
    }
    return preset;
}

} // namespace

void addRenderPresets(EditorFeature& feature) {
    std::vector<Preset> meshes;
    for (const std::string& path : builtinModelPaths()) {
        meshes.push_back(shape(path));
    }
    meshes.push_back({{.name = QT_TRANSLATE_NOOP("Preset", "Model"), .policies = {"render"}},
                      "model",
                      0,
                      fieldPath("mesh", "source")});

    const auto addGroup = [&](const char* group, const std::vector<Preset>& presets) {
        for (const Preset& preset : presets) {
            feature.presets.emplace_back(preset).group = group;
        }
    };
    addGroup("meshes", meshes);
    addGroup("lights", {light(QT_TRANSLATE_NOOP("Preset", "Directional light"), "directional", -50, 1),
                        light(QT_TRANSLATE_NOOP("Preset", "Point light"), "point", 0, 5),
                        light(QT_TRANSLATE_NOOP("Preset", "Spot light"), "spot", -90, 8)});
    addGroup(
        "views",
        {{{.name = QT_TRANSLATE_NOOP("Preset", "Camera"), .policies = {"camera"}}, "policy-camera", 1.7f},
         {{.name = QT_TRANSLATE_NOOP("Preset", "Environment"), .policies = {"environment"}},
          "policy-environment",
          0,
          {},
          false}});
}

} // namespace diorama
