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
    bool orthographic = false;

    bool operator==(const OrbitCamera&) const = default;

    View view(glm::ivec2 size) const;

    /// Where the user is looking, on the ground and in whole metres.
    glm::vec3 ground() const { return glm::round(glm::vec3(pivot.x, 0, pivot.z)); }

    void orbit(glm::vec2 pixels);

    /// `fraction` is of the view's height. What is at the pivot's depth follows the pointer.
    void pan(glm::vec2 fraction);
    /// `anchor` is a point in the world that stays where it is in the picture.
    void zoom(float notches, const glm::vec3& anchor);

    /// Turns about the eye instead of the pivot.
    void lookAround(glm::vec2 pixels);
    /// `way` is in its own axes, but Y is the world's.
    void fly(const glm::vec3& way, float seconds);
    /// Looks at the pivot from one side, without perspective.
    void lookAlong(int axis, bool fromPositive);

    /// Fits a box into a view of that aspect.
    void frame(const Aabb& box, float aspect);

    /// Takes over a view's position and facing.
    void lookFrom(const View& view);
};

} // namespace diorama
