#include "engine/brush/brush_geometry.h"

#include "engine/brush/prism.h"
#include <algorithm>
#include <glm/gtc/constants.hpp>

namespace diorama {
namespace {

/// Characters climb this, and it is a quarter of the grid.
constexpr double kUsualRise = 0.25;
constexpr int kMostSteps = 128;

std::vector<glm::dvec2> stretchedTo(std::vector<glm::dvec2> places, const glm::dvec2& size) {
    Extents box;
    for (const glm::dvec2& place : places) {
        box.add(glm::dvec3(place, 0));
    }

    const glm::dvec2 span = glm::max(glm::dvec2(box.max - box.min), 1e-12);
    for (glm::dvec2& place : places) {
        place = ((place - glm::dvec2(box.min)) / span - 0.5) * size;
    }
    return places;
}

/// Every shape is a flat profile that is extruded along one of the brush's axes.
class ShapeBuilder {
public:
    explicit ShapeBuilder(const Brush& brush) : brush_(brush), size_(brush.size) { faceNamed("cuts"); }

    Result<BrushGeometry> build() && {
        switch (brush_.shape) {
        case BrushShape::Box:
            return upright(box());
        case BrushShape::Cylinder:
            return upright(cylinder());
        case BrushShape::Outline:
            return outline().map([this](const Profile& profile) { return upright(profile); });
        case BrushShape::Ramp:
            return sideways(ramp());
        case BrushShape::Stairs:
            return sideways(stairs());
        case BrushShape::Arch:
            break;
        }
        return finish(arch(), glm::dmat3(1), "back", "front", false);
    }

private:
    int faceNamed(const std::string& name) {
        std::vector<std::string>& faces = geometry_.faces;
        if (std::ranges::count(faces, name) == 0) {
            faces.push_back(name);
        }
        return static_cast<int>(std::ranges::find(faces, name) - faces.begin());
    }

    void addCorner(Profile& profile, const glm::dvec2& place, const std::string& face) {
        if (!profile.empty() && glm::distance(profile.back().place, place) < kFlush) {
            profile.pop_back();
        }
        profile.push_back({place, faceNamed(face)});
    }

    // These three are seen from above, so the profile's Y is the brush's -Z.

    Profile box() {
        const glm::dvec2 half = glm::dvec2(size_.x, size_.z) / 2.0;
        return {{-half, faceNamed("front")},
                {{half.x, -half.y}, faceNamed("right")},
                {half, faceNamed("back")},
                {{-half.x, half.y}, faceNamed("left")}};
    }

    Profile cylinder() {
        std::vector<glm::dvec2> places;
        for (int side = 0; side < brush_.sides; ++side) {
            const double angle = glm::two_pi<double>() * side / brush_.sides;
            places.emplace_back(std::cos(angle), std::sin(angle));
        }

        Profile profile;
        for (const glm::dvec2& place : stretchedTo(places, {size_.x, size_.z})) {
            addCorner(profile, place, "side");
            geometry_.roundCorners.emplace_back(place.x, 0, -place.y);
        }
        geometry_.roundFace = faceNamed("side");
        return profile;
    }

    Result<Profile> outline() {
        if (brush_.points.size() > kMostOutlinePoints) {
            return failure("an outline may have at most {} points, but this has {}", kMostOutlinePoints,
                           brush_.points.size());
        }

        Profile profile;
        int side = 0;
        for (const glm::dvec2& place : cornersOfOutline(brush_)) {
            addCorner(profile, {place.x, -place.y}, fmt::format("side {}", ++side));
        }

        // Some people write the first point again at the end.
        if (profile.size() > 1 && glm::distance(profile.front().place, profile.back().place) < kFlush) {
            profile.pop_back();
        }
        if (const auto crossing = firstCrossing(profile)) {
            return failure("the outline crosses itself, where {} meets {}",
                           geometry_.faces[profile[crossing->first].face],
                           geometry_.faces[profile[crossing->second].face]);
        }
        if (std::abs(signedArea(profile)) < kFlush * kFlush) {
            return failure("an outline needs at least three points that are not in one line");
        }
        return signedArea(profile) > 0 ? profile : reversedProfile(profile);
    }

    static Profile reversedProfile(const Profile& profile) {
        Profile reversed;
        for (std::size_t index = profile.size(); index > 0; --index) {
            reversed.push_back({profile[index % profile.size()].place, profile[index - 1].face});
        }
        return reversed;
    }

    // These two are seen from the right, so the profile's X is the brush's -Z.

