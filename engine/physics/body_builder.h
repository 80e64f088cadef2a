#pragma once

#include "engine/physics/entity_body.h"
#include "engine/physics/groups.h"
#include "engine/spatial/placements.h"

namespace diorama {

/// Null if the entity has no such component, or that is not live.
template <class T>
const T* liveComponent(const World& world, Entity entity) {
    return world.live(entity, world.schema().idOf<T>()) ? world.get<T>(entity) : nullptr;
}

/// Null unless it is solid by itself, without a collider.
const SolidMesh* solidMeshOf(const World& world, Entity entity);

Shape shapeOfSolid(const SolidMesh& mesh);

/// What an entity's own components make it.
Body::Kind kindOf(const World& world, Entity entity);

/// "walls, enemy shots" as two names.
Names layersIn(std::string_view list);

/// Gives bodies the shapes, the mass and the material that their components describe.
class BodyBuilder {
public:
    BodyBuilder(const World& world, const Groups& groups, ShapeCache& shapes)
        : world_(world), placements_(*world.system<Placements>()), groups_(groups), shapes_(shapes) {}

    /// The shape that an entity adds to a body, in its own space.
    std::optional<Shape> shapeOf(Entity entity) const;

    /// Finds where the parts are within the body now. Returns whether any has moved.
    bool measure(EntityBody& body) const;

    /// The body keeps its place and its motion. `rigidbody` is its own or that of what carries it, if any.
    void build(EntityBody& body, const Rigidbody* rigidbody) const;

private:
    void buildPart(BodyPart& part) const;

    const World& world_;
    Placements& placements_;
    const Groups& groups_;
    ShapeCache& shapes_;
};

} // namespace diorama
