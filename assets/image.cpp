#include "assets/image.h"

#include <stb_image.h>
#include <stb_image_write.h>

#include <climits>
#include <memory>

namespace diorama {
namespace {

constexpr int kChannels = 4;
constexpr int kLargestSide = 16384;

} // namespace

Result<Image> decodeImage(std::string_view bytes) {
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const int size = static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX));

    Image image;
    int channels = 0;
    if (stbi_info_from_memory(data, size, &image.width, &image.height, &channels) == 0) {
        return failure("it is not a PNG, JPEG, BMP or TGA image");
    }
    if (image.width > kLargestSide || image.height > kLargestSide) {
        return failure("it is {}x{}, and the limit is {} pixels a side", image.width, image.height,
                       kLargestSide);
    }

    const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> pixels(
        stbi_load_from_memory(data, size, &image.width, &image.height, &channels, kChannels),
        stbi_image_free);
    if (!pixels) {
        return failure("the image is damaged");
    }

    image.rgba.assign(pixels.get(), pixels.get() + std::size_t{kChannels} * image.width * image.height);
    return image;
}

std::string encodePng(const Image& image) {
    const auto append = [](void* target, void* data, int size) {
        static_cast<std::string*>(target)->append(static_cast<const char*>(data), size);
    };

    std::string bytes;
    stbi_write_png_to_func(append, &bytes, image.width, image.height, kChannels, image.rgba.data(), 0);
    return bytes;
}

} // namespace diorama
