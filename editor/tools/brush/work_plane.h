#pragma once

#include "editor/extension/tool.h"

namespace diorama {

/// The surface that a brush is drawn on, with axes and a grid of its own. Its points are given in those axes.
class WorkPlane {
public:
    WorkPlane(const World& world, const SurfacePoint& surface);

    /// The axis that points out of it, and that way as a vector.
    int across() const { return across_; }
    glm::vec3 outward() const { return glm::mat3(side_)[across_]; }
    const glm::mat3& axes() const { return axes_; }
    glm::vec3 toWorld(const glm::vec3& point) const { return origin_ + axes_ * point; }

    /// Under the pointer. Unless Ctrl is held, it is on the grid or in line with a corner of the brush that
    /// is drawn on.
    std::optional<glm::vec3> pointAt(const ToolContext& context) const;

    /// No further out than the face that is drawn on.
    glm::vec3 withinFace(glm::vec3 point) const;

private:
    void chooseAxes(const World& world, const SurfacePoint& surface);
    glm::vec3 fromWorld(const glm::vec3& point) const { return (point - origin_) * axes_; }

    glm::mat3 axes_{1};
    glm::vec3 origin_{0};
    int across_ = 1;
    float side_ = 1;
    float level_ = 0;

    /// Along each axis, where the face has corners.
    std::array<std::set<float>, 3> stops_;
};

/// What a cut into a surface has to go through to come out on the other side.
struct WallBehind {
    float thickness = 0;

    /// The nearest that all its brushes are below.
    Entity parent;
};

WallBehind wallBehind(const World& world, const glm::vec3& point, const glm::vec3& normal);

} // namespace diorama
