#include "assets/asset_cache.h"
#include "assets/model_pose.h"
#include "editor/commands/keep_placement.h"
#include "editor/commands/motion.h"
#include "editor/model/selected.h"
#include "editor/tools/arrange/arrange.h"
#include "editor/viewport/surfaces.h"
#include "engine/builtin_schema.h"
#include "engine/physics/components.h"
#include "engine/world/spawn.h"

namespace diorama {
namespace {

constexpr std::size_t kMostSettled = 500;
constexpr int kMostSeconds = 12;

/// The triangles of some entities as they stand, seen from `frame`. Null if they have none.
std::shared_ptr<const Model> shapeOf(const World& world, std::span<const Entity> entities,
                                     const glm::mat4& frame) {
    Model all;
    for (const Entity entity : entities) {
        if (const auto* loaded = world.get<LoadedModel>(entity);
            loaded != nullptr && world.system<SpatialIndex>()->isLive(entity)) {
            for (const Part& part : loaded->shown()->parts) {
                if (part.geometry->topology == Topology::Triangles) {
                    all.parts.push_back(
                        {.geometry = part.geometry,
                         .placement = glm::inverse(frame) * worldMatrixOf(world, entity) * part.placement});
                }
            }
        }
    }

    all.bounds = tightBounds(all);
    return all.parts.empty() ? nullptr : std::make_shared<const Model>(std::move(all));
}

/// A World in which things fall as they are drawn, whatever colliders they have or lack.
class DropTest {
public:
    Entity addBody(std::shared_ptr<const Model> shape, const glm::mat4& pose) {
        SceneEntity body{.policies = {"given_shape", "rigidbody"}};
        writeTransform(body, Transform::fromMatrix(pose));
        body.set(fieldPath("collider", "shape"), "hull");
        body.set(componentPath("rigidbody"), Value::object({{"friction", 0.9}, {"drag", 0.8}}));
        return add(body, std::move(shape));
    }

    void addObstacle(std::shared_ptr<const Model> shape) {
        SceneEntity obstacle{.policies = {"given_shape"}};
        obstacle.set(fieldPath("collider", "shape"), "mesh");
        add(obstacle, std::move(shape));
    }

    void addGroundBelow(const Aabb& area) {
        SceneEntity ground{.policies = {"collider"}};
        writeTransform(ground, {{area.centre().x, area.min.y - 1, area.centre().z}});
        ground.set(fieldPath("collider", "size"),
                   roundedValue({area.size().x + 100, 2, area.size().z + 100}));
        add(ground, nullptr);
    }

    void runUntilStill(std::span<const Entity> bodies) {
        constexpr int kStepsAtOnce = 20;
        const auto poses = [&] {
            std::vector<glm::mat4> all(bodies.size());
            std::ranges::transform(bodies, all.begin(), [&](Entity body) { return poseOfBody(body); });
            return all;
        };

        for (std::vector<glm::mat4> before;
             world_.seconds() < kMostSeconds && std::exchange(before, poses()) != before;) {
            for (int step = 0; step < kStepsAtOnce; ++step) {
                world_.step(1.0 / 60);
            }
        }
    }

    glm::mat4 poseOfBody(Entity body) const { return worldMatrixOf(world_, body); }

private:
    Schema schemaWithGivenShapes() {
        Schema schema = builtinSchema();
        schema.addTransform({.name = "take_shape",
                             .inputs = {schema.idOf<Collider>()},
                             .outputs = {schema.idOf<LoadedModel>()},
                             .run = [this](const InitCall& call) {
                                 static_cast<LoadedModel*>(call.outputs[0])->model = next_;
                             }});
        schema.policies.add(
            {.name = "given_shape", .requirements = {"collider"}, .transforms = {"take_shape"}});
        return schema;
    }

    Entity add(const SceneEntity& entity, std::shared_ptr<const Model> shape) {
        next_ = std::move(shape);
        return spawnEntity(world_, entity, {}, {}, false);
    }

    std::shared_ptr<const Model> next_;
    const Schema schema_ = schemaWithGivenShapes();
    AssetCache assets_{fs::path()};
    World world_{schema_, assets_};
};

void addSurroundings(const EntitySource& source, std::span<const Entity> falling, DropTest& test) {
    constexpr float kRollsAtMost = 10;
    constexpr float kFallsAtMost = 100;

    const World& world = source.world();
    Aabb area;
    for (const Entity entity : falling) {
        area.add(boundsWithDescendants(world, entity));
    }

    const std::vector<Entity> parts = withDescendants(world, falling);
    const std::set<Entity> moving(parts.begin(), parts.end());
    SpatialIndex& index = *world.system<SpatialIndex>();
    for (const Entity entity : index.overlapping(
             {area.min - glm::vec3(kRollsAtMost, kFallsAtMost, kRollsAtMost), area.max + kRollsAtMost})) {
        const auto shape = moving.contains(entity) || source.marks().hidden.covers(world, entity)
                               ? nullptr
                               : shapeOf(world, {&entity, 1}, glm::mat4(1));
        if (shape) {
            area.min.y = std::min(area.min.y, shape->bounds.min.y);
            test.addObstacle(shape);
        }
    }

    area.min.y = std::min(area.min.y, 0.0f);
    test.addGroundBelow(area);
}

Result<Change> planSettle(EntitySource& source, const Value& /*parameters*/) {
    const World& world = source.world();
    DropTest test;
    std::vector<Entity> falling;
    std::vector<Entity> bodies;
    for (const Entity entity : movableOf(source)) {
        if (falling.size() == kMostSettled) {
            return failure("At most {} things can settle at once.", kMostSettled);
        }

        const glm::mat4 pose = poseOf(worldMatrixOf(world, entity));
        if (const auto shape = shapeOf(world, withDescendants(world, {&entity, 1}), pose);
            shape && !hasWrongTransform(source, entity)) {
            falling.push_back(entity);
            bodies.push_back(test.addBody(shape, pose));
        }
    }
    if (falling.empty()) {
        return failure("Select something that has a mesh, and can be moved.");
    }

    addSurroundings(source, falling, test);
    test.runUntilStill(bodies);

    Change change{QObject::tr("Settle %1").arg(subjectText(world, source.selection()))};
    for (std::size_t index = 0; index < falling.size(); ++index) {
        const Entity entity = falling[index];
        const glm::mat4 rest = test.poseOfBody(bodies[index]);
        const glm::quat turn =
            glm::quat_cast(glm::mat3(rest) * glm::transpose(glm::mat3(poseOf(worldMatrixOf(world, entity)))));

        const Motion motion{
            .offset = glm::round(glm::vec3(rest[3] - worldMatrixOf(world, entity)[3]) * 1000.0f) / 1000.0f,
            .axis = glm::axis(turn),
            .degrees = std::round(glm::degrees(glm::angle(turn)) * 10) / 10};
        std::ranges::move(Movers(source, {&entity, 1}).editsFor(motion), std::back_inserter(change.edits));
    }
    return change;
}

} // namespace

void addSettleCommand(EditorFeature& feature) {
    feature.commands.push_back({"settle", QObject::tr("&Settle by Physics"), arrangeMenuTitle(),
                                Qt::SHIFT | Qt::Key_PageDown, planSettle});
}

} // namespace diorama
