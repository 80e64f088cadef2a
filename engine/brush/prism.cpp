#include "engine/brush/prism.h"

#include <algorithm>

namespace diorama {
namespace {

/// Closer corners are one.
constexpr double kSamePlace = 1e-6;

double turnOf(const glm::dvec2& a, const glm::dvec2& b) {
    return a.x * b.y - a.y * b.x;
}

const glm::dvec2& placeAt(const Profile& profile, std::size_t index) {
    return profile[index % profile.size()].place;
}

glm::dvec2 edgeAt(const Profile& profile, std::size_t index) {
    return placeAt(profile, index + 1) - placeAt(profile, index);
}

glm::dvec2 inwardAt(const Profile& profile, std::size_t index) {
    const glm::dvec2 edge = glm::normalize(edgeAt(profile, index));
    return {-edge.y, edge.x};
}

bool isConvex(const Profile& profile) {
    for (std::size_t index = 0; index < profile.size(); ++index) {
        if (turnOf(edgeAt(profile, index), edgeAt(profile, index + 1)) <= 0) {
            return false;
        }
    }
    return true;
}

/// Adds the trapezoids that a profile has between two values of X, with no corner between those.
void addTrapezoids(const Profile& profile, double left, double right, std::vector<Profile>& out) {
    // The height of each edge that crosses the strip, at its left and at its right.
    std::vector<glm::dvec2> crossings;
    const double middle = (left + right) / 2;
    for (std::size_t index = 0; index < profile.size(); ++index) {
        const glm::dvec2 from = placeAt(profile, index);
        const glm::dvec2 edge = edgeAt(profile, index);
        if ((from.x < middle) != (from.x + edge.x < middle)) {
            crossings.push_back(from.y + (glm::dvec2(left, right) - from.x) * (edge.y / edge.x));
        }
    }
    std::ranges::sort(crossings, {}, [](const glm::dvec2& heights) { return heights.x + heights.y; });

    for (std::size_t index = 0; index + 1 < crossings.size(); index += 2) {
        const glm::dvec2 below = crossings[index];
        const glm::dvec2 above = crossings[index + 1];
        Profile trapezoid{{{left, below.x}}, {{right, below.y}}};
        if (above.y - below.y > kSamePlace) {
            trapezoid.push_back({{right, above.y}});
        }
        if (above.x - below.x > kSamePlace) {
            trapezoid.push_back({{left, above.x}});
        }
        if (trapezoid.size() >= 3) {
            out.push_back(std::move(trapezoid));
        }
    }
}

std::vector<Profile> convexPartsOf(const Profile& profile) {
    if (isConvex(profile)) {
        return {profile};
    }

    std::vector<double> cuts;
    for (const ProfileCorner& corner : profile) {
        cuts.push_back(corner.place.x);
    }
    std::ranges::sort(cuts);

    std::vector<Profile> parts;
    for (std::size_t index = 1; index < cuts.size(); ++index) {
        if (cuts[index] - cuts[index - 1] > kSamePlace) {
            addTrapezoids(profile, cuts[index - 1], cuts[index], parts);
        }
    }
    return parts;
}

void addSides(const Profile& profile, double low, double high, std::vector<Polygon>& out) {
    for (std::size_t index = 0; index < profile.size(); ++index) {
        const glm::dvec2 from = placeAt(profile, index);
        const glm::dvec2 to = placeAt(profile, index + 1);
        const glm::dvec2 outward = -inwardAt(profile, index);
        out.push_back({{{from, low}, {to, low}, {to, high}, {from, high}},
                       {{outward, 0}, glm::dot(outward, from)},
                       profile[index].face});
    }
}

void addEnds(const Profile& convex, PrismEnd low, PrismEnd high, std::vector<Polygon>& out) {
    const auto endAt = [&](PrismEnd end) {
        Polygon polygon{{}, {{0, 0, 1}, end.z}, end.face};
        for (const ProfileCorner& corner : convex) {
            polygon.corners.emplace_back(corner.place, end.z);
        }
        return polygon;
    };
    out.push_back(endAt(low).flipped());
    out.push_back(endAt(high));
}

/// What joins the walls of two edges where the profile turns inwards. A very sharp corner is blunted.
Profile mitreAfter(const Profile& profile, std::size_t index, double wall) {
    const glm::dvec2 corner = placeAt(profile, index + 1);
    const glm::dvec2 before = inwardAt(profile, index);
    const glm::dvec2 after = inwardAt(profile, index + 1);
    const glm::dvec2 middle = glm::normalize(before + after);
    const double reach = wall / std::max(glm::dot(middle, before), 0.5);

    const int next = profile[(index + 1) % profile.size()].face;
    return {{corner, next},
            {corner + after * wall, next},
            {corner + middle * reach, profile[index].face},
            {corner + before * wall, profile[index].face}};
}

} // namespace

Polyhedron extrude(const Profile& profile, PrismEnd low, PrismEnd high) {
    Polyhedron prism;
    addSides(profile, low.z, high.z, prism.surface);

    for (const Profile& part : convexPartsOf(profile)) {
        std::vector<Polygon> sides;
        addSides(part, low.z, high.z, sides);
        addEnds(part, low, high, sides);
        prism.pieces.emplace_back(std::move(sides));
        addEnds(part, low, high, prism.surface);
    }
    return prism;
}

Polyhedron extrudeInset(const Profile& profile, double wall, PrismEnd low, PrismEnd high) {
    std::vector<Polyhedron> walls;
    for (std::size_t index = 0; index < profile.size(); ++index) {
        const glm::dvec2 from = placeAt(profile, index);
        const glm::dvec2 to = placeAt(profile, index + 1);
        const glm::dvec2 depth = inwardAt(profile, index) * wall;
        const int face = profile[index].face;
        walls.push_back(
            extrude({{from, face}, {to, face}, {to + depth, face}, {from + depth, face}}, low, high));

        if (turnOf(inwardAt(profile, index), inwardAt(profile, index + 1)) * wall < -kSamePlace) {
            walls.push_back(extrude(mitreAfter(profile, index, wall), low, high));
        }
    }
    return subtract(extrude(profile, low, high), walls);
}

double signedArea(const Profile& profile) {
    double sum = 0;
    for (std::size_t index = 0; index < profile.size(); ++index) {
        sum += turnOf(placeAt(profile, index), placeAt(profile, index + 1));
    }
    return sum / 2;
}

std::optional<std::pair<std::size_t, std::size_t>> firstCrossing(const Profile& profile) {
    const auto straddles = [&](std::size_t edge, std::size_t other) {
        const glm::dvec2 from = placeAt(profile, other);
        const glm::dvec2 way = edgeAt(profile, other);
        return turnOf(way, placeAt(profile, edge) - from) * turnOf(way, placeAt(profile, edge + 1) - from) <=
               0;
    };
    const auto extentsOf = [&](std::size_t edge) {
        Extents box;
        box.add(glm::dvec3(placeAt(profile, edge), 0));
        box.add(glm::dvec3(placeAt(profile, edge + 1), 0));
        return box;
    };

    for (std::size_t first = 0; first < profile.size(); ++first) {
        for (std::size_t second = first + 2; second < profile.size() - (first == 0 ? 1 : 0); ++second) {
            if (extentsOf(first).reaches(extentsOf(second), kSamePlace) && straddles(first, second) &&
                straddles(second, first)) {
                return std::pair(first, second);
            }
        }
    }
    return std::nullopt;
}

} // namespace diorama
