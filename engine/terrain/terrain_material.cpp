#include "engine/terrain/terrain_material.h"

#include "assets/surface_function.h"
#include "terrain/terrain.glsl.h"

#include <numeric>

namespace diorama {

namespace {

constexpr int kLargestLayerPicture = 1024;
constexpr std::size_t kVectorsOfALayer = 3;

using Layers = std::span<const TerrainMaterial::Layer>;

glm::vec4 texelOr(const Texture& map, const glm::vec2& place, const glm::vec4& fallback) {
    return map.image ? map.image->at(place) : fallback;
}

/// Null if no layer has any of those maps.
template <class Paint>
std::shared_ptr<const Image> stackOf(Layers layers, std::initializer_list<MapSlot> slots, Paint paint) {
    int side = 0;
    for (const TerrainMaterial::Layer& layer : layers) {
        for (const MapSlot slot : slots) {
            const std::shared_ptr<const Image>& image = layer.material->maps.at(slot).image;
            if (image) {
                side = std::clamp(image->width, side, kLargestLayerPicture);
            }
        }
    }
    if (side == 0) {
        return nullptr;
    }

    return std::make_shared<const Image>(
        paintImage({side, side * layers.size()}, [&](const glm::vec2& place) {
            const float row = place.y * static_cast<float>(layers.size());
            return paint(layers[static_cast<std::size_t>(row)].material->maps,
                         glm::vec2(place.x, glm::fract(row)));
        }));
}

std::array<std::shared_ptr<const Image>, 2> stacksOf(Layers layers) {
    const auto bumps =
        stackOf(layers, {kNormalMap, kMetallicRoughnessMap}, [](const auto& maps, const glm::vec2& place) {
            return glm::vec4(glm::vec3(texelOr(maps[kNormalMap], place, {0.5f, 0.5f, 1, 1})),
                             texelOr(maps[kMetallicRoughnessMap], place, glm::vec4(1)).g);
        });
    const auto paintColor = [](const auto& maps, const glm::vec2& place) {
        return texelOr(maps[kColorMap], place, glm::vec4(1));
    };
    return {stackOf(layers, {kColorMap, kNormalMap, kMetallicRoughnessMap}, paintColor), bumps};
}

glm::vec3 meanColorOf(const Texture& map) {
    constexpr int kSamples = 16;
    glm::vec3 sum(0);
    Raster::forEachPlace({0, 0}, glm::ivec2(kSamples - 1), [&](glm::ivec2 sample) {
        sum += glm::vec3(
            Color{texelOr(map, (glm::vec2(sample) + 0.37f) / float{kSamples}, glm::vec4(1))}.linear());
    });
    return sum / float{kSamples * kSamples};
}

float coverOf(const glm::vec4& rule, float slope, float height) {
    const glm::vec4 inside =
        glm::smoothstep(-1.0f, 1.0f,
                        glm::vec4(slope - rule.x, rule.y - slope, height - rule.z, rule.w - height) /
                            glm::vec4(4, 4, 0.5f, 0.5f));
    return inside.x * inside.y * inside.z * inside.w;
}

} // namespace

SurfaceFunction terrainFunction(bool hasPictures, bool hasBumps) {
    SurfaceFunction function{.path = "terrain",
                             .code =
                                 fmt::format("#define TERRAIN_PICTURES {:d}\n#define TERRAIN_BUMPS {:d}\n{}",
                                             hasPictures, hasBumps, kTerrainGlsl),
                             .parameters = {{.uniform = "terrainLayerCount"}},
                             .hasSurface = true};
    for (std::size_t vector = 0; vector < kMostTerrainLayers * kVectorsOfALayer; ++vector) {
        function.parameters.push_back(
            {.uniform = fmt::format("terrainLayers[{}]", vector), .type = SurfaceParameter::Type::Vec4});
    }
    return function;
}

TerrainMaterial::TerrainMaterial(std::vector<Layer> layers, const TerrainMaterial* earlier)
    : layers_(std::move(layers)) {
    const auto imagesOf = [](const Layer& layer) {
        const auto& maps = layer.material->maps;
        return std::array{maps[kColorMap].image, maps[kNormalMap].image, maps[kMetallicRoughnessMap].image};
    };

    PbrMaterial material{.parameters = {glm::vec4(static_cast<float>(layers_.size()))}, .name = "terrain"};
    if (earlier != nullptr && std::ranges::equal(layers_, earlier->layers_, {}, imagesOf, imagesOf)) {
        material.stacks = earlier->blended_->stacks;
        material.function = earlier->blended_->function;
    } else {
        material.stacks = stacksOf(layers_);
        material.function = std::make_shared<const SurfaceFunction>(
            terrainFunction(material.stacks[0] != nullptr, material.stacks[1] != nullptr));
    }

    for (const auto& [own, color, rule] : layers_) {
        material.parameters.insert(
            material.parameters.end(),
            {glm::vec4(color, own->roughness), rule.value_or(glm::vec4(0)),
             glm::vec4(own->tiling, own->normalScale, own->metallic, rule.has_value())});
        meanColors_.push_back(color * meanColorOf(own->maps[kColorMap]));
    }
    blended_ = std::make_shared<const PbrMaterial>(std::move(material));
}

glm::vec3 TerrainMaterial::colorAt(std::span<const float> painted, const glm::vec3& normal,
                                   float height) const {
    const float slope = glm::degrees(std::acos(std::clamp(normal.y, 0.0f, 1.0f)));
    float unclaimed = std::max(1 - std::accumulate(painted.begin(), painted.end(), 0.0f), 0.0f);

    glm::vec4 sum(0, 0, 0, 1e-5f);
    for (std::size_t layer = layers_.size(); layer-- > 0;) {
        const std::optional<glm::vec4>& rule = layers_[layer].rule;
        const float cover = rule ? coverOf(*rule, slope, height) : 0;
        const float claimed = unclaimed * (layer == 0 ? 1 : cover);
        unclaimed -= claimed;
        sum += glm::vec4(meanColors_[layer], 1) * (claimed + painted[layer]);
    }
    return glm::vec3(sum) / sum.w;
}

} // namespace diorama
