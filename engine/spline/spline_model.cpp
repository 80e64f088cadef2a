#include "engine/spline/spline_model.h"

#include "engine/spatial/large_model.h"
#include "engine/spatial/transform.h"
#include "engine/spline/slicing.h"

namespace diorama {

namespace {

constexpr float kMostPieces = 20'000;
constexpr float kMostBentVertices = 4e6;

/// What is bent is first cut into slices that come to about so many metres.
constexpr float kSliceLength = 0.75f;
constexpr float kMostSlices = 64;

/// A strip floats so high, and so does not flicker with ground that is flush.
constexpr float kStripLift = 0.03f;

/// X is forwards, and Z to the right.
glm::mat3 axesAlong(const glm::vec3& way, bool isUpright) {
    const glm::vec3 level = glm::length(glm::vec2(way.x, way.z)) > 1e-6f
                                ? glm::normalize(way * glm::vec3(1, 0, 1))
                                : glm::vec3(1, 0, 0);
    const glm::vec3 right = glm::cross(level, {0, 1, 0});
    const glm::vec3 forward = isUpright || glm::length(way) == 0 ? level : glm::normalize(way);
    return {forward, glm::cross(right, forward), right};
}

class ModelMaker {
public:
    ModelMaker(const Spline& spline, const SplineCurve& curve, const Grounding& grounded)
        : spline_(spline), line_(curve.line), grounded_(grounded) {
        if (curve.source) {
            // A piece is laid along its longer side.
            const glm::vec3 size = curve.source->bounds.size();
            const glm::mat4 matrix = Transform{{},
                                               {0, spline.turn + (size.z > size.x * 1.01f ? 90.0f : 0.0f), 0},
                                               glm::vec3(spline.scale)}
                                         .matrix();
            for (const Part& part : curve.source->parts) {
                addPlacedPart(piece_, part, matrix);
            }
        }
    }

    Result<Model> repeated() const {
        const float length = pieceLength();
        const float room = line_.length() / spline_.spacing.value_or(length);
        if (!(room * static_cast<float>(piece_.parts.size()) <= kMostPieces)) {
            return failure("it would have {:.0f} pieces, and the limit is {} meshes", room, kMostPieces);
        }

        Model model;
        if (spline_.spacing) {
            const int count = spline_.closed ? static_cast<int>(std::ceil(room - 0.01f))
                                             : static_cast<int>(room + 0.001f) + 1;
            for (int index = 0; index < count; ++index) {
                const float metres = static_cast<float>(index) * *spline_.spacing;
                addPiece(model, axesAlong(line_.directionAt(metres), spline_.upright), pointAt(metres, 0));
            }
            return model;
        }

        // End to end, each is stretched a little and sheared up the slope, so that there are no gaps.
        const float count = std::max(std::round(room), 1.0f);
        for (int index = 0; index < static_cast<int>(count); ++index) {
            const glm::vec3 from = pointAt(line_.length() * static_cast<float>(index) / count, 0);
            const glm::vec3 to = pointAt(line_.length() * static_cast<float>(index + 1) / count, 0);
            glm::mat3 axes = axesAlong(to - from, spline_.upright);
            axes[0] = (to - from) / length;
            addPiece(model, axes, (from + to) / 2.0f - axes * (piece_.bounds.centre() * glm::vec3(1, 0, 1)));
        }
        return model;
    }

    Result<Model> bent() const {
        const float count =
            std::max(std::round(line_.length() / spline_.spacing.value_or(pieceLength())), 1.0f);
        const float slices = std::min(std::ceil(line_.length() / count / kSliceLength), kMostSlices);

        std::vector<Geometry> sliced;
        float vertices = 0;
        for (const Part& part : piece_.parts) {
            sliced.push_back(slicedAlongX(part, piece_.bounds.min.x, pieceLength() / slices));
            vertices += count * static_cast<float>(sliced.back().vertices.size());
        }
        if (!(vertices <= kMostBentVertices)) {
            return failure("it would have {:.0f} vertices, and the limit is {:.0f}", vertices,
                           kMostBentVertices);
        }

        Model model;
        for (const Part& part : piece_.parts) {
            Geometry geometry{.topology = part.geometry->topology};
            for (int copy = 0; copy < static_cast<int>(count); ++copy) {
                addBentCopy(geometry, sliced[model.parts.size()],
                            line_.length() * static_cast<float>(copy) / count, line_.length() / count);
            }
            addPlacedPart(model, partOf(std::move(geometry), part.material), glm::mat4(1));
        }
        return model;
    }

