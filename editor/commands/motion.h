#pragma once

#include "editor/model/entity_source.h"
#include "engine/spatial/transform.h"

namespace diorama {

/// What a drag does to the selection, in the world.
struct Motion {
    glm::vec3 offset{0};

    glm::vec3 axis{0, 1, 0};
    /// It may be more than a whole turn.
    float degrees = 0;

    /// With a centre along `axes`, and without one along each entity's own.
    glm::vec3 factors{1};
    glm::mat3 axes{1};

    /// What entities turn about and grow from. Without one, each has its own origin.
    std::optional<glm::vec3> centre;
};

/// The entities that the viewport moves for a selection: none below another, none hidden or locked.
std::vector<Entity> movableOf(const EntitySource& source);

/// Remembers where entities were, so that each step of a drag is worked out from its start.
class Movers {
public:
    Movers(const EntitySource& source, std::span<const Entity> entities);

    Edits editsFor(const Motion& motion) const;
    std::vector<std::pair<Entity, Transform>> transformsFor(const Motion& motion) const;
    std::size_t size() const { return movers_.size(); }
    bool empty() const { return movers_.empty(); }

private:
    struct Mover {
        Entity entity;
        SceneEntity authored;
        Transform start;
        glm::mat4 parent;
    };

    std::vector<Mover> movers_;
};

} // namespace diorama
