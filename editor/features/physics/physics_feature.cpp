#include "editor/features/physics/physics_feature.h"

#include "editor/commands/keep_placement.h"
#include "editor/commands/players.h"
#include "editor/extension/box_handles.h"
#include "editor/extension/form.h"
#include "engine/physics/physics.h"
#include "engine/spatial/placements.h"

namespace diorama {
namespace {

constexpr QColor kTriggerColor{0x66, 0xbf, 0xff};

Preset playerPreset(WalkerView view, const QString& title) {
    const std::vector<SceneEntity> entities = playerEntities(view);
    return {.entity = entities.front(),
            .icon = "policy-walker",
            .group = "gameplay",
            .children = {entities.begin() + 1, entities.end()},
            .title = title};
}

Preset triggerPreset() {
    Preset preset{.entity = {.name = QT_TRANSLATE_NOOP("Preset", "Trigger"), .policies = {"collider"}},
                  .icon = "policy-collider",
                  .height = 1,
                  .group = "gameplay"};
    preset.entity.set(componentPath("collider"),
                      Value::object({{"size", roundedValue(glm::vec3(2))}, {"trigger", true}}));
    return preset;
}

void addColliderHandles(const World& world, Entity entity, std::vector<PointHandle>& out) {
    const auto* collider =
        world.live(entity, world.schema().idOf<Collider>()) ? world.get<Collider>(entity) : nullptr;
    if (collider == nullptr || collider->shape == ShapeType::Hull || collider->shape == ShapeType::Mesh ||
        world.get<Shape>(entity) == nullptr || world.get<SolidMesh>(entity) != nullptr) {
        return;
    }

    const ComponentType& type = world.schema().components[world.schema().idOf<Collider>()];
    const auto inEffect = [&](const char* field) {
        return vectorIn(type.field(field)->standIn(world, entity));
    };

    // A round shape takes its radius from its widest side.
    const auto rounded = [shape = collider->shape](glm::vec3 size, const glm::vec3& before) {
        const glm::vec3 change = glm::abs(size - before) * glm::vec3(1, shape == ShapeType::Sphere, 1);
        const int wider = change.x >= change.z ? 0 : 2;
        const float across = change == glm::vec3(0)
                                 ? std::max({size.x, size.z, shape == ShapeType::Sphere ? size.y : 0})
                                 : size[change.y > change[wider] ? 1 : wider];
        return shape == ShapeType::Box
                   ? size
                   : glm::vec3(across, shape == ShapeType::Sphere ? across : size.y, across);
    };

    const glm::vec3 size = rounded(inEffect("size"), inEffect("size"));
    const auto resize = [id = world.id(entity), rounded, size](const glm::vec3& centre,
                                                               const glm::vec3& wanted) {
        return Edits{SetValue{id, fieldPath("collider", "size"), roundedValue(rounded(wanted, size))},
                     SetValue{id, fieldPath("collider", "center"), roundedValue(centre)}};
    };
    addBoxHandles(worldMatrixOf(world, entity), inEffect("center"), size, resize,
                  {.label = QObject::tr("Resize the Collider of %1").arg(toQt(world.label(entity)))}, out);
}

/// Those that have no mesh to be clicked by.
std::vector<Entity> liveTriggers(const World& world) {
    std::vector<Entity> triggers;
    if (const auto* physics = world.system<Physics>()) {
        std::ranges::copy_if(physics->triggers(), std::back_inserter(triggers), [&](Entity entity) {
            return world.live(entity, world.schema().idOf<Collider>()) &&
                   world.get<LoadedModel>(entity) == nullptr;
        });
    }
    return triggers;
}

void drawTriggerIcon(Sketch& sketch, glm::vec2 at) {
    sketch.fill(Sketch::circle(at, 2.5f), kTriggerColor);
    sketch.line(Sketch::circle(at, 7), kTriggerColor, 1.5f, true);
}

} // namespace

void addPhysicsEditing(EditorFeature& feature) {
    feature.presets.push_back(playerPreset(WalkerView::FirstPerson, {}));
    feature.presets.push_back(playerPreset(WalkerView::ThirdPerson, QObject::tr("Third-person player")));
    feature.presets.push_back(triggerPreset());
    feature.handles.emplace_back(addColliderHandles);
    feature.markers.push_back({liveTriggers, drawTriggerIcon});
}

} // namespace diorama