    /// Its textures are mapped in metres, as a brush's are.
    Model strip() const {
        const auto rows =
            static_cast<std::uint32_t>(std::clamp(std::ceil(line_.length() * 2), 1.0f, kMostPieces));
        const auto columns = static_cast<std::uint32_t>(
            spline_.onGround ? std::clamp(std::ceil(spline_.width * 2), 1.0f, 32.0f) : 1);

        Geometry geometry;
        for (std::uint32_t row = 0; row <= rows; ++row) {
            const float metres = line_.length() * static_cast<float>(row) / static_cast<float>(rows);
            for (std::uint32_t column = 0; column <= columns; ++column) {
                const float across = spline_.width * static_cast<float>(column) / static_cast<float>(columns);
                geometry.vertices.push_back(
                    {pointAt(metres, across - spline_.width / 2) + glm::vec3(0, kStripLift, 0),
                     axesAlong(line_.directionAt(metres), false)[1],
                     {across, -metres}});

                if (const auto last = static_cast<std::uint32_t>(geometry.vertices.size() - 1);
                    row > 0 && column > 0) {
                    geometry.indices.insert(geometry.indices.end(), {last, last - 1, last - columns - 2, last,
                                                                     last - columns - 2, last - columns - 1});
                }
            }
        }
        return modelOf(std::move(geometry), {.color = {0.3f, 0.3f, 0.3f, 1}, .roughness = 0.9f});
    }

private:
    float pieceLength() const { return std::max(piece_.bounds.size().x, 1e-3f); }

    /// So many metres along, and so many to the right.
    glm::vec3 pointAt(float metres, float right) const {
        const glm::mat3 axes = axesAlong(line_.directionAt(metres), true);
        const glm::vec3 point =
            line_.at(metres) + axes[2] * (right + spline_.offset.x) - axes[0] * spline_.offset.z;
        return (spline_.onGround ? grounded_(point) : point) + glm::vec3(0, spline_.offset.y, 0);
    }

    void addPiece(Model& model, const glm::mat3& axes, const glm::vec3& origin) const {
        for (const Part& part : piece_.parts) {
            addPlacedPart(model, part, glm::mat4x3(axes[0], axes[1], axes[2], origin));
        }
    }

    void addBentCopy(Geometry& geometry, const Geometry& straight, float start, float length) const {
        const auto first = static_cast<std::uint32_t>(geometry.vertices.size());
        for (Vertex vertex : straight.vertices) {
            const glm::vec3 own = vertex.position;
            const float metres = start + (own.x - piece_.bounds.min.x) / pieceLength() * length;
            const glm::mat3 axes = axesAlong(line_.directionAt(metres), spline_.upright);
            vertex.position = pointAt(metres, own.z) + axes[1] * own.y;
            vertex.normal = axes * vertex.normal;
            geometry.vertices.push_back(vertex);
        }

        for (const std::uint32_t index : straight.indices) {
            geometry.indices.push_back(first + index);
        }
    }

    const Spline& spline_;
    const Polyline& line_;
    const Grounding& grounded_;
    Model piece_;
};

} // namespace

Result<Model> modelAlong(const Spline& spline, const SplineCurve& curve, const Grounding& grounded) {
    if (spline.shape == SplineShape::None || !(curve.line.length() > 0)) {
        return Model();
    }

    const ModelMaker maker(spline, curve, grounded);
    if (spline.shape == SplineShape::Strip) {
        return maker.strip();
    }
    return spline.shape == SplineShape::Repeat ? maker.repeated() : maker.bent();
}

} // namespace diorama
