#pragma once

#include "assets/result.h"

#include <cstdint>
#include <string_view>
#include <vector>

namespace diorama {

/// Four bytes a pixel, top row first.
struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgba;
};

/// Reads PNG, JPEG, BMP or TGA.
Result<Image> decodeImage(std::string_view bytes);

std::string encodePng(const Image& image);

} // namespace diorama
