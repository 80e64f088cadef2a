#pragma once

#include "engine/brush/polyhedron.h"

namespace diorama {

/// A corner of a flat outline, with the face that runs from it to the next.
struct ProfileCorner {
    glm::dvec2 place{0};
    int face = 0;
};

/// It runs anticlockwise, need not be convex, and does not cross itself.
using Profile = std::vector<ProfileCorner>;

/// Where a prism ends along Z, and the face there.
struct PrismEnd {
    double z = 0;
    int face = 0;
};

Polyhedron extrude(const Profile& profile, PrismEnd low, PrismEnd high);

/// The same, less all that is within `wall` of the profile's edges.
Polyhedron extrudeInset(const Profile& profile, double wall, PrismEnd low, PrismEnd high);

/// Positive if it runs anticlockwise.
double signedArea(const Profile& profile);

/// Two edges that meet without being neighbours, each by the corner that it starts at.
std::optional<std::pair<std::size_t, std::size_t>> firstCrossing(const Profile& profile);

} // namespace diorama
