#include "editor/tools/transform/gizmo_drag.h"

namespace diorama {
namespace {

float roundedTo(float number, float step) {
    return static_cast<float>(std::round(double{number} / step) * Value(step).number());
}

} // namespace

GizmoDrag::GizmoDrag(Gizmo gizmo, Handle handle, glm::vec2 press)
    : gizmo_(std::move(gizmo)), handle_(handle), press_(press), last_(press) {
    motion_.axes = gizmo_.axes();
    motion_.axis = handle.kind == Handle::Kind::Free ? gizmo_.projector().towardsEyeFrom(gizmo_.origin())
                                                     : gizmo_.axes()[handle.axis];
}

const Motion& GizmoDrag::follow(glm::vec2 pointer, const std::optional<SnapSteps>& snap) {
    if (gizmo_.tool() == GizmoMode::Move) {
        followMove(pointer, snap);
    } else if (gizmo_.tool() == GizmoMode::Rotate) {
        followTurn(pointer, snap);
    } else {
        followScale(pointer, snap);
    }

    last_ = pointer;
    return motion_;
}

bool GizmoDrag::actsOn(int axis) const {
    return handle_.kind == Handle::Kind::Free ||
           (axis == handle_.axis) == (handle_.kind == Handle::Kind::Axis);
}

glm::vec3 GizmoDrag::planeNormal() const {
    if (handle_.kind != Handle::Kind::Axis) {
        return handle_.kind == Handle::Kind::Plane ? motion_.axis
                                                   : glm::vec3(gizmo_.projector().view().pose[2]);
    }

    // Of the planes that hold the axis, the one that faces the eye best.
    const glm::vec3 toEye = gizmo_.projector().towardsEyeFrom(gizmo_.origin());
    return glm::normalize(toEye - motion_.axis * glm::dot(toEye, motion_.axis));
}

void GizmoDrag::followMove(glm::vec2 pointer, const std::optional<SnapSteps>& snap) {
    const Projector& projector = gizmo_.projector();
    const std::optional<glm::vec3> from = projector.onPlane(press_, gizmo_.origin(), planeNormal());
    const std::optional<glm::vec3> to = projector.onPlane(pointer, gizmo_.origin(), planeNormal());
    if (!from || !to) {
        return;
    }

    const float finest = std::pow(10.0f, std::floor(std::log10(projector.pixelLengthAt(gizmo_.origin()))));
    // Along the world's axes it snaps to the grid's lines, and along its own by whole steps.
    const glm::vec3 base = snap && gizmo_.axes() == glm::mat3(1) ? gizmo_.origin() : glm::vec3(0);

    glm::vec3 amounts = glm::transpose(gizmo_.axes()) * (*to - *from);
    for (int axis = 0; axis < 3; ++axis) {
        amounts[axis] =
            actsOn(axis) ? roundedTo(base[axis] + amounts[axis], snap ? snap->distance : finest) - base[axis]
                         : 0;
    }
    motion_.offset = gizmo_.axes() * amounts;
}

void GizmoDrag::followTurn(glm::vec2 pointer, const std::optional<SnapSteps>& snap) {
    const Projector& projector = gizmo_.projector();
    const glm::vec3& origin = gizmo_.origin();
    const glm::vec3 toEye = projector.towardsEyeFrom(origin);

    const std::optional<glm::vec3> from = projector.onPlane(last_, origin, motion_.axis);
    const std::optional<glm::vec3> to = projector.onPlane(pointer, origin, motion_.axis);

    if (std::abs(glm::dot(motion_.axis, toEye)) < 0.25f) {
        // A ring that is seen edge-on is pushed along, as a wheel is.
        const glm::vec3 push =
            glm::transpose(glm::mat3(projector.view().pose)) * glm::cross(motion_.axis, toEye);
        degrees_ += glm::degrees(glm::dot(pointer - last_, glm::vec2(push.x, -push.y)) / Gizmo::kRadius);
    } else if (from && to) {
        degrees_ += glm::degrees(std::atan2(glm::dot(glm::cross(*from - origin, *to - origin), motion_.axis),
                                            glm::dot(*from - origin, *to - origin)));
    }
    motion_.degrees = roundedTo(degrees_, snap ? snap->degrees : 0.1f);
}

void GizmoDrag::followScale(glm::vec2 pointer, const std::optional<SnapSteps>& snap) {
    const glm::vec2 arm = press_ - *gizmo_.projector().pixelOf(gizmo_.origin());
    const glm::vec2 moved = pointer - press_;

    // The middle has no arm to pull, so there right and up make it grow.
    const float growth = handle_.kind == Handle::Kind::Free
                             ? std::exp2((moved.x - moved.y) / Gizmo::kRadius) - 1
                             : glm::dot(moved, arm) / std::max(glm::dot(arm, arm), 1.0f);

    // It stops short of zero, from which no factor would bring it back.
    const float step = snap ? snap->scale : 0.01f;
    const float factor = std::max(1 + roundedTo(growth, step), std::min(step, 1.0f));
    for (int axis = 0; axis < 3; ++axis) {
        motion_.factors[axis] = actsOn(axis) ? factor : 1;
    }
}

} // namespace diorama
