#include "engine/physics/physics_feature.h"

#include "engine/physics/contacts.h"
#include "engine/physics/fitting.h"
#include "engine/physics/physics.h"
#include "engine/physics/physics_functions.h"
#include "engine/physics/solids.h"
#include "engine/schema/describe.h"

namespace diorama {
namespace {

InitResult<Shape> fitShape(AssetCache& /*assets*/, const Collider& collider, const LoadedModel* loaded,
                           const SolidMesh* solid) {
    const std::shared_ptr<const Model> drawn = loaded != nullptr ? loaded->shown() : nullptr;
    const std::shared_ptr<const Model> model = solid != nullptr ? solid->model : drawn;
    const Aabb box =
        model && !model->bounds.empty() ? model->bounds : Aabb{glm::vec3(-0.5f), glm::vec3(0.5f)};
    if (collider.shape != ShapeType::Hull && collider.shape != ShapeType::Mesh) {
        return Shape{collider.shape, collider.size.value_or(box.size()),
                     collider.center.value_or(box.centre()), nullptr, !model && !collider.size};
    }

    if (!model) {
        return Shape{.type = collider.shape, .fitsGroup = true};
    }

    if (!hasTriangles(*model)) {
        return faultIn("collider", "shape",
                       "this shape is made from the entity's mesh, which has no triangles",
                       "choose a box, a sphere or a capsule");
    }
    return Shape{collider.shape, box.size(), collider.shape == ShapeType::Hull ? box.centre() : glm::vec3(0),
                 model};
}

InitResult<ValidBody> checkRigidbody(AssetCache& /*assets*/, const Shape& shape, const Rigidbody& rigidbody) {
    if (shape.type == ShapeType::Mesh && !rigidbody.kinematic) {
        return faultIn("collider", "shape", "a mesh is hollow, so physics cannot move it",
                       "choose 'hull', or make the rigidbody kinematic");
    }
    return ValidBody();
}

InitResult<ValidBody> checkCharacter(AssetCache& /*assets*/, const Shape& shape) {
    if (shape.type == ShapeType::Mesh) {
        return faultIn("collider", "shape", "a mesh is hollow, so it cannot walk", "choose 'capsule'");
    }
    return ValidBody();
}

template <glm::vec3 Shape::*member>
Value fitted(const World& world, Entity entity) {
    const auto* shape = world.get<Shape>(entity);
    if (shape == nullptr) {
        return {};
    }

    ShapeCache cache;
    const Shape fit = shape->fitsGroup ? fitGroup(world, entity, cache).shape.value_or(*shape) : *shape;
    return Value::numbers({&(fit.*member).x, 3});
}

void describePhysicsComponents(Schema& schema) {
    const FieldCondition isPlain{"shape", {"box", "sphere", "capsule"}};
    const FieldCondition isDynamic{"kinematic", {false}};

    describeComponent<Collider>(schema, "collider", "The shape that physics, rays and the pointer hit.")
        .field("shape", &Collider::shape,
               {.help = "A hull wraps the mesh, or those below a group. A mesh is exact, but physics cannot "
                        "move it.",
                .choices = {"box", "sphere", "capsule", "hull", "mesh"}})
        .field("size", &Collider::size,
               {.help = "The full extents, before scaling. A capsule stands along Y.",
                .unit = "m",
                .min = 0,
                .whenUnset = "fit",
                .onlyIf = isPlain,
                .standIn = fitted<&Shape::size>})
        .field("center", &Collider::center,
               {.help = "The middle of the shape, before scaling.",
                .unit = "m",
                .whenUnset = "fit",
                .onlyIf = isPlain,
                .standIn = fitted<&Shape::center>})
        .field("trigger", &Collider::trigger,
               {.help = "A trigger blocks nothing, and tells scripts what enters and leaves it."})
        .field("layer", &Collider::layer, {.help = "Any name. Other colliders and rays can filter by it."})
        .field("ignores", &Collider::ignores,
               {.help = "The layers that it passes through, with commas between them."})
        .field("pointer", &Collider::pointer,
               {.help = "Whether the pointer can hover over it and click it."});

    describeComponent<Rigidbody>(schema, "rigidbody", "Lets physics move the entity.")
        .field("mass", &Rigidbody::mass,
               {.help = "How hard it is to push.",
                .unit = "kg",
                .min = 0.0001,
                .step = 0.05,
                .onlyIf = isDynamic})
        .field("kinematic", &Rigidbody::kinematic, {.help = "Scripts move it, and it pushes others aside."})
        .field("friction", &Rigidbody::friction,
               {.help = "How much it grips other surfaces. 0 is ice.", .min = 0, .max = 2, .step = 0.005})
        .field("bounce", &Rigidbody::bounce,
               {.help = "The part of its speed that it keeps when it lands.",
                .min = 0,
                .max = 1,
                .step = 0.005,
                .onlyIf = isDynamic})
        .field("drag", &Rigidbody::drag,
               {.help = "How quickly the air slows it.", .unit = "/s", .min = 0, .onlyIf = isDynamic})
        .field("gravity", &Rigidbody::gravity,
               {.help = "Scales the World's gravity.", .min = -100, .max = 100, .onlyIf = isDynamic})
        .field("upright", &Rigidbody::upright, {.help = "Physics never turns it.", .onlyIf = isDynamic});

    describeComponent<CharacterController>(schema, "character",
                                           "Walks where scripts steer it, without passing through colliders.")
        .field("step", &CharacterController::step,
               {.help = "The highest stair that it climbs.", .unit = "m", .min = 0, .step = 0.005})
        .field("slope", &CharacterController::slope,
               {.help = "The steepest ground that it stands on.",
                .unit = "°",
                .min = 0,
                .max = 89,
                .step = 0.25})
        .field("gravity", &CharacterController::gravity,
               {.help = "Scales the World's gravity.", .min = 0, .max = 100})
        .field("braking", &CharacterController::braking,
               {.help = "How quickly it recovers from a knock-back on the ground.",
                .unit = "m/s²",
                .min = 0,
                .step = 0.1});

    describeDerived<Shape>(schema, "shape");
    describeDerived<ValidBody>(schema, "body");
    describeDerived<SolidMesh>(schema, "solid_mesh");
}

} // namespace

void addPhysicsFeature(Schema& schema) {
    schema.addStage({"physics", StageType::Place::Before, "update"});

    describePhysicsComponents(schema);
    addPhysicsFunctions(schema);
    addContactEvents(schema);
    schema.events.add({"onPhysicsUpdate",
                       "Before each physics step, of which there are 60 a second.",
                       {{"dt", DatumType::Number}},
                       true});

    describeTransform(schema, "fit_shape", "Fits the collider to the mesh, if there is one.", fitShape);
    describeTransform(schema, "check_body", "Checks that physics can move the shape.", checkRigidbody);
    describeTransform(schema, "check_character", "Checks that the shape can walk.", checkCharacter);
    describeSystem<Physics>(schema, "physics", "Steps the bodies, and tells of what touches.")
        .step(&Physics::step, {.stage = "physics"})
        .step(&Physics::catchUp, {.stage = "transforms"});

    describeSystem<Solids>(schema, "solids", "Knows what stands solid, for features that follow the ground.");

    schema.policies.add({.name = "collider",
                         .help = "Is solid, or a trigger, and can be clicked.",
                         .requirements = {"spatial"},
                         .components = {"collider"},
                         .transforms = {"fit_shape"},
                         .systems = {"physics"}});
    schema.policies.add({.name = "rigidbody",
                         .help = "Falls, bounces and is pushed.",
                         .requirements = {"collider"},
                         .conflicts = {"character"},
                         .components = {"rigidbody"},
                         .transforms = {"check_body"}});
    schema.policies.add({.name = "character",
                         .help = "Walks, climbs stairs and jumps, as scripts steer it.",
                         .requirements = {"collider"},
                         .conflicts = {"rigidbody"},
                         .components = {"character"},
                         .transforms = {"check_character"}});
}

} // namespace diorama
