#pragma once

#include "assets/aabb.h"
#include "editor/tools/brush/work_plane.h"

namespace diorama {

/// A brush as far as it has been drawn.
struct BrushDraft {
    /// In the plane's axes.
    Aabb box() const;
    bool hasFootprint() const;

    /// It has no id. `frame` is the world matrix of its parent.
    SceneEntity entity(const Value& options, bool subtracts, const glm::mat4& frame) const;

    WorkPlane plane;

    /// Two opposite ones, or those of an outline.
    std::vector<glm::vec3> corners;

    /// Out of the plane, or into it if it is negative.
    float height = 0;
    int quarterTurns = 0;
};

} // namespace diorama
