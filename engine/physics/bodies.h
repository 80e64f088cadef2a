#pragma once

#include "engine/physics/shape_cache.h"
#include "engine/physics/simulation.h"
#include "engine/spatial/placements.h"

namespace diorama {

/// Keeps Bullet's bodies and the World's entities in step, in both directions.
class Bodies {
public:
    Bodies(World& world, ShapeCache& shapes);
    ~Bodies();

    void add(Entity entity);
    void remove(Entity entity);
    bool contains(Entity entity) const { return all_.contains(entity); }

    /// Its components have changed.
    void outdate(Entity entity);

    /// Builds and moves bodies as the World has changed since the last call.
    void catchUp();

    /// Caught up. Null unless it has been built.
    Body* find(Entity entity);

    Simulation& simulation() { return simulation_; }
    void setGravity(const glm::vec3& gravity);

    void step(float seconds, std::vector<Touch>& touches);

    /// Puts entities where their bodies were at that part of the last step.
    void placeEntities(float part);

private:
    void queue(Body& body);

    /// Bullet's tree of boxes becomes a list if static bodies arrive in the order in which they stand.
    void scatterQueue();

    void build(Body& body, const Shape& shape, const PlacedShape& placed);
    void move(Body& body, const glm::mat4& matrix, const PlacedShape& placed);
    void placeEntity(Body& body, float part);

    World& world_;
    Placements& placements_;
    ShapeCache& shapes_;
    glm::vec3 gravity_{0, -9.81f, 0};

    LiveArray<std::unique_ptr<Body>> all_;
    LiveArray<Body*> driven_;
    std::vector<Entity> queue_;
    std::vector<std::pair<int, Body*>> toPlace_;
    bool isPlacing_ = false;

    /// Last, since it looks at the bodies when it ends.
    Simulation simulation_;
};

/// "walls, enemy shots" as two names.
Names layersIn(std::string_view list);

} // namespace diorama
