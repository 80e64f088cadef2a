#include "assets/model_pose.h"

namespace diorama {

void fillPalette(const Skeleton& skeleton, std::span<const glm::mat4> joints,
                 std::vector<glm::mat4>& palette) {
    palette.resize(skeleton.bindings.size());
    for (std::size_t i = 0; i < palette.size(); ++i) {
        palette[i] = joints[skeleton.bindings[i].joint] * skeleton.bindings[i].inverseBind;
    }
}

void deform(const Deformation& deformation, std::span<const glm::mat4> palette,
            std::span<const float> weights, std::vector<Vertex>& out) {
    const Geometry& unposed = *deformation.unposed;
    out = unposed.vertices;

    for (std::size_t target = 0; target < unposed.morphCount(); ++target) {
        const float weight = weights[deformation.firstWeight + target];
        if (weight == 0) {
            continue;
        }

        for (std::size_t i = 0; i < out.size(); ++i) {
            const MorphOffset& offset = unposed.morphs[target * out.size() + i];
            out[i].position += offset.position * weight;
            out[i].normal += offset.normal * weight;
        }
    }

    if (deformation.bindingCount == 0) {
        return;
    }

    for (std::size_t i = 0; i < out.size(); ++i) {
        const Influence& influence = unposed.influences[i];
        glm::mat4 matrix(0);
        for (int lane = 0; lane < 4; ++lane) {
            matrix += palette[deformation.firstBinding + influence.joints[lane]] * influence.weights[lane];
        }

        Vertex& vertex = out[i];
        vertex.position = matrix * glm::vec4(vertex.position, 1);
        vertex.normal = glm::mat3(matrix) * vertex.normal;
        vertex.tangent = {glm::mat3(matrix) * glm::vec3(vertex.tangent), vertex.tangent.w};
    }
}

glm::mat4 unscalingOf(const ModelNode& joint) {
    glm::mat4 matrix(1);
    for (int axis = 0; axis < 3; ++axis) {
        const float length = glm::length(joint.placement[axis]);
        matrix[axis][axis] = length > 0 ? 1 / length : 1;
    }
    return matrix;
}

void forEachPart(const Model& model, const ModelPose* modelPose, const PartVisitor& visit) {
    std::vector<glm::mat4> palette;
    std::vector<Vertex> deformed;
    if (modelPose != nullptr) {
        fillPalette(model.skeleton, modelPose->joints, palette);
    }

    for (const Part& part : model.parts) {
        const bool deforms = modelPose != nullptr && part.deformation;
        if (deforms) {
            deform(*part.deformation, palette, modelPose->weights, deformed);
        }
        visit(*part.geometry, deforms ? deformed : part.geometry->vertices, placementOf(part, modelPose));
    }
}

Aabb tightBounds(const Model& model, const glm::mat4& matrix, const ModelPose* modelPose) {
    Aabb bounds;
    forEachPart(model, modelPose,
                [&](const Geometry&, std::span<const Vertex> vertices, const glm::mat4& placement) {
                    const glm::mat4 whole = matrix * placement;
                    for (const Vertex& vertex : vertices) {
                        bounds.add(whole * glm::vec4(vertex.position, 1));
                    }
                });
    return bounds;
}

Aabb looseBounds(const Model& model, const ModelPose& modelPose) {
    Aabb bounds;
    for (const Part& part : model.parts) {
        const Deformation* deformation = part.deformation.get();
        if (deformation == nullptr || deformation->bindingCount == 0) {
            bounds.add((deformation != nullptr ? deformation->reach.front() : part.bounds)
                           .transformed(placementOf(part, &modelPose)));
            continue;
        }

        // A skinned vertex is a mix of points in these boxes, so it lies in the box around them.
        for (std::size_t i = 0; i < deformation->bindingCount; ++i) {
            if (!deformation->reach[i].empty()) {
                const Skeleton::Binding& binding = model.skeleton.bindings[deformation->firstBinding + i];
                bounds.add(
                    deformation->reach[i].transformed(modelPose.joints[binding.joint] * binding.inverseBind));
            }
        }
    }
    return bounds;
}

} // namespace diorama
