#pragma once

#include "assets/result.h"
#include <array>
#include <cstdint>
#include <functional>
#include <glm/glm.hpp>
#include <string_view>
#include <vector>

namespace diorama {

/// Four bytes a pixel, top row first.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgba;

    /// The PNG or JPEG file that it was read from, if any, so that an export loses nothing and stays small.
    std::string file;

    /// Whether it was read from a file in which some pixel is not opaque.
    bool hasAlpha = false;

    glm::ivec2 size() const { return {width, height}; }

    /// The nearest pixel to a place from (0, 0) to (1, 1), with each channel from 0 to 1.
    glm::vec4 at(const glm::vec2& place) const;
};

/// Reads only the header of what `decodeImage` takes.
Result<glm::ivec2> measureImage(std::string_view bytes);

/// Reads PNG, JPEG, WebP, BMP or TGA.
Result<Image> decodeImage(std::string_view bytes);

std::string encodePng(const Image& image);

bool isJpeg(std::string_view bytes);

/// The linear light that each value of an sRGB channel stands for.
std::array<float, 256> linearOfBytes();

/// `paint` takes and gives what `Image::at` does.
Image paintImage(const glm::ivec2& size, const std::function<glm::vec4(const glm::vec2& place)>& paint);

} // namespace diorama
