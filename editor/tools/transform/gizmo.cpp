#include "editor/tools/transform/gizmo.h"

#include "editor/widgets/theme.h"

#include <utility>

namespace diorama {
namespace {

constexpr float kGrabDistance = 8;
constexpr QColor kLitColor{0xff, 0xe0, 0x66};

float distanceToLine(glm::vec2 point, const Sketch::Points& line) {
    float nearest = std::numeric_limits<float>::max();
    for (std::size_t i = 1; i < line.size(); ++i) {
        const glm::vec2 along = line[i] - line[i - 1];
        const float share = glm::clamp(
            glm::dot(point - line[i - 1], along) / std::max(glm::dot(along, along), 1e-6f), 0.0f, 1.0f);
        nearest = std::min(nearest, glm::distance(point, line[i - 1] + along * share));
    }
    return nearest;
}

} // namespace

Gizmo::Gizmo(GizmoMode tool, const glm::vec3& origin, const glm::mat3& axes, const Projector& projector)
    : tool_(tool), origin_(origin), axes_(axes), projector_(projector) {
    const std::optional<glm::vec2> centre = projector.pixelOf(origin);
    if (!centre || tool == GizmoMode::Select) {
        return;
    }

    const float length = projector.pixelLengthAt(origin) * kRadius;
    if (tool == GizmoMode::Rotate) {
        addRings(*centre, length);
    } else {
        addArms(*centre, length);
    }
}

void Gizmo::addArms(glm::vec2 centre, float length) {
    const glm::vec3 toEye = projector_.towardsEyeFrom(origin_);
    const auto facingEye = [&](int axis) {
        return axes_[axis % 3] * (glm::dot(axes_[axis % 3], toEye) < -0.01f ? -length : length);
    };

    shapes_.push_back({{}, Sketch::circle(centre, 9), true});

    // A handle that is seen nearly edge-on could not be dragged with any control.
    for (int axis = 0; axis < 3; ++axis) {
        const float facing = std::abs(glm::dot(axes_[axis], toEye));
        const glm::vec3 u = facingEye(axis + 1);
        const glm::vec3 v = facingEye(axis + 2);

        if (facing > 0.2f) {
            const auto corner = [&](float a, float b) { return pixelOf(u * a + v * b); };
            shapes_.push_back(
                {{Handle::Kind::Plane, axis},
                 {corner(0.25f, 0.25f), corner(0.47f, 0.25f), corner(0.47f, 0.47f), corner(0.25f, 0.47f)},
                 true});
        }
        if (facing < 0.98f) {
            shapes_.push_back({{Handle::Kind::Axis, axis},
                               {pixelOf(axes_[axis] * length * 0.16f), pixelOf(axes_[axis] * length)}});
        }
    }
}

void Gizmo::addRings(glm::vec2 centre, float length) {
    const glm::vec3 toEye = projector_.towardsEyeFrom(origin_);

    Sketch::Points outer = Sketch::circle(centre, kRadius * 1.2f);
    outer.push_back(outer.front());
    shapes_.push_back({{}, std::move(outer)});

    // Only the near half of each ring, or the three would be a tangle.
    for (int axis = 0; axis < 3; ++axis) {
        Sketch::Points arc;
        for (const glm::vec3& point : ringOf(glm::vec3(0), axes_[(axis + 1) % 3], axes_[(axis + 2) % 3])) {
            if (glm::dot(point, toEye) > -0.15f) {
                arc.push_back(pixelOf(point * length));
            } else if (!arc.empty()) {
                shapes_.push_back({{Handle::Kind::Axis, axis}, std::exchange(arc, {})});
            }
        }
        shapes_.push_back({{Handle::Kind::Axis, axis}, std::move(arc)});
    }
}

glm::vec2 Gizmo::pixelOf(const glm::vec3& offset) const {
    return projector_.pixelOf(origin_ + offset).value_or(*projector_.pixelOf(origin_));
}

std::optional<Handle> Gizmo::handleAt(glm::vec2 pixel) const {
    std::optional<Handle> best;
    float nearest = kGrabDistance;

    for (const Shape& shape : shapes_) {
        const float distance = shape.isArea ? (isInside(pixel, shape.points) ? 2 : kGrabDistance)
                                            : distanceToLine(pixel, shape.points);
        if (distance < nearest) {
            nearest = distance;
            best = shape.handle;
        }
    }
    return best;
}

void Gizmo::draw(Sketch& sketch, std::optional<Handle> lit) const {
    for (const Shape& shape : shapes_) {
        const QColor own = shape.handle.kind == Handle::Kind::Free
                               ? theme::kText
                               : theme::axisColor(QChar('X' + shape.handle.axis));
        QColor color = shape.handle == lit ? kLitColor : own;

        if (shape.isArea) {
            sketch.line(shape.points, color, 1.5f, true);
            color.setAlpha(110);
            sketch.fill(shape.points, color);
            continue;
        }

        // A dark edge keeps it visible over its own colour.
        const float width = shape.handle.kind == Handle::Kind::Free ? 1.5f : 3;
        sketch.line(shape.points, QColor(0, 0, 0, 70), width + 2);
        sketch.line(shape.points, color, width);
        if (tool_ != GizmoMode::Rotate) {
            drawTip(sketch, shape, color);
        }
    }
}

void Gizmo::drawTip(Sketch& sketch, const Shape& arm, const QColor& color) const {
    const glm::vec2 end = arm.points.back();
    const glm::vec2 along =
        (end - arm.points.front()) / std::max(glm::distance(end, arm.points.front()), 1e-3f) * 6.0f;
    const glm::vec2 across(-along.y, along.x);

    if (tool_ == GizmoMode::Move) {
        sketch.fill({end + along * 1.3f, end - along * 1.5f + across, end - along * 1.5f - across}, color);
    } else {
        sketch.fill({end + along + across, end + along - across, end - along - across, end - along + across},
                    color);
    }
}

} // namespace diorama
