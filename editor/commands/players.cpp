#include "editor/commands/players.h"

#include "editor/commands/keep_placement.h"
#include "engine/physics/physics.h"
#include "engine/render/components.h"
#include "engine/render/picking.h"
#include "engine/spatial/placements.h"

namespace diorama {
namespace {

/// Above any camera that a level is likely to have.
constexpr int kTopPriority = 1'000'000;

Entity firstLiveWalker(const World& world) {
    Entity entity = world.firstChild({});
    while (entity && !world.live(entity, world.schema().idOf<PlayerWalker>())) {
        entity = world.next(entity);
    }
    return entity;
}

/// Those that have no collider, and no part in one that is above them.
void makeMeshesSolid(const World& world, Edits& out) {
    for (Entity entity = world.firstChild({}); entity;) {
        if (world.get<Collider>(entity) != nullptr) {
            entity = world.nextSkippingChildren(entity);
            continue;
        }

        const auto* loaded = world.get<Mesh>(entity) != nullptr ? world.get<LoadedModel>(entity) : nullptr;
        if (loaded != nullptr && std::ranges::any_of(loaded->shown()->parts, [](const Part& part) {
                return part.geometry->topology == Topology::Triangles;
            })) {
            Names policies = world.recipe(entity).listed;
            policies.emplace_back("collider");
            out.emplace_back(SetValue{world.id(entity), {"policies"}, Value::texts(policies)});
            out.emplace_back(SetValue{world.id(entity), fieldPath("collider", "shape"), "mesh"});
        }
        entity = world.next(entity);
    }
}

SceneEntity invisibleGround(std::string id, const glm::vec3& top) {
    SceneEntity ground{.id = std::move(id), .name = "Ground", .policies = {"collider"}};
    writeTransform(ground, {top - glm::vec3(0, 0.5f, 0)});
    ground.set(fieldPath("collider", "size"), roundedValue({2000, 1, 2000}));
    return ground;
}

} // namespace

std::vector<SceneEntity> playerEntities(WalkerView view) {
    SceneEntity player{.name = "Player", .policies = {"walker"}};
    player.set(componentPath("collider"), Value::object({{"shape", "capsule"},
                                                         {"size", roundedValue({0.6f, 1.8f, 0.6f})},
                                                         {"center", roundedValue({0, 0.9f, 0})}}));

    SceneEntity camera{.name = "Player Camera", .policies = {"camera"}};
    camera.set(componentPath("camera"), Value::object({{"fov", 70}, {"priority", 1}}));
    if (view == WalkerView::FirstPerson) {
        writeTransform(camera, {{0, PlayerWalker().eye, 0}});
        return {player, camera};
    }

    player.set(fieldPath("walker", "view"), "third_person");
    writeTransform(camera, {{0, 2.6f, 3.9f}, {-15, 0, 0}});

    SceneEntity body{.name = "Body", .policies = {"render"}};
    writeTransform(body, {.position = {0, 0.9f, 0}, .scale = {0.6f, 0.9f, 0.6f}});
    body.set(fieldPath("mesh", "source"), "builtin:capsule");
    body.set(fieldPath("material", "color"), "#4c8df6");
    return {player, camera, body};
}

PlayStart startAt(const World& world, const Transform& place, const std::function<std::string()>& newId) {
    PlayStart start;
    const Ray down{place.position + glm::vec3(0, 0.5f, 0), {0, -1, 0}};
    const std::optional<RayHit> solid = world.system<Physics>()->raycast(down, 1000);
    const std::optional<Meshes::Hit> seen = pickSurface(world, down, {});

    if (seen && (!solid || solid->distance > seen->distance + 1)) {
        makeMeshesSolid(world, start.edits);
        start.madeMeshesSolid = true;
    } else if (!solid) {
        start.edits.emplace_back(InsertEntity{{{invisibleGround(newId(), place.position)}}});
    }

    const Transform feet{place.position + glm::vec3(0, 0.02f, 0), place.rotation};
    if (const Entity walker = firstLiveWalker(world)) {
        const Transform own = Transform::fromMatrix(glm::inverse(frameOf(world, walker)) * feet.matrix());
        start.edits.emplace_back(
            SetValue{world.id(walker), fieldPath("transform", "position"), roundedValue(own.position)});
        start.edits.emplace_back(
            SetValue{world.id(walker), fieldPath("transform", "rotation"), roundedValue(own.rotation)});
        return start;
    }

    std::vector<SceneEntity> entities = playerEntities(WalkerView::FirstPerson);
    SceneEntity& player = entities[0];
    SceneEntity& camera = entities[1];
    player.id = newId();
    camera.id = newId();
    writeTransform(player, feet);
    camera.set(fieldPath("camera", "priority"), kTopPriority);
    start.edits.emplace_back(InsertEntity{{{player}, {camera, player.id}}});
    return start;
}

} // namespace diorama
