#pragma once

#include "engine/navigation/pathfinder.h"
#include "engine/physics/solids.h"

namespace diorama {

/// Keeps a mesh for each live navigation area. A change of what is solid outdates only the tiles that it
/// touches.
class Navigation final : public System {
public:
    explicit Navigation(World& world);

    /// Builds up to so many outdated tiles of each mesh, and says whether there were any.
    bool build(std::size_t most = SIZE_MAX);

    bool isOutdated() const;

    /// Builds them all, but only a few times a second, so that something that keeps moving costs little.
    void keepUp();

    /// Null unless its area is live and within the limits. Its tiles may be outdated.
    const NavMesh* meshOf(Entity entity) const;
    std::vector<Entity> live() const;
    bool hasMeshes() const { return !areas_.empty(); }

    /// The mesh at a point that suits a radius best: the narrowest that is wide enough, or else the widest.
    std::shared_ptr<Pathfinder> pathfinderAt(const glm::vec3& point, float radius) const;

    /// These two build first, so their answers are never out of date.
    std::optional<std::vector<glm::vec3>> findPath(const glm::vec3& from, const glm::vec3& to,
                                                   float radius = 0);
    std::optional<glm::vec3> nearestPoint(const glm::vec3& point);

    void check(Diagnostics& out) const override;
    void advise(Diagnostics& out) const override;
    void audit(Diagnostics& out) const override;
    void addGuides(Entity entity, std::vector<Guide>& out) override;

private:
    void outdate(Entity entity);
    void update(Entity entity);

    World& world_;
    ComponentId area_;

    /// The error says why it has no mesh.
    std::map<Entity, Result<std::shared_ptr<Pathfinder>>> areas_;
    double nextBuild_ = 0;
    Relay relay_;
};

} // namespace diorama
