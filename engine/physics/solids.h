#pragma once

#include "engine/physics/shape_cache.h"
#include "engine/physics/solid_set.h"
#include "engine/world/relay.h"

#include <deque>

namespace diorama {

/// A box in the world within which one entity's solids have changed.
struct SolidChange {
    Entity entity;
    Aabb box;

    /// The most that they have had, before or after.
    Solidity solidity = Solidity::Ground;
};

/// What stands solid in a World, whether or not that plays: all live colliders and solid meshes, apart from
/// what physics moves. It costs nothing until it is first asked.
class Solids final : public System, private TreeObserver {
public:
    using Listener = std::function<void(const SolidChange&)>;

    explicit Solids(World& world);

    void listen(Listener listener) { listeners_.push_back(std::move(listener)); }

    /// Leaves out the entities with such a component, and all below them. For a system's constructor.
    void ignoreCarriersOf(ComponentId component) { carriers_.push_back(component); }

    /// Tells the listeners of all changes so far. That also happens with the World's deferred work.
    void catchUp();

    /// Those that meet a box, in the order of their ids. It catches up first.
    std::vector<Solid> within(const Aabb& box, const std::function<bool(const Solid&)>& wants);

private:
    void onReparented(Entity entity) override { outdateBelow(entity); }
    bool isDriven(Entity entity) const;
    void outdate(Entity entity);
    void outdateBelow(Entity root);
    std::vector<Solid> solidsOf(Entity entity);
    Solid solidOf(Entity owner, const Shape& shape, const glm::mat4& matrix);
    void notifyListeners(Entity entity, std::span<const Solid> before, std::span<const Solid> after) const;

    World& world_;
    ComponentId collider_;
    ComponentId solidMesh_;
    ShapeCache shapes_;
    std::vector<Listener> listeners_;
    std::vector<ComponentId> carriers_;

    bool hasBegun_ = false;
    std::map<Entity, std::vector<Solid>> solids_;
    std::set<Entity> groups_;
    std::set<Entity> outdated_;
    std::map<std::weak_ptr<const Polytope>, std::shared_ptr<const Model>, std::owner_less<>> hulls_;
    std::deque<Relay> relays_;
};

/// As `SolidMesh` has it.
bool followsTheGround(const World& world, Entity entity);

} // namespace diorama
