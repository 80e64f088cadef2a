#pragma once

#include "engine/world/world.h"

namespace diorama {

/// Tells scripts what the mouse does over their entity's collider.
class PointerEvents final : public System {
public:
    explicit PointerEvents(World& world) : world_(world) {}

    void step();

private:
    struct Aim;

    Aim aimAt(glm::vec2 pixel) const;
    void tell(Entity entity, const char* callback, const glm::vec3& point);

    World& world_;
    Entity hovered_;
    Entity pressed_;

    /// Where it was last hovered, and where it was pressed.
    glm::vec3 hoverPoint_{0};
    glm::vec3 pressPoint_{0};
};

/// Gives the policy `collider` its pointer callbacks.
void addPointerFeature(Schema& schema);

} // namespace diorama
