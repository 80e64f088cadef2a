#include "engine/render/gl/shadow_atlas.h"

#include "engine/render/cascades.h"
#include "engine/render/culling.h"
#include "engine/render/materials.h"

#include <bit>
#include <glm/gtc/matrix_transform.hpp>

namespace diorama::gl {

namespace {

/// It divides by the three columns and two rows of a point light's faces.
constexpr int kPageTexels = 1026;

/// A map cannot span 180 degrees, so the rim of a wider spot has no shadows.
constexpr float kWidestSpotMap = 150;

/// A face of a point light sees a little past its quarter, for the filter.
constexpr float kFaceTangent = 1.02f;

template <class Item>
void appendFloats(std::vector<float>& numbers, std::span<const Item> items) {
    const std::size_t known = numbers.size();
    numbers.resize(known + items.size_bytes() / sizeof(float));
    std::ranges::copy(std::as_bytes(items),
                      std::as_writable_bytes(std::span(numbers).subspan(known)).begin());
}

} // namespace

int ShadowAtlas::update(const World& world, const View& view, std::span<const PlacedLight> lamps) {
    const auto casts = [](const PlacedLight& lamp) { return lamp.shadowStrength > 0; };
    makeRoom(std::ranges::count_if(lamps, casts));
    shadows_.assign(lamps.size(), {0, 0, 0.01f, 1});

    // No page that is still right may be given away.
    ++turn_;
    for (const PlacedLight& lamp : lamps | std::views::filter(casts)) {
        if (const auto page = std::ranges::find(pages_, lensOf(lamp), &Page::lens); page != pages_.end()) {
            page->lastUse = turn_;
        }
    }

    int drawn = 0;
    for (std::size_t index = 0; index < lamps.size(); ++index) {
        const PlacedLight& lamp = lamps[index];
        if (!casts(lamp)) {
            continue;
        }

        const Lens lens = lensOf(lamp);
        const Aabb reach = lamp.reach();
        const glm::mat4 volume =
            glm::ortho(reach.min.x, reach.max.x, reach.min.y, reach.max.y, -reach.max.z, -reach.min.z);
        findCasters(world, view, lamp, volume);
        describeCasters(world, view, volume);

        auto page = std::ranges::find(pages_, lens, &Page::lens);
        if (page == pages_.end() || page->contents != contents_) {
            page = page != pages_.end() ? page : std::ranges::min_element(pages_, {}, &Page::lastUse);
            page->lens = lens;
            page->lastUse = turn_;
            std::swap(page->contents, contents_);
            drawPage(world, view, lamp, page - pages_.begin());
            ++drawn;
        }
        shadows_[index] = {page - pages_.begin(), lamp.shadowStrength, lens.nearPlane, lens.tangent};
    }

    contents_.assets.clear();
    return drawn;
}

ShadowAtlas::Lens ShadowAtlas::lensOf(const PlacedLight& lamp) {
    const LightSource& source = lamp.lightSource;
    Lens lens{.position = lamp.position,
              .nearPlane = source.nearPlane(),
              .range = source.range,
              .tangent = kFaceTangent};
    if (source.type == LightType::Spot) {
        lens.direction = lamp.direction;
        lens.tangent =
            std::tan(std::min(std::acos(source.edgeCone) * 1.05f, glm::radians(kWidestSpotMap / 2)));
    }
    return lens;
}

void ShadowAtlas::makeRoom(std::size_t pages) {
    if (pages > pages_.size()) {
        pages_.assign(std::bit_ceil(pages), {});
        maps_.emplace(kPageTexels, static_cast<int>(pages_.size()));
    }
}

void ShadowAtlas::findCasters(const World& world, const View& view, const PlacedLight& lamp,
                              const glm::mat4& volume) {
    findMeshes(world, view, volume, casters_);

    // A bulb would keep all its own light in.
    if (lamp.lightSource.type == LightType::Point) {
        std::erase(casters_, lamp.entity);
    }
}

void ShadowAtlas::describeCasters(const World& world, const View& view, const glm::mat4& volume) {
    // The index may list them in another order after a change far away.
    std::ranges::sort(casters_, {}, &Entity::index);
    list_.build(world, casters_, volume, view.resolution());

    std::vector<float>& numbers = contents_.numbers;
    numbers.clear();
    contents_.assets.clear();
    appendFloats(numbers, list_.poseRows());

    for (const Batch& batch : list_.batches()) {
        if (batch.key.blended && !batch.mayBeSolid) {
            continue;
        }

        const PbrMaterial& material = *batch.key.material;
        const Texture& colors = material.maps[kColorMap];
        contents_.assets.push_back(batch.part->geometry);
        contents_.assets.push_back(batch.texture != nullptr ? *batch.texture : colors.image);
        contents_.assets.push_back(material.function);
        numbers.insert(numbers.end(),
                       {static_cast<float>(material.alphaMode), material.alphaCutoff, material.tiling,
                        material.transmission, static_cast<float>(batch.key.level)});

        for (const Instance& instance : list_.instances().subspan(batch.firstInstance, batch.instanceCount)) {
            appendFloats(numbers, std::span(&instance.rows, 1));
            numbers.push_back(instance.color.a);
        }
        if (batch.key.deformed != nullptr) {
            appendFloats<Vertex>(numbers, *batch.key.deformed);
        }
        if (material.function &&
            (material.function->hasVertex || batch.key.blended || material.alphaMode == AlphaMode::Mask)) {
            appendFloats<glm::vec4>(numbers, material.parameters);
            numbers.push_back(world.system<Materials>()->shaderTime());
        }
    }
}

void ShadowAtlas::drawPage(const World& world, const View& view, const PlacedLight& lamp, std::size_t page) {
    const Lens& lens = pages_[page].lens;
    const auto drawFace = [&](const glm::vec3& direction) {
        const glm::mat4 toMap =
            glm::perspective(2 * std::atan(lens.tangent), 1.0f, lens.nearPlane, lens.range) *
            viewFromLight(lens.position, direction);
        findCasters(world, view, lamp, toMap);
        silhouettes_.draw(world, casters_, toMap, SilhouettePass::Purpose::Shadow);
    };

    maps_->begin(static_cast<int>(page));
    if (lamp.lightSource.type == LightType::Spot) {
        drawFace(lens.direction);
        return;
    }

    constexpr glm::ivec2 kFace(kPageTexels / 3, kPageTexels / 2);
    for (int face = 0; face < 6; ++face) {
        glm::vec3 direction(0);
        direction[face % 3] = face < 3 ? 1 : -1;
        glViewport(face % 3 * kFace.x, face / 3 * kFace.y, kFace.x, kFace.y);
        drawFace(direction);
    }
}

} // namespace diorama::gl
