#pragma once

#include "assets/model.h"

#include <functional>
#include <span>

namespace diorama {

/// How one copy of a model stands. It is all that a character keeps between frames.
struct ModelPose {
    /// From each joint's space to the model's.
    std::vector<glm::mat4> joints;
    std::vector<float> weights;

    /// What a skinning system makes of those: a matrix for each binding, or the vertices of each deforming
    /// part.
    std::vector<glm::mat4> palette;
    std::vector<std::vector<Vertex>> vertices;
};

void fillPalette(const Skeleton& skeleton, std::span<const glm::mat4> joints,
                 std::vector<glm::mat4>& palette);

/// Morphs and skins a part's vertices. `palette` and `weights` are the whole model's.
void deform(const Deformation& deformation, std::span<const glm::mat4> palette,
            std::span<const float> weights, std::vector<Vertex>& out);

// A null pose is the rest pose.

inline glm::mat4 placementOf(const Part& part, const ModelPose* modelPose) {
    return modelPose != nullptr && part.joint >= 0 ? modelPose->joints[part.joint] * part.onJoint
                                                   : part.placement;
}

/// Undoes the scale that a joint has at rest, for what is attached to it.
glm::mat4 unscalingOf(const ModelNode& joint);

/// Gets a part's geometry, its vertices as they are posed, and the matrix from those to the model's space.
using PartVisitor = std::function<void(const Geometry&, std::span<const Vertex>, const glm::mat4&)>;
void forEachPart(const Model& model, const ModelPose* modelPose, const PartVisitor& visit);

/// The box around every vertex of `model` after it is moved by `matrix`.
Aabb tightBounds(const Model& model, const glm::mat4& matrix = glm::mat4(1),
                 const ModelPose* modelPose = nullptr);

/// A box that holds the posed model, found without visiting its vertices.
Aabb looseBounds(const Model& model, const ModelPose& modelPose);

} // namespace diorama
