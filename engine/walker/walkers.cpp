#include "engine/walker/walkers.h"

#include "engine/physics/physics.h"
#include "engine/physics/physics_functions.h"
#include "engine/render/components.h"
#include "engine/schema/describe.h"
#include "engine/spatial/placements.h"
#include "engine/spatial/transform.h"
#include "engine/ui/input.h"
#include "engine/world/entity_diagnostics.h"

namespace diorama {
namespace {

constexpr float kSteepestLook = 85;

/// A camera behind a walker keeps this far from walls, so that its near plane stays out of them.
constexpr float kCameraRadius = 0.2f;

} // namespace

Walkers::Walkers(World& world)
    : world_(world), relay_(world, world.schema().idOf<PlayerWalker>(),
                            {.live = [this](Entity entity) { live_.put(entity, {}); },
                             .notLive =
                                 [this](Entity entity) {
                                     live_.remove(entity);
                                     world_.defer([this, entity] { stop(entity); });
                                 }}) {}

void Walkers::step() {
    captureMouse();

    const Input& input = *world_.system<Input>();
    for (const Entity entity : live_.owners()) {
        const PlayerWalker walker = *world_.get<PlayerWalker>(entity);
        look(entity, walker,
             input.wantsMouseLocked() ? input.mouseMovement() * walker.sensitivity : glm::vec2(0));
        walk(entity, walker);
    }
}

void Walkers::captureMouse() {
    Input& input = *world_.system<Input>();
    const bool hasWalkers = live_.size() > 0;

    if (std::exchange(hadWalkers_, hasWalkers) != hasWalkers) {
        input.lockMouse(hasWalkers);
    } else if (hasWalkers && (input.wasPressed("escape") || input.wasPressed("mouse_left"))) {
        input.lockMouse(!input.wasPressed("escape"));
    }
}

void Walkers::walk(Entity entity, const PlayerWalker& walker) {
    const Input& input = *world_.system<Input>();
    const auto held = [&](const char* key, const char* other) {
        return input.isDown(key) || input.isDown(other) ? 1.0f : 0.0f;
    };

    const glm::vec4 wanted(held("d", "right") - held("a", "left"), 0, held("s", "down") - held("w", "up"), 0);
    const glm::vec3 way = poseOf(worldMatrixOf(world_, entity)) * wanted;
    walkAt(world_, entity,
           way / std::max(glm::length(way), 1.0f) * (input.isDown("shift") ? walker.run : walker.speed));

    if (input.wasPressed("space") && walker.jump > 0 && isGrounded(world_, entity)) {
        jumpAt(world_, entity, walker.jump);
    }
}

void Walkers::stop(Entity entity) {
    if (world_.valid(entity) && world_.get<CharacterController>(entity) != nullptr) {
        walkAt(world_, entity, glm::vec3(0));
    }
}

void Walkers::look(Entity entity, const PlayerWalker& walker, glm::vec2 degrees) {
    if (degrees.x != 0) {
        world_.modify<Transform>(entity, [&](Transform& own) { own.rotation.y -= degrees.x; });
    }

    const Entity camera = cameraOf(entity);
    if (!camera) {
        return;
    }

    Transform placed = *world_.get<Transform>(camera);
    placed.rotation = {std::clamp(placed.rotation.x - degrees.y, -kSteepestLook, kSteepestLook), 0, 0};
    placed.position = {0, walker.eye, 0};

    if (walker.view == WalkerView::ThirdPerson) {
        const glm::vec3 back =
            glm::vec3(Transform{.rotation = placed.rotation}.matrix()[2]) * walker.distance;
        const Ray ray = Ray{placed.position, back}.transformed(worldMatrixOf(world_, entity));
        const float reach = glm::length(ray.direction);
        const std::optional<RayHit> wall =
            reach > 0 ? world_.system<Physics>()->raycast({ray.origin, ray.direction / reach}, reach, {},
                                                          kCameraRadius)
                      : std::nullopt;
        placed.position += back * (wall && wall->entity != entity ? wall->distance / reach : 1);
    }
    world_.modify<Transform>(camera, [&](Transform& own) { own = placed; });
}

Entity Walkers::cameraOf(Entity walker) const {
    Entity child = world_.firstChild(walker);
    while (child && world_.get<Camera>(child) == nullptr) {
        child = world_.nextSibling(child);
    }
    return child;
}

void Walkers::advise(Diagnostics& out) const {
    for (const Entity entity : live_.owners()) {
        if (!cameraOf(entity)) {
            out.push_back(warningOn(world_, entity, componentPath("walker"), "no camera follows it",
                                    "give it a child with the policy 'camera'"));
        }
    }
}

void addWalkerFeature(Schema& schema) {
    describeComponent<PlayerWalker>(
        schema, "walker", "Walks with WASD, runs with Shift, jumps with Space and looks with the mouse.")
        .field("view", &PlayerWalker::view,
               {.help = "Where its child camera is placed.", .choices = {"first_person", "third_person"}})
        .field("speed", &PlayerWalker::speed,
               {.help = "How fast it walks.", .unit = "m/s", .min = 0, .step = 0.02})
        .field("run", &PlayerWalker::run,
               {.help = "How fast it runs.", .unit = "m/s", .min = 0, .step = 0.02})
        .field("jump", &PlayerWalker::jump,
               {.help = "How fast it leaves the ground. At 0 it cannot jump.",
                .unit = "m/s",
                .min = 0,
                .step = 0.02})
        .field("sensitivity", &PlayerWalker::sensitivity,
               {.help = "How far a pixel of the mouse turns it.", .unit = "°", .min = 0, .step = 0.001})
        .field("eye", &PlayerWalker::eye, {.help = "The height of the eye above its origin.", .unit = "m"})
        .field("distance", &PlayerWalker::distance,
               {.help = "How far behind it the camera is, where no wall is in the way.",
                .unit = "m",
                .min = 0,
                .onlyIf = {{"view", {"third_person"}}}});

    describeSystem<Walkers>(schema, "walkers", "Steers walkers by the keyboard and the mouse.")
        .step(&Walkers::step, {.stage = "update", .needs = {"input"}});
    schema.policies.add({.name = "walker",
                         .help = "Is the player, in the first or the third person.",
                         .requirements = {"character"},
                         .components = {"walker"},
                         .systems = {"input", "walkers"}});
}

} // namespace diorama
