#include "assets/primitives.h"

#include <glm/gtc/constants.hpp>

#include <array>
#include <cmath>

namespace diorama {
namespace {

constexpr std::uint32_t kSegments = 32;
constexpr int kRingsPerQuarter = 8;

/// A point of the outline that is swept round the Y axis; x is the distance from it.
struct ProfilePoint {
    glm::vec2 position;
    glm::vec2 normal;
};

using Profile = std::vector<ProfilePoint>;

void addSquare(Geometry& geometry, glm::vec3 centre, glm::vec3 right, glm::vec3 up) {
    const auto first = static_cast<std::uint32_t>(geometry.vertices.size());
    for (const glm::vec2 uv : {glm::vec2(0, 1), glm::vec2(1, 1), glm::vec2(1, 0), glm::vec2(0, 0)}) {
        const glm::vec3 position = centre + right * (uv.x - 0.5f) + up * (0.5f - uv.y);
        geometry.vertices.push_back({position, glm::cross(right, up), uv});
    }
    geometry.indices.insert(geometry.indices.end(),
                            {first, first + 1, first + 2, first, first + 2, first + 3});
}

/// Sweeps a profile that runs from top to bottom.
void addSweep(Geometry& geometry, const Profile& profile) {
    const auto first = static_cast<std::uint32_t>(geometry.vertices.size());
    for (const auto& [position, normal] : profile) {
        for (std::uint32_t segment = 0; segment <= kSegments; ++segment) {
            const float turn = static_cast<float>(segment) / kSegments;
            const glm::vec3 out(std::sin(turn * glm::two_pi<float>()), 0,
                                std::cos(turn * glm::two_pi<float>()));
            const glm::vec3 point = out * position.x + glm::vec3(0, position.y, 0);
            const bool isCap = profile.front().position.y == profile.back().position.y;
            const glm::vec2 uv = isCap ? glm::vec2(point.x, point.z) + 0.5f : glm::vec2(turn, 0.5f - point.y);
            geometry.vertices.push_back({point, out * normal.x + glm::vec3(0, normal.y, 0), uv});
        }
    }

    for (std::uint32_t ring = 0; ring + 1 < profile.size(); ++ring) {
        for (std::uint32_t segment = 0; segment < kSegments; ++segment) {
            const std::uint32_t above = first + ring * (kSegments + 1) + segment;
            const std::uint32_t below = above + kSegments + 1;
            geometry.indices.insert(geometry.indices.end(),
                                    {above, below, below + 1, above, below + 1, above + 1});
        }
    }
}

/// Adds a quarter circle that starts `quarter` right angles from the top.
void addArc(Profile& profile, int quarter, float radius, float height) {
    for (int ring = 0; ring <= kRingsPerQuarter; ++ring) {
        const float angle =
            glm::half_pi<float>() * static_cast<float>(quarter * kRingsPerQuarter + ring) / kRingsPerQuarter;
        const glm::vec2 normal(std::sin(angle), std::cos(angle));
        profile.push_back({normal * radius + glm::vec2(0, height), normal});
    }
}

void addBottomCap(Geometry& geometry) {
    addSweep(geometry, {{{0.5f, -0.5f}, {0, -1}}, {{0, -0.5f}, {0, -1}}});
}

Geometry pill(float radius) {
    Profile profile;
    addArc(profile, 0, radius, 0.5f - radius);
    addArc(profile, 1, radius, radius - 0.5f);

    Geometry geometry;
    addSweep(geometry, profile);
    return geometry;
}

Geometry box() {
    const glm::vec3 x(1, 0, 0);
    const glm::vec3 y(0, 1, 0);
    const glm::vec3 z(0, 0, 1);

    Geometry geometry;
    for (const auto& [right, up] : {std::pair(x, y), {-x, y}, {z, y}, {-z, y}, {x, z}, {x, -z}}) {
        addSquare(geometry, glm::cross(right, up) * 0.5f, right, up);
    }
    return geometry;
}

Geometry plane() {
    Geometry geometry;
    addSquare(geometry, glm::vec3(0), {1, 0, 0}, {0, 0, -1});
    return geometry;
}

Geometry sphere() {
    return pill(0.5f);
}

/// One unit across, as a sphere is, and so two units tall.
Geometry capsule() {
    Geometry geometry = pill(0.25f);
    for (Vertex& vertex : geometry.vertices) {
        vertex.position *= 2;
    }
    return geometry;
}

Geometry cylinder() {
    Geometry geometry;
    addSweep(geometry, {{{0, 0.5f}, {0, 1}}, {{0.5f, 0.5f}, {0, 1}}});
    addSweep(geometry, {{{0.5f, 0.5f}, {1, 0}}, {{0.5f, -0.5f}, {1, 0}}});
    addBottomCap(geometry);
    return geometry;
}

Geometry cone() {
    const glm::vec2 normal = glm::normalize(glm::vec2(1, 0.5f));

    // Extra rings keep the shading smooth towards the tip, where all normals meet.
    Profile side;
    for (const float depth : {0.0f, 0.1f, 0.3f, 0.6f, 1.0f}) {
        side.push_back({{depth * 0.5f, 0.5f - depth}, normal});
    }

    Geometry geometry;
    addSweep(geometry, side);
    addBottomCap(geometry);
    return geometry;
}

struct Shape {
    std::string_view path;
    Geometry (*build)();
};

constexpr std::array kShapes{Shape{"builtin:box", box},     Shape{"builtin:sphere", sphere},
                             Shape{"builtin:plane", plane}, Shape{"builtin:cylinder", cylinder},
                             Shape{"builtin:cone", cone},   Shape{"builtin:capsule", capsule}};

} // namespace

std::vector<std::string> builtinModelPaths() {
    std::vector<std::string> paths;
    paths.reserve(kShapes.size());
    for (const Shape& shape : kShapes) {
        paths.emplace_back(shape.path);
    }
    return paths;
}

std::optional<Model> builtinModel(std::string_view path) {
    for (const Shape& shape : kShapes) {
        if (shape.path == path) {
            return modelOf(shape.build(),
                           {.color = {0.6f, 0.6f, 0.6f, 1}, .doubleSided = shape.build == plane});
        }
    }
    return std::nullopt;
}

Model placeholderModel(const glm::vec3& color) {
    Geometry edges = box();
    edges.topology = Topology::Lines;
    edges.indices.clear();
    for (std::uint32_t corner = 0; corner < edges.vertices.size(); ++corner) {
        edges.indices.insert(edges.indices.end(), {corner, corner / 4 * 4 + (corner + 1) % 4});
    }

    Model model = modelOf(box(), {.color = {color, 0.35f}, .alphaMode = AlphaMode::Blend, .unlit = true});
    model.parts.push_back(modelOf(std::move(edges), {.color = {color, 1}, .unlit = true}).parts.front());
    return model;
}

} // namespace diorama
