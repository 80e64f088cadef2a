#pragma once

#include "assets/model.h"

#include <functional>
#include <span>

namespace diorama {

/// Says whether anything within a box may be wanted.
using BoxTest = std::function<bool(const Aabb&)>;
using Triangle = std::array<glm::vec3, 3>;
using TriangleVisitor = std::function<void(const Triangle&)>;

/// A shape that is too large to be one Model, such as a terrain or a forest, and so gives only what is asked
/// for. It never changes, and all of it is in its entity's own space.
class LargeModel {
public:
    /// Gets a part, and the places of its copies.
    using PartVisitor = std::function<void(const Part&, std::span<const glm::mat4x3>)>;

    virtual ~LargeModel() = default;

    virtual Aabb bounds() const = 0;

    /// At full detail. Any thread may call it.
    virtual void forEachTriangle(const BoxTest& test, const TriangleVisitor& visit) const = 0;

    /// With an eye, it gives what to draw from there, and the parts last for the frame. Without one, it gives
    /// parts that need no shader of their own, which last only for the call.
    virtual void forEachPart(const BoxTest& test, const std::optional<glm::vec3>& eye,
                             const PartVisitor& visit) const = 0;

    /// Around all that differs from an earlier state.
    virtual Aabb changeSince(const LargeModel& earlier) const = 0;
};

/// Its plain parts as one model, for an export or a bake.
Model flattened(const LargeModel& large, const BoxTest& test);

/// Those of a model's triangles that pass, once it is moved by `matrix`.
void forEachTriangleOf(const Model& model, const glm::mat4& matrix, const BoxTest& test,
                       const TriangleVisitor& visit);

/// Adds a copy of a part that is moved by `matrix`, and stands still.
void addPlacedPart(Model& model, const Part& part, const glm::mat4& matrix);

inline Aabb boundsOf(const Triangle& triangle) {
    return {glm::min(triangle[0], glm::min(triangle[1], triangle[2])),
            glm::max(triangle[0], glm::max(triangle[1], triangle[2]))};
}

/// It keeps facing outwards if the matrix mirrors it.
inline Triangle movedBy(const Triangle& triangle, const glm::mat4& matrix, bool mirrors) {
    return {matrix * glm::vec4(triangle[0], 1), matrix * glm::vec4(triangle[mirrors ? 2 : 1], 1),
            matrix * glm::vec4(triangle[mirrors ? 1 : 2], 1)};
}

} // namespace diorama
