#include "editor/features/scatter/scatter_feature.h"

#include "editor/commands/asset_drop.h"
#include "editor/commands/keep_placement.h"
#include "editor/commands/unique_names.h"
#include "editor/extension/box_handles.h"
#include "editor/extension/live_entities.h"
#include "engine/scatter/scatters.h"

namespace diorama {

namespace {

constexpr std::size_t kMostEntitiesFromScatter = 50'000;
constexpr QColor kScatterColor{0x80, 0xd9, 0x73};

void drawScatterIcon(Sketch& sketch, glm::vec2 at) {
    sketch.fill({at + glm::vec2(0, -8), at + glm::vec2(6, 4), at + glm::vec2(-6, 4)}, kScatterColor);
    sketch.line({at + glm::vec2(0, 4), at + glm::vec2(0, 8)}, kScatterColor, 2);
}

void addScatterHandles(const World& world, Entity entity, std::vector<PointHandle>& out) {
    if (const auto* scatter = world.get<Scatter>(entity)) {
        addSizeHandles(world, entity, fieldPath("scatter", "size"), scatter->size, out);
    }
}

/// An entity that looks and collides as an instance of that item does. A prefab brings its own colliders.
SceneEntity entityLike(const World& world, const std::string& source, const Model& model,
                       ScatterCollider collider) {
    SceneEntity builtin{.name = source.substr(source.find(':') + 1), .policies = {"render"}};
    builtin.set(fieldPath("mesh", "source"), source);
    SceneEntity entity = entityShowing(world, source).value_or(builtin);
    if (collider == ScatterCollider::None || !prefabOf(entity).empty()) {
        return entity;
    }

    const Aabb box = colliderBoxOf(model, collider);
    entity.policies.add("collider");
    entity.set(componentPath("collider"),
               collider == ScatterCollider::Mesh
                   ? Value::object({{"shape", "mesh"}})
                   : Value::object({{"size", roundedValue(glm::max(box.size(), 0.001f))},
                                    {"center", roundedValue(box.centre())}}));
    return entity;
}

Result<Change> planEntities(EntitySource& source, const Value& /*parameters*/) {
    const World& world = source.world();
    const Entity entity = world.find(source.current());
    const auto* shape = world.get<ScatterShape>(entity);
    const std::size_t count = shape != nullptr && shape->drawn ? shape->drawn->count() : 0;
    if (count == 0) {
        return failure("Select a live scatter that has instances.");
    }
    if (count > kMostEntitiesFromScatter) {
        return failure("'{}' has {} instances, and at most {} can become entities.", world.label(entity),
                       count, kMostEntitiesFromScatter);
    }

    const Scatter& scatter = *world.get<Scatter>(entity);
    std::vector<SceneEntity> patterns;
    for (const ScatterModel::Item& item : shape->drawn->items()) {
        patterns.push_back(
            entityLike(world, scatter.items[patterns.size()].source, *item.model, scatter.collider));
    }

    // The scatter stays, switched off, so that its settings and its paint are not lost.
    UniqueNames names(world);
    const SceneEntity group{
        .id = source.newId(), .name = names.claim(entity, "Instances"), .policies = {"spatial"}};
    InsertEntity insertion{{{group, source.current()}}};
    shape->drawn->forEachInstance([&](std::size_t item, const glm::mat4x3& place) {
        SceneEntity instance = patterns[item];
        instance.id = source.newId();
        instance.name = fmt::format("{} {}", instance.name, insertion.subtree.size());
        writeTransform(instance, Transform::fromMatrix(place));
        insertion.subtree.push_back({std::move(instance), group.id});
    });

    return Change{
        .label = QObject::tr("Turn %1 into Entities").arg(toQt(world.label(entity))),
        .edits = {SetValue{source.current(), fieldPath("scatter", kEnabledKey), false}, std::move(insertion)},
        .selection = Ids{group.id}};
}

} // namespace

void addScatterEditing(EditorFeature& feature) {
    feature.presets.push_back(
        {.entity = {.name = QT_TRANSLATE_NOOP("Preset", "Scatter"), .policies = {"scatter"}},
         .icon = "policy-scatter",
         .menu = QObject::tr("Outdoors")});
    feature.markers.push_back({liveEntitiesOf<Scatters>, drawScatterIcon});
    feature.handles.emplace_back(addScatterHandles);
    feature.commands.push_back({"scatter-to-entities",
                                QObject::tr("Turn Scatter into &Entities"),
                                QObject::tr("Outd&oors"),
                                {},
                                planEntities});
}

} // namespace diorama