    Profile ramp() {
        const glm::dvec2 half = glm::dvec2(size_.z, size_.y) / 2.0;
        return {
            {-half, faceNamed("bottom")}, {{half.x, -half.y}, faceNamed("back")}, {half, faceNamed("top")}};
    }

    Profile stairs() {
        const int steps = std::clamp(
            brush_.steps.value_or(static_cast<int>(std::ceil(size_.y / kUsualRise - 1e-3))), 1, kMostSteps);
        const auto at = [&](int along, int up) {
            return (glm::dvec2(along, up) / static_cast<double>(steps) - 0.5) * glm::dvec2(size_.z, size_.y);
        };

        Profile profile{{at(0, 0), faceNamed("bottom")}, {at(steps, 0), faceNamed("back")}};
        for (int step = steps; step > 0; --step) {
            profile.push_back({at(step, step), faceNamed("top")});
            profile.push_back({at(step - 1, step), faceNamed("front")});
        }
        return profile;
    }

    /// One that subtracts is filled, so that it cuts an arched doorway.
    Profile arch() {
        const glm::dvec2 half = glm::dvec2(size_) / 2.0;
        const glm::dvec2 outer(half.x, std::min(half.x, size_.y));
        const glm::dvec2 inner = outer - std::min<double>(brush_.thickness, outer.y * 0.9);
        const int facets = std::max(brush_.sides / 4, 1) * 2;
        const auto onCurve = [&](int facet, const glm::dvec2& radii) {
            const double angle = glm::pi<double>() * facet / facets;
            return glm::dvec2(0, half.y - outer.y) + radii * glm::dvec2(std::cos(angle), std::sin(angle));
        };

        Profile profile;
        addCorner(profile, {half.x, -half.y}, "right");
        for (int facet = 0; facet <= facets; ++facet) {
            addCorner(profile, onCurve(facet, outer), facet < facets ? "top" : "left");
        }
        addCorner(profile, -half, "bottom");

        if (!brush_.subtract) {
            addCorner(profile, {-inner.x, -half.y}, "inside");
            for (int facet = facets; facet >= 0; --facet) {
                addCorner(profile, onCurve(facet, inner), "inside");
            }
            addCorner(profile, {inner.x, -half.y}, "bottom");
        }
        return profile;
    }

    BrushGeometry upright(const Profile& profile) {
        return finish(profile, {{1, 0, 0}, {0, 0, -1}, {0, 1, 0}}, "bottom", "top", !brush_.roof);
    }

    BrushGeometry sideways(const Profile& profile) {
        return finish(profile, {{0, 0, -1}, {0, 1, 0}, {1, 0, 0}}, "left", "right", false);
    }

    /// `axes` are the profile's X and Y, and the way in which it is extruded.
    BrushGeometry finish(const Profile& profile, const glm::dmat3& axes, const char* lowEnd,
                         const char* highEnd, bool isOpen) {
        const double half = glm::dot(axes[2], size_) / 2;
        const PrismEnd low{-half, faceNamed(lowEnd)};
        const PrismEnd high{half, faceNamed(highEnd)};
        Polyhedron body = extrude(profile, low, high);

        const double wall = std::max<double>(brush_.wall, 4 * kFlush);
        const PrismEnd floor{low.z + wall, low.face};
        const PrismEnd ceiling{isOpen ? high.z : high.z - wall, high.face};
        if (brush_.wall > 0 && ceiling.z - floor.z > 2 * kFlush) {
            Polyhedron cavity = extrudeInset(profile, wall, floor, ceiling);
            for (Polygon& polygon : cavity.surface) {
                polygon.face = innerFaceOf(polygon.face);
            }
            body = subtract(body, {&cavity, 1});
        }

        geometry_.body = body.transformed(glm::dmat4(axes));
        return std::move(geometry_);
    }

    int innerFaceOf(int face) {
        const std::string name = geometry_.faces[face];
        if (name == "bottom" || name == "top") {
            return faceNamed(name == "top" ? "ceiling" : "floor");
        }
        return faceNamed("inner " + name);
    }

    const Brush& brush_;
    glm::dvec3 size_;
    BrushGeometry geometry_;
};

} // namespace

Result<BrushGeometry> geometryOf(const Brush& brush) {
    return ShapeBuilder(brush).build();
}

std::vector<glm::dvec2> cornersOfOutline(const Brush& brush) {
    std::vector<glm::dvec2> places;
    places.reserve(brush.points.size());
    for (const auto& [x, z] : brush.points) {
        places.emplace_back(x, z);
    }
    return stretchedTo(std::move(places), {brush.size.x, brush.size.z});
}

} // namespace diorama
