#include "engine/physics/fitting.h"

#include "assets/model_pose.h"
#include "engine/spatial/placements.h"
#include "engine/world/deferred_instances.h"
#include "engine/world/entity_diagnostics.h"

namespace diorama {
namespace {

template <class T>
bool hasComponent(const World& world, Entity entity) {
    return world.recipe(entity).has(world.schema().idOf<T>());
}

bool movesByItself(const World& world, Entity entity) {
    const auto* rigidbody = world.get<Rigidbody>(entity);
    return (rigidbody != nullptr && !rigidbody->kinematic) ||
           hasComponent<CharacterController>(world, entity);
}

/// A trigger with a size of its own has nothing to do with the meshes below it.
bool isZone(const World& world, Entity entity) {
    const auto* collider = world.get<Collider>(entity);
    return collider != nullptr && collider->trigger && collider->size;
}

struct MeshesBelow {
    std::vector<Entity> own;

    /// Whether any was left to another collider.
    bool areShared = false;
};

/// With `sharing`, meshes that have a collider of their own are left to that.
MeshesBelow meshesBelow(const World& world, Entity group, bool sharing) {
    MeshesBelow found;

    // The entity after the part of the walk that another collider covers.
    std::optional<Entity> endOfCovered;
    for (Entity entity = world.next(group, group); entity;) {
        if (entity == endOfCovered) {
            endOfCovered.reset();
        }
        if (!world.valid(entity) || !world.active(entity) || movesByItself(world, entity)) {
            entity = world.nextSkippingChildren(entity, group);
            continue;
        }

        const bool hasCollider =
            sharing && (hasComponent<Collider>(world, entity) || hasComponent<SolidMesh>(world, entity));
        if (const auto* loaded = world.get<LoadedModel>(entity);
            loaded != nullptr && hasTriangles(*loaded->shown())) {
            if (hasCollider || endOfCovered) {
                found.areShared = true;
            } else {
                found.own.push_back(entity);
            }
        } else if (hasCollider && !endOfCovered && !isZone(world, entity)) {
            endOfCovered = world.nextSkippingChildren(entity, group);
        }
        entity = world.next(entity, group);
    }
    return found;
}

glm::mat4 matrixWithin(const World& world, Entity entity, Entity group) {
    const glm::dmat4 outer = worldMatrixOf(world, group);
    return glm::determinant(outer) != 0 ? glm::inverse(outer) * glm::dmat4(worldMatrixOf(world, entity))
                                        : glm::dmat4(1);
}

Aabb boundsOf(const World& world, Entity group, std::span<const Entity> meshes) {
    Aabb all;
    for (const Entity entity : meshes) {
        const Model& model = *world.get<LoadedModel>(entity)->shown();
        const glm::mat4 matrix = matrixWithin(world, entity, group);

        // The box of a box that is turned askew is too large.
        const auto isAlongAnAxis = [](const glm::vec3& axis) {
            return glm::dot(glm::abs(axis), glm::vec3(1)) <= glm::length(axis) * 1.0001f;
        };
        const bool isSquare =
            isAlongAnAxis(matrix[0]) && isAlongAnAxis(matrix[1]) && isAlongAnAxis(matrix[2]);
        all.add(isSquare ? model.bounds.transformed(matrix) : tightBounds(model, matrix));
    }
    return all;
}

/// A model of nothing but the corners of their hulls.
std::shared_ptr<const Model> cornersOf(const World& world, Entity group, std::span<const Entity> meshes,
                                       ShapeCache& cache) {
    Geometry corners{.topology = Topology::Points};
    for (const Entity entity : meshes) {
        const glm::mat4 matrix = matrixWithin(world, entity, group);
        for (const glm::vec3& corner : cache.hullOf(world.get<LoadedModel>(entity)->shown()).corners) {
            corners.vertices.push_back({.position = matrix * glm::vec4(corner, 1)});
        }
    }
    return std::make_shared<Model>(modelOf(std::move(corners), {}));
}

} // namespace

bool hasTriangles(const Model& model) {
    return std::ranges::any_of(
        model.parts, [](const Part& part) { return part.geometry->topology == Topology::Triangles; });
}

GroupFit fitGroup(const World& world, Entity group, ShapeCache& cache) {
    Shape shape = *world.get<Shape>(group);
    const Collider& collider = *world.get<Collider>(group);
    MeshesBelow meshes =
        meshesBelow(world, group, shape.type == ShapeType::Mesh || hasComponent<Rigidbody>(world, group));

    if (shape.type == ShapeType::Mesh) {
        return {.members = std::move(meshes.own)};
    }
    if (meshes.own.empty()) {
        return meshes.areShared || shape.type == ShapeType::Hull ? GroupFit() : GroupFit{shape};
    }

    const Aabb box = boundsOf(world, group, meshes.own);
    shape.size = box.size();
    shape.center = collider.center.value_or(box.centre());
    if (shape.type == ShapeType::Hull) {
        shape.model = cornersOf(world, group, meshes.own, cache);
    }
    return {.shape = shape, .isFinal = hasComponent<CharacterController>(world, group)};
}

Shape memberShapeOf(const World& world, Entity member) {
    const std::shared_ptr<const Model>& model = world.get<LoadedModel>(member)->shown();
    return {ShapeType::Mesh, model->bounds.size(), glm::vec3(0), model};
}

bool needsMeshesBelow(const Shape& shape) {
    return shape.fitsGroup && (shape.type == ShapeType::Hull || shape.type == ShapeType::Mesh);
}

std::optional<Diagnostic> lackOfMeshes(const World& world, Entity entity) {
    const auto* shape = world.get<Shape>(entity);
    if (shape == nullptr || !needsMeshesBelow(*shape)) {
        return std::nullopt;
    }

    for (Entity below = entity; below; below = world.next(below, entity)) {
        if (hasComponent<LoadedModel>(world, below) || world.deferredInstances().find(below) != nullptr) {
            return std::nullopt;
        }
    }
    return errorOn(world, entity, fieldPath("collider", "shape"),
                   "this shape is made from meshes, and neither the entity nor any below it has one",
                   "add the policy 'render', or choose a box, a sphere or a capsule");
}

} // namespace diorama
