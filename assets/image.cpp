#include "assets/image.h"

#include <stb_image.h>
#include <stb_image_write.h>

#include <climits>
#include <glm/gtc/color_space.hpp>
#include <memory>
#include <webp/decode.h>

namespace diorama {
namespace {

constexpr int kChannels = 4;
constexpr int kLargestSide = 16384;

const std::uint8_t* bytesIn(std::string_view text) {
    return reinterpret_cast<const std::uint8_t*>(text.data());
}

int lengthOf(std::string_view text) {
    return static_cast<int>(std::min<std::size_t>(text.size(), INT_MAX));
}

bool isWebp(std::string_view bytes) {
    return bytes.starts_with("RIFF");
}

bool decodeWebp(std::string_view bytes, Image& image) {
    image.rgba.resize(std::size_t{kChannels} * image.width * image.height);
    return WebPDecodeRGBAInto(bytesIn(bytes), bytes.size(), image.rgba.data(), image.rgba.size(),
                              kChannels * image.width) != nullptr;
}

bool decodeWithStb(std::string_view bytes, Image& image) {
    int channels = 0;
    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(bytesIn(bytes), lengthOf(bytes), &image.width, &image.height, &channels,
                              kChannels),
        stbi_image_free);
    if (pixels) {
        image.rgba.assign(pixels.get(), pixels.get() + std::size_t{kChannels} * image.width * image.height);
    }
    return pixels != nullptr;
}

} // namespace

glm::vec4 Image::at(const glm::vec2& place) const {
    const glm::ivec2 pixel = glm::clamp(glm::ivec2(place * glm::vec2(size())), glm::ivec2(0), size() - 1);
    const std::uint8_t* bytes = &rgba[(static_cast<std::size_t>(pixel.y) * width + pixel.x) * kChannels];
    return glm::vec4(bytes[0], bytes[1], bytes[2], bytes[3]) / 255.0f;
}

Result<glm::ivec2> measureImage(std::string_view bytes) {
    glm::ivec2 size(0);
    int channels = 0;
    const int isKnown =
        isWebp(bytes) ? WebPGetInfo(bytesIn(bytes), bytes.size(), &size.x, &size.y)
                      : stbi_info_from_memory(bytesIn(bytes), lengthOf(bytes), &size.x, &size.y, &channels);

    // A BMP that is stored top row first has a negative height.
    if (size.y < 0 && size.y != INT_MIN) {
        size.y = -size.y;
    }
    if (isKnown == 0 || size.x <= 0 || size.y <= 0) {
        return failure("it is not a PNG, JPEG, WebP, BMP or TGA image");
    }
    if (size.x > kLargestSide || size.y > kLargestSide) {
        return failure("it is {}x{}, and the limit is {} pixels a side", size.x, size.y, kLargestSide);
    }
    return size;
}

Result<Image> decodeImage(std::string_view bytes) {
    return measureImage(bytes).and_then([&](const glm::ivec2& size) -> Result<Image> {
        Image image{size.x, size.y};
        if (!(isWebp(bytes) ? decodeWebp(bytes, image) : decodeWithStb(bytes, image))) {
            return failure("the image is damaged");
        }

        for (std::size_t alpha = 3; alpha < image.rgba.size() && !image.hasAlpha; alpha += kChannels) {
            image.hasAlpha = image.rgba[alpha] < UINT8_MAX;
        }
        if (isJpeg(bytes) || bytes.starts_with("\x89PNG")) {
            image.file = bytes;
        }
        return image;
    });
}

std::string encodePng(const Image& image) {
    const auto append = [](void* target, void* data, int size) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(data), size);
    };

    std::string bytes;
    stbi_write_png_to_func(append, &bytes, image.width, image.height, kChannels, image.rgba.data(), 0);
    return bytes;
}

bool isJpeg(std::string_view bytes) {
    return bytes.starts_with("\xFF\xD8");
}

std::array<float, 256> linearOfBytes() {
    std::array<float, 256> linear{};
    for (std::size_t value = 0; value < linear.size(); ++value) {
        linear.at(value) = glm::convertSRGBToLinear(glm::vec3(static_cast<float>(value) / 255)).r;
    }
    return linear;
}

Image paintImage(const glm::ivec2& size, const std::function<glm::vec4(const glm::vec2& place)>& paint) {
    Image image{size.x, size.y};
    image.rgba.reserve(std::size_t{kChannels} * size.x * size.y);
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const glm::vec4 color = glm::clamp(paint((glm::vec2(x, y) + 0.5f) / glm::vec2(size)), 0.0f, 1.0f);
            for (int channel = 0; channel < kChannels; ++channel) {
                image.rgba.push_back(static_cast<std::uint8_t>(std::lround(color[channel] * 255)));
            }
        }
    }
    return image;
}

} // namespace diorama
