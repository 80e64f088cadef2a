#pragma once

#include "engine/spline/components.h"
#include "engine/spline/spline_model.h"
#include "engine/world/live_array.h"
#include "engine/world/relay.h"

namespace diorama {

/// Keeps the splines' curves in the world, and moves what follows them.
class Splines final : public System {
public:
    explicit Splines(World& world);

    /// In the world, whether or not it is live. Null if the entity has no spline that works.
    const Polyline* lineOf(Entity entity);

    std::span<const Entity> live() const { return live_.owners(); }

    /// `listener` hears of each spline that has changed, moved, or been switched. It must not change the
    /// World.
    void onChanged(std::function<void(Entity)> listener) { listeners_.push_back(std::move(listener)); }

    /// For the init transform that makes an entity's model. That runs again when the ground changes.
    Grounding groundingFor(Entity entity);

    void moveFollowers();

    void check(Diagnostics& out) const override;
    void addGuides(Entity entity, std::vector<Guide>& out) override;

private:
    void setLive(Entity entity, bool isLive);
    void outdate(Entity entity);
    void reshapeLater(Entity entity);
    void move(Entity entity, Follower& follower, const Polyline& line);

    World& world_;
    ComponentId spline_;
    std::vector<std::function<void(Entity)>> listeners_;
    LiveArray<std::monostate> live_;
    LiveArray<std::monostate> followers_;

    /// Each spline has an entry, which is empty until its line is asked for.
    std::map<Entity, std::optional<Polyline>> lines_;

    /// Where each spline has looked for the ground.
    std::map<Entity, Aabb> grounds_;
    std::set<Entity> reshaping_;

    Relay splineRelay_;
    Relay curveRelay_;
    Relay followerRelay_;
};

} // namespace diorama
