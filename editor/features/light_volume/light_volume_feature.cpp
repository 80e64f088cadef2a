#include "editor/features/light_volume/light_volume_feature.h"

#include "editor/commands/keep_placement.h"
#include "editor/extension/box_handles.h"
#include "editor/extension/live_entities.h"
#include "editor/features/light_volume/bake_status.h"
#include "engine/light_volume/light_volumes.h"
#include "engine/spatial/placements.h"

namespace diorama {

namespace {

constexpr QColor kVolumeColor{0xf0, 0xc3, 0x5a};

void drawVolumeIcon(Sketch& sketch, glm::vec2 at) {
    for (const glm::vec2 corner : {glm::vec2(-4, -4), {4, -4}, {-4, 4}, {4, 4}}) {
        sketch.fill(Sketch::circle(at + corner, 2.5f), kVolumeColor);
    }
}

void drawVolumeSize(Sketch& sketch, const Projector& projector, const World& world, Entity entity) {
    if (const auto* volume = world.get<LightVolume>(entity)) {
        drawDimensions(sketch, projector, worldMatrixOf(world, entity), volume->size, kVolumeColor);
    }
}

void addVolumeHandles(const World& world, Entity entity, std::vector<PointHandle>& out) {
    const auto* volume = world.get<LightVolume>(entity);
    if (volume == nullptr) {
        return;
    }

    const auto resize = [id = world.id(entity), own = world.get<Transform>(entity)->matrix()](
                            const glm::vec3& centre, const glm::vec3& size) {
        return Edits{SetValue{id, fieldPath("light_volume", "size"), roundedValue(size)},
                     SetValue{id, fieldPath("transform", "position"),
                              roundedValue(glm::vec3(own * glm::vec4(centre, 1)))}};
    };
    addBoxHandles(worldMatrixOf(world, entity), glm::vec3(0), volume->size, resize,
                  {.label = QObject::tr("Resize %1").arg(toQt(world.label(entity)))}, out);
}

} // namespace

void addLightVolumeEditing(EditorFeature& feature) {
    feature.presets.push_back(
        {.entity = {.name = QT_TRANSLATE_NOOP("Preset", "Light volume"), .policies = {"light_volume"}},
         .icon = "policy-light_volume",
         .height = LightVolume().size.y / 2,
         .group = "lights"});
    feature.markers.push_back({liveEntitiesOf<LightVolumes>, drawVolumeIcon, drawVolumeSize});
    feature.handles.emplace_back(addVolumeHandles);
    feature.statuses.emplace_back(makeBakeStatus);
}

} // namespace diorama
