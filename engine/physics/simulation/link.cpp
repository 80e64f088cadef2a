#include "engine/physics/simulation/link.h"

namespace diorama {

namespace {

constexpr double kUsualStiffness = 100;

/// Bullet numbers the three ways to move first, and then the three to turn.
constexpr int kSlide = 0;
constexpr int kTurn = 3;

void setFree(btGeneric6DofSpring2Constraint& constraint, int freedom) {
    constraint.setLimit(freedom, 1, -1);
}

void addSpring(btGeneric6DofSpring2Constraint& constraint, int freedom, const Joint& joint) {
    constraint.enableSpring(freedom, true);
    constraint.setStiffness(freedom, joint.stiffness.value_or(kUsualStiffness));
    constraint.setDamping(freedom, joint.damping);
}

/// For a hinge or a slider. `unit` turns the joint's numbers into Bullet's.
void openAlongAxis(btGeneric6DofSpring2Constraint& constraint, int freedom, const Joint& joint, double unit,
                   double furthest) {
    if (joint.min || joint.max) {
        const double first = std::clamp<double>(joint.min.value_or(-furthest), -furthest, furthest) * unit;
        const double second = std::clamp<double>(joint.max.value_or(furthest), -furthest, furthest) * unit;
        constraint.setLimit(freedom, std::min(first, second), std::max(first, second));
    } else {
        setFree(constraint, freedom);
    }

    if (joint.motor) {
        constraint.enableMotor(freedom, true);
        // Bullet's linear motors run against their axis.
        constraint.setTargetVelocity(freedom, *joint.motor * unit * (freedom == kSlide ? -1 : 1));
        constraint.setMaxMotorForce(freedom, joint.force);
    } else if (joint.stiffness) {
        addSpring(constraint, freedom, joint);
    }
}

} // namespace

void configure(btGeneric6DofSpring2Constraint& constraint, const Link& link, const btVector3& gravity) {
    const Joint& joint = *link.joint;
    for (int freedom = 0; freedom < 6; ++freedom) {
        constraint.setLimit(freedom, 0, 0);
        constraint.setParam(BT_CONSTRAINT_STOP_ERP, 0.5, freedom);
    }

    if (joint.type == JointType::Hinge) {
        // Bullet counts its angles clockwise.
        openAlongAxis(constraint, kTurn, joint, -btRadians(1), 175);
    } else if (joint.type == JointType::Slider) {
        openAlongAxis(constraint, kSlide, joint, 1, 1e6);
    } else if (joint.type != JointType::Fixed) {
        for (int axis = 0; axis < 3; ++axis) {
            setFree(constraint, kTurn + axis);
            if (joint.type == JointType::Spring) {
                setFree(constraint, kSlide + axis);
                addSpring(constraint, kSlide + axis, joint);
            } else if (joint.swing && axis > 0) {
                constraint.setLimit(kTurn + axis, -btRadians(*joint.swing), btRadians(*joint.swing));
            }
        }
    }

    // The body already has this step's fall. Damping that too would hold it above where it should rest.
    if (const double stiffness = joint.stiffness.value_or(kUsualStiffness);
        link.other == nullptr && stiffness > 0) {
        const btVector3 fall = gravity * link.body->gravityScale * kPhysicsStep * link.otherFrame.getBasis();
        for (int axis = 0; axis < 3; ++axis) {
            constraint.setEquilibriumPoint(kSlide + axis, fall[axis] * joint.damping / stiffness);
        }
    }
}

} // namespace diorama
