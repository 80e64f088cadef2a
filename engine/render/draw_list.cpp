#include "engine/render/draw_list.h"

#include "engine/render/meshes.h"

#include <algorithm>

namespace diorama {

void DrawList::build(const World& world, std::span<const Entity> entities, const glm::vec3& eye) {
    items_.clear();
    unsorted_.clear();
    instances_.clear();
    batches_.clear();

    const Meshes* meshes = world.system<Meshes>();
    auto* placements = world.system<Placements>();
    for (const Entity entity : entities) {
        if (const Model* model = meshes != nullptr ? meshes->modelOf(entity) : nullptr) {
            for (const Part& part : model->parts) {
                add(part, meshes->surfaceOf(entity), placements->worldMatrix(entity) * part.placement, eye);
            }
        }
    }

    const auto order = [](const Item& item) {
        return std::tie(item.look.blended, item.depth, item.look, item.instance);
    };
    if (!std::ranges::is_sorted(items_, {}, order)) {
        std::ranges::sort(items_, {}, order);
    }

    for (const Item& item : items_) {
        if (batches_.empty() || batches_.back().look != item.look) {
            batches_.push_back({item.look, item.look.texture != nullptr ? &item.surface->texture : nullptr,
                                instances_.size()});
        }
        ++batches_.back().instanceCount;
        instances_.push_back(unsorted_[item.instance]);
    }
}

void DrawList::add(const Part& part, const Surface* surface, const glm::mat4& matrix, const glm::vec3& eye) {
    const Surface none;
    const Surface& over = surface != nullptr ? *surface : none;
    const Finish& own = part.finish;

    const Look look{.part = &part,
                    .texture = over.texture.get(),
                    .mirrored = glm::determinant(glm::mat3(matrix)) < 0,
                    .blended = own.alphaMode == AlphaMode::Blend || (over.color && over.color->a < 1)};
    const glm::vec3 away = glm::vec3(matrix[3]) - eye;

    items_.push_back({look, surface, look.blended ? -glm::dot(away, away) : 0,
                      static_cast<std::uint32_t>(unsorted_.size())});
    unsorted_.push_back({glm::mat3x4(glm::transpose(matrix)), over.color.value_or(own.color),
                         over.metallic.value_or(own.metallic), over.roughness.value_or(own.roughness),
                         over.unlit.value_or(own.unlit) ? 1.0f : 0.0f});
}

} // namespace diorama
