#pragma once

#include "editor/extension/sketch.h"

namespace diorama {

enum class GizmoMode : unsigned char { Select, Move, Rotate, Scale };

/// A part of a gizmo that can be dragged.
struct Handle {
    enum class Kind : unsigned char {
        /// An arrow, or the ring round that axis.
        Axis,
        /// The square that lies across that axis.
        Plane,
        /// The middle, or the ring that faces the eye.
        Free
    };

    Kind kind = Kind::Free;
    int axis = 0;

    bool operator==(const Handle&) const = default;
};

/// The shape of a tool's handles in one view. It knows no entities.
class Gizmo {
public:
    /// In pixels.
    static constexpr float kRadius = 90;

    /// `axes` are at right angles and of length 1.
    Gizmo(GizmoMode tool, const glm::vec3& origin, const glm::mat3& axes, const Projector& projector);

    std::optional<Handle> handleAt(glm::vec2 pixel) const;
    void draw(Sketch& sketch, std::optional<Handle> lit) const;

    GizmoMode tool() const { return tool_; }
    const glm::vec3& origin() const { return origin_; }
    const glm::mat3& axes() const { return axes_; }
    const Projector& projector() const { return projector_; }

private:
    struct Shape {
        Handle handle;
        Sketch::Points points;
        bool isArea = false;
    };

    void addArms(glm::vec2 centre, float length);
    void addRings(glm::vec2 centre, float length);
    glm::vec2 pixelOf(const glm::vec3& offset) const;
    void drawTip(Sketch& sketch, const Shape& arm, const QColor& color) const;

    GizmoMode tool_;
    glm::vec3 origin_;
    glm::mat3 axes_;
    Projector projector_;
    std::vector<Shape> shapes_;
};

} // namespace diorama
