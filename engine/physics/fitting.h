#pragma once

#include "engine/physics/shape_cache.h"
#include "engine/world/world.h"

namespace diorama {

bool hasTriangles(const Model& model);

/// A collider on an entity without a mesh, fitted to the meshes below that.
struct GroupFit {
    /// In the group's own space. There is none for a mesh collider, or if other colliders cover all the
    /// meshes.
    std::optional<Shape> shape;

    /// For a mesh collider, the entities whose meshes it is made of.
    std::vector<Entity> members;

    /// A character must not grow with a weapon that it picks up, or an effect that it shows.
    bool isFinal = false;
};

GroupFit fitGroup(const World& world, Entity group, ShapeCache& cache);

/// The shape of one member of a mesh collider.
Shape memberShapeOf(const World& world, Entity member);

/// Whether it is a hull or a mesh collider that is made from the meshes below its entity.
bool needsMeshesBelow(const Shape& shape);

/// The error of a hull or a mesh collider that has no mesh, on its entity or below.
std::optional<Diagnostic> lackOfMeshes(const World& world, Entity entity);

} // namespace diorama
