#include "engine/brush/brush_model.h"

#include "engine/brush/stitching.h"
#include <algorithm>
#include <glm/gtc/matrix_inverse.hpp>
#include <map>

namespace diorama {
namespace {

/// From a point in the world to its place in a texture.
struct TextureFrame {
    glm::dvec3 right{0};
    glm::dvec3 down{0};
    double shift = 0;

    glm::vec2 operator()(const glm::dvec3& point) const {
        return {glm::dot(point, right) + shift, glm::dot(point, down)};
    }
};

/// It starts at the world's origin, so that a texture runs on from one brush to the next.
TextureFrame textureFrameOf(const glm::dvec3& normal, const glm::dmat4& mapping) {
    glm::dvec3 right = glm::cross(glm::dvec3(0, 1, 0), normal);

    // On a floor, it turns with the brush.
    if (glm::length(right) < 0.01) {
        const glm::dvec3 own = glm::normalize(glm::dvec3(mapping[0]));
        right = std::abs(own.y) < 0.7 ? own : glm::dvec3(mapping[2]);
        right -= normal * glm::dot(right, normal);
    }

    right = glm::normalize(right);
    return {right, glm::cross(right, normal)};
}

/// Has a facet of a round face begin where the one before it ends.
void wrapRound(TextureFrame& frame, const Plane& plane, const BrushGeometry& brush,
               const glm::dmat4& mapping) {
    const auto cornerAt = [&](std::size_t index) {
        return glm::dvec3(mapping * glm::dvec4(brush.roundCorners[index % brush.roundCorners.size()], 1));
    };

    double metres = 0;
    for (std::size_t index = 0; index < brush.roundCorners.size(); ++index) {
        const glm::dvec3 from = cornerAt(index);
        const glm::dvec3 to = cornerAt(index + 1);
        if (std::abs(plane.distanceTo(from)) + std::abs(plane.distanceTo(to)) < kFlush) {
            frame.shift =
                std::copysign(metres, glm::dot(to - from, frame.right)) - glm::dot(from, frame.right);
            return;
        }
        metres += glm::distance(from, to);
    }
}

bool hasStraightCorner(const std::vector<glm::dvec3>& corners) {
    for (std::size_t index = 0; index < corners.size(); ++index) {
        const glm::dvec3& before = corners[index];
        const glm::dvec3 chord = corners[(index + 2) % corners.size()] - before;
        if (glm::length(glm::cross(corners[(index + 1) % corners.size()] - before, chord)) <=
            4 * kFlush * glm::length(chord)) {
            return true;
        }
    }
    return false;
}

class PartBuilder {
public:
    explicit PartBuilder(const glm::dmat4& mapping)
        : toOwn_(glm::inverse(mapping)), normalsToOwn_(glm::transpose(glm::dmat3(mapping))) {}

    /// Polygons of one face come together.
    void add(const Polygon& polygon, const TextureFrame& frame, const std::string& face) {
        const glm::vec3 normal = glm::normalize(normalsToOwn_ * polygon.plane.normal);
        const auto first = static_cast<std::uint32_t>(geometry_.vertices.size());
        const auto count = static_cast<std::uint32_t>(polygon.corners.size());
        const auto addVertex = [&](const glm::dvec3& point) {
            geometry_.vertices.push_back({toOwn_ * glm::dvec4(point, 1), normal, frame(point)});
        };

        glm::dvec3 sum(0);
        for (const glm::dvec3& corner : polygon.corners) {
            addVertex(corner);
            sum += corner;
        }

        // A fan from one of its corners would have triangles without an area along a straight edge.
        if (hasStraightCorner(polygon.corners)) {
            addVertex(sum / static_cast<double>(count));
            for (std::uint32_t corner = 0; corner < count; ++corner) {
                addTriangle(first + count, first + corner, first + (corner + 1) % count);
            }
        } else {
            for (std::uint32_t corner = 2; corner < count; ++corner) {
                addTriangle(first, first + corner - 1, first + corner);
            }
        }

        if (slots_.empty() || slots_.back().name != face) {
            slots_.push_back({face});
        }
        slots_.back().end = geometry_.indices.size();
    }

    Part finish(std::shared_ptr<const PbrMaterial> material) && {
        Part part = partOf(std::move(geometry_), std::move(material));
        part.slots = std::make_shared<const std::vector<SlotRun>>(std::move(slots_));
        return part;
    }

private:
    void addTriangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        geometry_.indices.insert(geometry_.indices.end(), {a, isMirrored_ ? c : b, isMirrored_ ? b : c});
    }

    glm::dmat4 toOwn_;
    glm::dmat3 normalsToOwn_;
    bool isMirrored_ = glm::determinant(normalsToOwn_) < 0;

    Geometry geometry_;
    std::vector<SlotRun> slots_;
};

} // namespace

Model modelOfBrush(const BrushGeometry& brush, std::span<const Polygon> surface, const glm::mat4& mapping,
                   const FaceMaterials& materialOf) {
    const glm::dmat4 matrix = mapping;
    const glm::dmat3 forNormals = glm::inverseTranspose(glm::dmat3(matrix));

    std::vector<Polygon> placed;
    for (const Polygon& polygon : surface) {
        placed.push_back(polygon.transformed(matrix, forNormals));
    }
    std::ranges::stable_sort(placed, {}, &Polygon::face);

    std::vector<std::pair<std::shared_ptr<const PbrMaterial>, PartBuilder>> parts;
    for (const Polygon& polygon : stitched(placed)) {
        TextureFrame frame = textureFrameOf(polygon.plane.normal, matrix);
        if (polygon.face == brush.roundFace) {
            wrapRound(frame, polygon.plane, brush, matrix);
        }

        const std::string& face = brush.faces[polygon.face];
        const std::shared_ptr<const PbrMaterial> material = materialOf(face);
        auto part = std::ranges::find(parts, material, [](const auto& each) { return each.first; });
        if (part == parts.end()) {
            part = parts.emplace(part, material, PartBuilder(matrix));
        }
        part->second.add(polygon, frame, face);
    }

    Model model;
    for (auto& [material, builder] : parts) {
        model.bounds.add(model.parts.emplace_back(std::move(builder).finish(material)).bounds);
    }
    return model;
}

Image metreGrid() {
    constexpr int kSide = 256;
    return paintImage(glm::ivec2(kSide), [](const glm::vec2& place) {
        const auto texelsFromLine = [&](float lines) {
            const glm::vec2 away = glm::abs(place * lines - glm::round(place * lines)) / lines * float{kSide};
            return std::min(away.x, away.y);
        };

        const float shade = texelsFromLine(4) < 1 ? 0.69f : 0.73f;
        return glm::vec4(glm::vec3(0.98f, 0.99f, 1) * (texelsFromLine(1) < 2 ? 0.54f : shade), 1);
    });
}

} // namespace diorama
