#pragma once

#include "engine/physics/geometry/manifold.h"
#include "engine/physics/simulation/space.h"

namespace diorama {

/// Shapes this close have a contact, so that the solver can stop them as they meet.
inline constexpr double kContactReach = 0.02;

/// Where a part of a dynamic body meets another part, along one normal.
struct Contact {
    const BodyPart* first;
    const BodyPart* second;

    /// From the second towards the first.
    btVector3 normal;
    std::vector<ContactPoint> points;
    bool hasBounced = false;
};

/// Adds a dynamic body's contacts at a moment of the step, with those solid parts that `counts` accepts. One
/// between two dynamic bodies is found only from the side of the smaller part.
void findContacts(const Space& space, const Body& body, double time,
                  const std::function<bool(const BodyPart&)>& counts, std::vector<Contact>& out);

/// Tells the bodies of a contact that has been solved how deep it is, and the first whether it is a touch.
void noteContact(const Contact& contact, double time);

} // namespace diorama
