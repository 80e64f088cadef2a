#include "assets/convert/texture_maps.h"

namespace diorama::convert {
namespace {

/// How far white stands above black in a map of heights, as a part of the image's width.
constexpr float kBumpHeight = 0.01f;

float greyAt(const Image& image, const glm::vec2& place) {
    return glm::dot(glm::vec3(image.at(place)), glm::vec3(1)) / 3;
}

bool looksLikeNormals(const Image& image) {
    double blueness = 0;
    for (std::size_t at = 0; at < image.rgba.size(); at += 4) {
        blueness += image.rgba[at + 2] - (image.rgba[at] + image.rgba[at + 1]) / 2.0;
    }
    return blueness / (static_cast<double>(image.width) * image.height) > 48;
}

} // namespace

std::shared_ptr<const Image> withOpacity(const std::shared_ptr<const Image>& colors,
                                         const std::shared_ptr<const Image>& opacity) {
    if (colors == opacity) {
        return colors;
    }

    const bool hasAlpha = alphaModeFor(*opacity) != AlphaMode::Opaque;
    const glm::ivec2 size = glm::max(opacity->size(), colors ? colors->size() : glm::ivec2(1));
    return std::make_shared<const Image>(paintImage(size, [&](const glm::vec2& place) {
        return glm::vec4(colors ? glm::vec3(colors->at(place)) : glm::vec3(1),
                         hasAlpha ? opacity->at(place).a : greyAt(*opacity, place));
    }));
}

AlphaMode alphaModeFor(const Image& image) {
    std::size_t clear = 0;
    std::size_t between = 0;
    for (std::size_t at = 3; at < image.rgba.size(); at += 4) {
        if (image.rgba[at] < 16) {
            ++clear;
        } else if (image.rgba[at] < 240) {
            ++between;
        }
    }

    // The edge of a cut-out is soft too, but it is small beside the hole.
    if (clear + between == 0) {
        return AlphaMode::Opaque;
    }
    return between * 2 < clear ? AlphaMode::Mask : AlphaMode::Blend;
}

Image packMetallicRoughness(const Image* metallic, const Image* roughness, bool isGloss) {
    const auto sizeOf = [](const Image* image) { return image != nullptr ? image->size() : glm::ivec2(1); };
    return paintImage(glm::max(sizeOf(metallic), sizeOf(roughness)), [&](const glm::vec2& place) {
        glm::vec4 texel(1);
        if (roughness != nullptr) {
            texel.g = isGloss ? 1 - greyAt(*roughness, place) : greyAt(*roughness, place);
        }
        if (metallic != nullptr) {
            texel.b = greyAt(*metallic, place);
        }
        return texel;
    });
}

std::shared_ptr<const Image> asNormalMap(const std::shared_ptr<const Image>& bump) {
    if (looksLikeNormals(*bump)) {
        return bump;
    }

    const glm::vec2 pixel = 1.0f / glm::vec2(bump->size());
    return std::make_shared<const Image>(paintImage(bump->size(), [&](const glm::vec2& place) {
        const auto slopeAlong = [&](const glm::vec2& step) {
            const float rise =
                greyAt(*bump, glm::fract(place + step)) - greyAt(*bump, glm::fract(place - step));
            return kBumpHeight * rise / (2 * glm::length(step));
        };

        // A normal map's Y points up the image.
        const glm::vec3 normal =
            glm::normalize(glm::vec3(-slopeAlong({pixel.x, 0}), slopeAlong({0, pixel.y}), 1));
        return glm::vec4(normal / 2.0f + 0.5f, 1);
    }));
}

} // namespace diorama::convert
