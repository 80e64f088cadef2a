#include "editor/features/particles/particles_feature.h"

#include "editor/extension/live_entities.h"
#include "engine/particles/emitters.h"
#include "features/particles/presets.json.h"
#include "serialization/json/json_reader.h"

namespace diorama {

namespace {

constexpr QColor kEmitterColor{0xff, 0x94, 0x57};

void drawEmitterIcon(Sketch& sketch, glm::vec2 at) {
    for (const glm::vec3 dot : {glm::vec3(0, 4, 3.5f), {-5, -2, 2.2f}, {5, -3, 2.2f}, {0, -7, 1.6f}}) {
        sketch.fill(Sketch::circle(at + glm::vec2(dot), dot.z), kEmitterColor);
    }
}

/// Those below a selected entity run too, so that a whole torch does.
bool previewParticles(const EntitySource& source, double seconds) {
    const World& world = source.world();
    const std::vector<Entity> emitters = liveEntitiesOf<Emitters>(world);
    if (emitters.empty()) {
        return false;
    }

    const std::set<std::string_view> selected(source.selection().begin(), source.selection().end());
    bool hasRun = false;
    for (const Entity emitter : emitters) {
        Entity above = emitter;
        while (above && !selected.contains(world.id(above))) {
            above = world.parent(above);
        }
        if (above) {
            world.system<Emitters>()->preview(emitter, seconds);
            hasRun = true;
        }
    }
    return hasRun;
}

} // namespace

void addParticlesEditing(EditorFeature& feature) {
    Diagnostics problems;
    const Value presets = readJson({"presets.json", kPresetsJson}, problems).value();
    for (const auto& [name, fields] : presets.members()) {
        Preset preset{.entity = {.name = name, .policies = {"particles"}},
                      .icon = "policy-particles",
                      .height = static_cast<float>(fields["height"].number()),
                      .menu = QObject::tr("Particles")};
        preset.entity.set(componentPath("particles"), fields.without("height"));
        feature.presets.push_back(std::move(preset));
    }

    feature.markers.push_back({liveEntitiesOf<Emitters>, drawEmitterIcon});
    feature.previews.emplace_back(previewParticles);
}

} // namespace diorama
