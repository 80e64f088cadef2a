#pragma once

#include "engine/crowd/jam.h"
#include "engine/crowd/separation.h"
#include "engine/navigation/navigation.h"
#include "engine/navigation/route.h"
#include "engine/spatial/placements.h"
#include "engine/world/relay.h"

namespace diorama {

struct Agent {
    float radius = 0.5f;
    float height = 2;
    EntityRef target;
    float speed = 2;
    bool faces = false;
};

/// Walks agents to their targets, and keeps them from piling up however they are moved.
class Crowd final : public System {
public:
    explicit Crowd(World& world);

    /// It goes there in place of its target, until it is given none.
    void setDestination(Entity entity, const std::optional<glm::vec3>& destination);
    bool hasArrived(Entity entity);

    void step();
    void addGuides(Entity entity, std::vector<Guide>& out) override;

private:
    struct Walker {
        const Agent* agent;

        /// Where the last frame left it. Nothing before its first.
        std::optional<glm::vec3> settled;
        std::optional<glm::vec3> goal;

        /// While it is on a navigation mesh, and how far above that its origin is.
        std::optional<Route> route;
        float lift = 0;
        Jam jam;

        /// It is a character on its way, so physics moves it.
        bool isSteered = false;
    };

    std::optional<glm::vec3> goalOf(Entity entity);
    void joinMesh(Entity entity, Walker& walker);
    void searchPaths();
    bool isAmongThoseArrived(const Walker& walker) const;
    Disc plannedMoveOf(Entity entity, Walker& walker);
    glm::vec2 stepTowardsGoal(Walker& walker, glm::vec2 from) const;
    void move(Entity entity, Walker& walker, const Disc& disc);
    void face(Entity entity, const glm::vec2& way);
    void stop(Entity entity);

    World& world_;
    Placements& placements_;
    Navigation& navigation_;
    LiveArray<Walker> walkers_;
    std::map<Entity, glm::vec3> destinations_;
    Relay relay_;

    /// Whose turn it is to search, and the effort that earlier frames have spent beyond their share.
    std::size_t nextSearcher_ = 0;
    std::size_t searchDebt_ = 0;

    std::vector<Disc> discs_;
    DiscSeparator separation_;
};

} // namespace diorama
