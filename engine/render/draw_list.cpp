#include "engine/render/draw_list.h"

#include "engine/render/meshes.h"

#include <algorithm>
#include <ranges>

namespace diorama {
namespace {

bool mayBeSolid(const BatchKey& key, const Instance& instance) {
    const PbrMaterial& material = *key.material;
    const bool isGlassAllOver =
        material.transmission > 1 - kSolidAlpha && !material.maps[kTransmissionMap].image;
    return !isGlassAllOver && (!key.blendsByAlpha || instance.color.a >= kSolidAlpha || material.function);
}

/// Glass counts from its near side, so that what is inside it is drawn first.
float distanceForSorting(const Aabb& box, const PbrMaterial& material, const glm::vec3& eye) {
    return glm::distance(material.transmission > 0 ? glm::clamp(eye, box.min, box.max) : box.centre(), eye);
}

/// The coarsest level that looks like the whole part.
std::uint8_t levelFor(const Part& part, const glm::mat4& matrix, const Resolution& resolution) {
    const std::vector<DetailLevel>& levels = part.geometry->levels;
    if (levels.empty()) {
        return 0;
    }

    const float scale = std::sqrt(std::max(
        {glm::dot(matrix[0], matrix[0]), glm::dot(matrix[1], matrix[1]), glm::dot(matrix[2], matrix[2])}));
    const float span = resolution.pixelSpanAt(part.bounds.transformed(matrix));
    return static_cast<std::uint8_t>(std::ranges::count_if(
        levels, [&](const DetailLevel& level) { return level.pixelSpan * scale < span; }));
}

} // namespace

void DrawList::build(const World& world, std::span<const Entity> entities, const glm::mat4& volume,
                     const Resolution& resolution) {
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
                resolution);
            if (const LargeModel* large = model->parts.empty() ? meshes->largeModelOf(entity) : nullptr) {
                addLarge(*large, placements->worldMatrix(entity), volume, resolution);
            }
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
                                instances_.size(), 0, -item.depth});
        }
        batches_.back().instanceCount += item.instanceCount;
        batches_.back().mayBeSolid |= item.key.blended && mayBeSolid(item.key, unsorted_[item.instance]);
        const auto first = unsorted_.begin() + item.instance;
        instances_.insert(instances_.end(), first, first + item.instanceCount);
    }
}

void DrawList::addLarge(const LargeModel& large, const glm::mat4& matrix, const glm::mat4& volume,
                        const Resolution& resolution) {
    const Frustum frustum(volume * matrix);
    const auto addCopies = [&](const Part& part, std::span<const glm::mat4x3> places) {
        const PbrMaterial& material = *part.material;
        BatchKey key{.geometry = part.geometry.get(),
                     .material = &material,
                     .mirrored = glm::determinant(matrix * part.placement) < 0,
                     .blendsByAlpha = material.alphaMode == AlphaMode::Blend};
        key.blended = key.blendsByAlpha || material.transmission > 0;
        key.unlit = key.blended && material.unlit;

        const float distance =
            key.blended ? glm::distance(glm::vec3(matrix * glm::vec4(places.front()[3], 1)), resolution.eye())
                        : 0;
        const auto first = static_cast<std::uint32_t>(unsorted_.size());

        // They stand close together, and are drawn as the nearest needs to be.
        key.level = static_cast<std::uint8_t>(part.geometry->levels.size());
        for (const glm::mat4x3& place : places) {
            const glm::mat4 placed = matrix * glm::mat4(place) * part.placement;
            key.level = key.level > 0 ? std::min(key.level, levelFor(part, placed, resolution)) : 0;
            unsorted_.push_back({glm::mat3x4(glm::transpose(placed)), material.color, material.metallic,
                                 material.roughness, material.unlit ? 1.0f : 0.0f, 0});
        }
        items_.push_back({key, &part, nullptr, -distance, first, static_cast<std::uint32_t>(places.size())});
    };

    // By reference, so that making a std::function of it allocates nothing.
    large.forEachPart([&](const Aabb& box) { return frustum.touches(box); },
                      glm::vec3(glm::inverse(matrix) * glm::vec4(resolution.eye(), 1)), std::cref(addCopies));
}

void DrawList::add(const Subject& subject, const Resolution& resolution) {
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
                     .level = levelFor(part, matrix, resolution),
                     .mirrored = glm::determinant(glm::mat3(matrix)) < 0,
                     .blendsByAlpha = over.letsThrough(own)};
        key.blended = key.blendsByAlpha || own.transmission > 0;
        if (part.deformation && gpuDeforms) {
            key.deformation = part.deformation.get();
        } else if (part.deformation && modelPose != nullptr) {
            key.deformed = &modelPose->vertices[part.original.value_or(&part - subject.model.parts.data())];
        }

        const bool hasNoSurface = key.geometry->topology != Topology::Triangles &&
                                  key.geometry->vertices.front().normal == glm::vec3(0);
        const bool isUnlit = over.unlit.value_or(own.unlit || hasNoSurface);
        key.unlit = key.blended && isUnlit;

        items_.push_back(
            {key, &part, subject.surface,
             key.blended ? -distanceForSorting(part.bounds.transformed(matrix), own, resolution.eye()) : 0,
             static_cast<std::uint32_t>(unsorted_.size())});
        unsorted_.push_back({glm::mat3x4(glm::transpose(matrix)), over.color.value_or(own.color),
                             over.metallic.value_or(own.metallic), over.roughness.value_or(own.roughness),
                             isUnlit ? 1.0f : 0.0f, firstPoseRow});
    }
}

} // namespace diorama
