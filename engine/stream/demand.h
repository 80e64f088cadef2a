#pragma once

#include "engine/spatial/placements.h"
#include "engine/stream/components.h"
#include "engine/world/relay.h"

namespace diorama {

/// Says how much the members of a streamed instance are wanted, which mostly follows from where the cameras
/// are.
class Demand {
public:
    enum class Level : unsigned char {
        None,
        /// They stay if they are there.
        Keep,
        Load,
        /// A camera is so close that the game must wait for them.
        Urgent
    };

    struct Need {
        Level level = Level::None;
        float distance = 0;
    };

    explicit Demand(World& world);

    /// Looks where the cameras are now.
    void update();
    Need of(Entity instance) const;

private:
    World& world_;
    Placements& placements_;
    ComponentId stream_;
    ComponentId camera_;

    std::set<Entity> cameras_;
    std::vector<glm::vec3> eyes_;
    Relay relay_;
};

} // namespace diorama
