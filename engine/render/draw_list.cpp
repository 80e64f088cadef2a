#include "engine/render/draw_list.h"

#include "engine/render/meshes.h"

#include <algorithm>
#include <ranges>

namespace diorama {

void DrawList::build(const World& world, std::span<const Entity> entities, const glm::vec3& eye) {
    items_.clear();
    unsorted_.clear();
    instances_.clear();
    batches_.clear();
    poseRows_.clear();

    const Meshes* meshes = world.system<Meshes>();
    auto* placements = world.system<Placements>();
    for (const Entity entity : entities) {
        if (const Model* model = meshes != nullptr ? meshes->modelOf(entity) : nullptr) {
            add({*model, meshes->surfaceOf(entity), meshes->modelPoseOf(entity),
                 placements->worldMatrix(entity), meshes->variantOf(entity)},
                eye);
        }
    }

    const auto order = [](const Item& item) {
        return std::tie(item.key.blended, item.depth, item.key, item.instance);
    };
    if (!std::ranges::is_sorted(items_, {}, order)) {
        std::ranges::sort(items_, {}, order);
    }

    for (const Item& item : items_) {
        if (batches_.empty() || batches_.back().key != item.key) {
            batches_.push_back({item.key, item.part,
                                item.key.texture != nullptr ? &item.surface->texture : nullptr,
                                instances_.size()});
        }
        ++batches_.back().instanceCount;
        instances_.push_back(unsorted_[item.instance]);
    }
}

void DrawList::add(const Subject& subject, const glm::vec3& eye) {
    const Surface none;
    const Surface& over = subject.surface != nullptr ? *subject.surface : none;
    const ModelPose* modelPose = subject.modelPose;

    const bool gpuDeforms = modelPose != nullptr && modelPose->vertices.empty();
    float firstPoseRow = 0;
    if (gpuDeforms) {
        for (const float weight : modelPose->weights | std::views::reverse) {
            poseRows_.emplace_back(weight);
        }
        firstPoseRow = static_cast<float>(poseRows_.size());
        for (const glm::mat4& matrix : modelPose->palette) {
            const glm::mat4 rows = glm::transpose(matrix);
            poseRows_.insert(poseRows_.end(), {rows[0], rows[1], rows[2]});
        }
    }

    for (const Part& part : subject.model.parts) {
        const PbrMaterial& own = *over.baseFor(part.materialIn(subject.variant));
        const glm::mat4 matrix = subject.matrix * placementOf(part, modelPose);

        BatchKey key{.geometry = part.geometry.get(),
                     .material = &own,
                     .texture = over.texture.get(),
                     .mirrored = glm::determinant(glm::mat3(matrix)) < 0,
                     .blended = own.alphaMode == AlphaMode::Blend || (over.color && over.color->a < 1)};
        if (part.deformation && gpuDeforms) {
            key.deformation = part.deformation.get();
        } else if (part.deformation && modelPose != nullptr) {
            key.deformed = &modelPose->vertices[part.original.value_or(&part - subject.model.parts.data())];
        }

        const bool hasNoSurface = key.geometry->topology != Topology::Triangles &&
                                  key.geometry->vertices.front().normal == glm::vec3(0);
        const glm::vec3 away =
            key.blended ? glm::vec3(matrix * glm::vec4(part.bounds.centre(), 1)) - eye : glm::vec3(0);
        items_.push_back({key, &part, subject.surface, -glm::dot(away, away),
                          static_cast<std::uint32_t>(unsorted_.size())});
        unsorted_.push_back({glm::mat3x4(glm::transpose(matrix)), over.color.value_or(own.color),
                             over.metallic.value_or(own.metallic), over.roughness.value_or(own.roughness),
                             over.unlit.value_or(own.unlit || hasNoSurface) ? 1.0f : 0.0f, firstPoseRow});
    }
}

} // namespace diorama
