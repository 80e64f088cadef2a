#include "engine/physics/body_builder.h"

#include "engine/physics/geometry/mass.h"
#include "engine/spatial/transform.h"
#include <glm/gtc/matrix_inverse.hpp>

namespace diorama {
namespace {

/// `rounding` is how far the positions may be off, which grows with the distance from the origin.
bool differ(const glm::mat4& a, const glm::mat4& b, float rounding) {
    for (int axis = 0; axis < 3; ++axis) {
        if (glm::distance(a[axis], b[axis]) > glm::length(a[axis]) * 1e-4f) {
            return true;
        }
    }
    return glm::distance(a[3], b[3]) > rounding;
}

MassDistribution massOfParts(const Body& body) {
    // Triggers weigh nothing, unless there is nothing else.
    const bool hasSolid =
        std::ranges::any_of(body.parts, [](const BodyPart* part) { return !part->isTrigger; });
    std::vector<Convex> shapes;
    for (const BodyPart* part : body.parts) {
        if (!part->isTrigger || !hasSolid) {
            shapes.push_back(*part->shape.convex());
        }
    }
    return massOf(shapes);
}

/// Moves the body's own space, with its parts staying where they are. They are given in its entity's pose.
void centre(Body& body, const btTransform& frame) {
    const btVector3 before = body.pose.getOrigin();
    const btTransform change = body.origin * frame;
    body.pose *= change;
    body.previous *= change;
    body.origin = frame.inverse();
    body.velocity += body.spin.cross(body.pose.getOrigin() - before);

    for (BodyPart* part : body.parts) {
        part->shape.moveBy(body.origin);
    }
}

} // namespace

const SolidMesh* solidMeshOf(const World& world, Entity entity) {
    const auto* mesh = liveComponent<SolidMesh>(world, entity);
    return mesh != nullptr && mesh->isSolid && world.get<Collider>(entity) == nullptr ? mesh : nullptr;
}

Shape shapeOfSolid(const SolidMesh& mesh) {
    return {.type = ShapeType::Mesh,
            .size = (mesh.large ? mesh.large->bounds() : mesh.model->bounds).size(),
            .model = mesh.model,
            .large = mesh.large};
}

Body::Kind kindOf(const World& world, Entity entity) {
    if (!world.valid(entity) || world.get<ValidBody>(entity) == nullptr) {
        return Body::Kind::Static;
    }
    if (const auto* rigidbody = liveComponent<Rigidbody>(world, entity)) {
        return rigidbody->kinematic ? Body::Kind::Kinematic : Body::Kind::Dynamic;
    }
    return liveComponent<CharacterController>(world, entity) != nullptr ? Body::Kind::Character
                                                                        : Body::Kind::Static;
}

Names layersIn(std::string_view list) {
    Names names;
    for (std::size_t start = 0; (start = list.find_first_not_of(", ", start)) != std::string_view::npos;) {
        const std::string_view rest = list.substr(start, list.find(',', start) - start);
        names.emplace_back(rest.substr(0, rest.find_last_not_of(' ') + 1));
        start += rest.size();
    }
    return names;
}

std::optional<Shape> BodyBuilder::shapeOf(Entity entity) const {
    if (groups_.groupOf(entity)) {
        return memberShapeOf(world_, entity);
    }
    if (const GroupFit* fit = groups_.fitOf(entity)) {
        return fit->shape;
    }

    if (const SolidMesh* mesh = solidMeshOf(world_, entity)) {
        return shapeOfSolid(*mesh);
    }

    const auto* shape =
        liveComponent<Collider>(world_, entity) != nullptr ? world_.get<Shape>(entity) : nullptr;
    return shape != nullptr ? std::optional(*shape) : std::nullopt;
}

bool BodyBuilder::measure(EntityBody& body) const {
    const glm::mat4 pose = poseOf(placements_.worldMatrix(body.entity));
    const glm::dmat4 inverse = glm::affineInverse(glm::dmat4(pose));
    const float rounding = 1e-4f + glm::length(pose[3]) * 4e-7f;

    bool hasChanged = false;
    for (BodyPart* part : body.parts) {
        const glm::mat4 offset = inverse * glm::dmat4(placements_.worldMatrix(part->entity));
        if (!differ(offset, part->offset, rounding)) {
            continue;
        }

        if (part->isTrigger && part->leaf != nullptr && part->entity != body.entity) {
            const btTransform back =
                rigidTransform(poseOf(part->offset)) * rigidTransform(poseOf(offset)).inverse();
            part->lag =
                part->lag.value_or(btTransform::getIdentity()) * body.origin * back * body.origin.inverse();
        }
        part->offset = offset;
        hasChanged = true;
    }
    return hasChanged;
}

void BodyBuilder::build(EntityBody& body, const Rigidbody* rigidbody) const {
    for (BodyPart* part : body.parts) {
        buildPart(*part);
    }

    body.friction = rigidbody != nullptr ? rigidbody->friction : 1;
    body.bounce = body.isDynamic() ? rigidbody->bounce : 1;
    if (body.isDynamic()) {
        const MassDistribution mass = massOfParts(body);
        body.mass = rigidbody->mass;
        body.inertia = rigidbody->upright ? zeroVector() : mass.inertia * body.mass;
        if (rigidbody->upright) {
            body.spin = zeroVector();
        }
        body.drag = rigidbody->drag;
        body.gravityScale = rigidbody->gravity;
        centre(body, mass.frame);
    } else if (body.isCharacter()) {
        body.walking->controller = *world_.get<CharacterController>(body.entity);
    }

    body.radius = 1e-3;
    for (BodyPart* part : body.parts) {
        const Convex* convex = part->shape.convex();
        part->lever = part->shape.lever();
        part->innerRadius = convex != nullptr ? convex->innerRadius() : 0;
        body.radius = std::max(body.radius, part->lever + (convex != nullptr ? convex->radius : 0));
    }
    body.needsBuilding = false;
}

void BodyBuilder::buildPart(BodyPart& part) const {
    const auto* own = world_.get<Collider>(part.collider);
    const Collider collider = own != nullptr ? *own : Collider();
    part.isTrigger = collider.trigger;
    part.takesPointer = collider.pointer;
    part.layer = collider.layer;
    part.ignoredLayers = layersIn(collider.ignores);

    // A mesh is hollow, so it has neither a mass nor an inside to be pushed out of.
    Shape shape = *shapeOf(part.entity);
    if (shape.large && part.body->isMovedByPhysics()) {
        shape = {.size = shape.size, .center = shape.large->bounds().centre()};
    } else if (shape.type == ShapeType::Mesh && part.body->isMovedByPhysics()) {
        shape.type = ShapeType::Hull;
    }
    part.shape = shapes_.make(shape, part.offset);
}

} // namespace diorama
