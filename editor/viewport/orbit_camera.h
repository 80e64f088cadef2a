#pragma once

#include "engine/render/view.h"

namespace diorama {

/// The editor's own eye, which circles a pivot. It belongs to the user, not to the scene.
struct OrbitCamera {
    glm::vec3 pivot{0};
    /// In degrees.
    float yaw = 35;
    float pitch = -25;
    float distance = 14;

    View view(glm::ivec2 size) const;

    void orbit(glm::vec2 pixels);

    /// `fraction` is of the view's height. What is at the pivot's depth follows the pointer.
    void pan(glm::vec2 fraction);
    void zoom(float notches);

    /// Fits a box into a view of that aspect.
    void frame(const Aabb& box, float aspect);

    /// Takes over a view's position and facing.
    void lookFrom(const View& view);
};

} // namespace diorama
