#pragma once

#include "engine/physics/simulation/body.h"

#include <BulletDynamics/ConstraintSolver/btGeneric6DofSpring2Constraint.h>

namespace diorama {

/// A joint, for one step.
struct Link {
    const Joint* joint = nullptr;

    /// It is dynamic.
    Body* body = nullptr;

    /// Null unless it is dynamic too.
    Body* other = nullptr;

    /// The joint's axes, with X along its own, in the space of each body. Without another body, the second is
    /// in the world.
    btTransform frame = btTransform::getIdentity();
    btTransform otherFrame = btTransform::getIdentity();

    /// How that frame moves in the world, if it belongs to no dynamic body.
    btVector3 velocity = zeroVector();
    btVector3 spin = zeroVector();

    /// What it has had to hold, in newtons.
    double load = 0;
};

/// Has a constraint from the other body to the link's own follow the joint's rules.
void configure(btGeneric6DofSpring2Constraint& constraint, const Link& link, const btVector3& gravity);

} // namespace diorama
