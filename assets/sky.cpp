#include "assets/sky.h"
#include "assets/image.h"

#include <glm/gtc/constants.hpp>
#include <stb_image.h>

#include <algorithm>
#include <climits>
#include <memory>

namespace diorama {
namespace {

constexpr int kWidestSky = 16384;
constexpr int kWidestBackdrop = 4096;
constexpr int kReflectionWidth = 512;
constexpr int kReflectionLevels = 6;
constexpr int kReflectionSamples = 96;

/// The GPU holds a sky in half floats.
constexpr float kBrightest = 60'000;

template <class Shade>
Panorama painted(int width, Shade shade) {
    Panorama panorama{{width, width / 2}};
    for (int y = 0; y < panorama.size.y; ++y) {
        for (int x = 0; x < width; ++x) {
            panorama.pixels.push_back(shade(directionAt({x, y}, panorama.size)));
        }
    }
    return panorama;
}

/// Shrinks by at most half at a time, so that a small, bright sun keeps its energy.
Panorama resized(Panorama panorama, int width) {
    do {
        panorama = painted(std::max(width, panorama.size.x / 2),
                           [&](const glm::vec3& way) { return panorama.at(way); });
    } while (panorama.size.x > width);
    return panorama;
}

/// Gathers a GGX lobe. Each sample reads the level at which a pixel is as large as its share of the lobe.
Panorama blurred(const std::vector<Panorama>& levels, int width, float roughness) {
    struct Sample {
        glm::vec3 way;
        const Panorama* level;
    };

    const float alpha = roughness * roughness;
    std::vector<Sample> samples;
    for (int i = 0; i < kReflectionSamples; ++i) {
        const float share = (static_cast<float>(i) + 0.5f) / kReflectionSamples;
        const float cosineSquared = (1 - share) / (1 + (alpha * alpha - 1) * share);
        const float height = 2 * cosineSquared - 1;
        const float around = static_cast<float>(i) * glm::two_pi<float>() * glm::golden_ratio<float>();

        const float spread = cosineSquared * (alpha * alpha - 1) + 1;
        const float covered = 4 * glm::pi<float>() * spread * spread / (alpha * alpha * kReflectionSamples);
        const float level = std::log2(std::sqrt(covered) * kReflectionWidth / glm::two_pi<float>()) + 0.5f;
        if (height > 0) {
            samples.push_back(
                {{glm::vec2(std::cos(around), std::sin(around)) * std::sqrt(1 - height * height), height},
                 &levels[std::clamp<std::ptrdiff_t>(std::lround(level), 0, std::ssize(levels) - 1)]});
        }
    }

    return painted(width, [&](const glm::vec3& normal) {
        const glm::vec3 right = glm::normalize(glm::cross({0, 1, 0}, normal));
        const glm::mat3 frame(right, glm::cross(normal, right), normal);

        glm::vec4 sum(0);
        for (const Sample& sample : samples) {
            sum += glm::vec4(sample.level->at(frame * sample.way), 1) * sample.way.z;
        }
        return glm::vec3(sum) / sum.w;
    });
}

Panorama panoramaOf(const Image& image) {
    const std::array<float, 256> linear = linearOfBytes();
    Panorama panorama{image.size()};
    panorama.pixels.reserve(image.rgba.size() / 4);
    for (std::size_t red = 0; red < image.rgba.size(); red += 4) {
        panorama.pixels.emplace_back(linear[image.rgba[red]], linear[image.rgba[red + 1]],
                                     linear[image.rgba[red + 2]]);
    }
    return panorama;
}

Result<Panorama> decodeRadiance(std::string_view bytes) {
    const auto* data = reinterpret_cast<const stbi_uc*>(bytes.data());
    const int size = static_cast<int>(std::min<std::size_t>(bytes.size(), INT_MAX));

    Panorama panorama;
    int channels = 0;
    if (stbi_is_hdr_from_memory(data, size) == 0 ||
        stbi_info_from_memory(data, size, &panorama.size.x, &panorama.size.y, &channels) == 0) {
        return failure("it is not a Radiance .hdr, PNG, JPEG or WebP picture");
    }
    if (panorama.size.x > kWidestSky || panorama.size.y > kWidestSky / 2) {
        return failure("it is {}x{}, and the limit is {}x{}", panorama.size.x, panorama.size.y, kWidestSky,
                       kWidestSky / 2);
    }

    // Without run lengths, nothing but the size tells that a file was cut short.
    const std::string_view pixels =
        bytes.substr(std::min(bytes.find('\n', bytes.find("+X")), bytes.size() - 1) + 1);
    if (!pixels.starts_with("\2\2") &&
        std::ssize(pixels) < std::ptrdiff_t{4} * panorama.size.x * panorama.size.y) {
        return failure("the picture is damaged: it ends early");
    }

    // stb never returns from some files that end early. After them, these bytes end any run.
    const std::string padded = std::string(bytes) + std::string(kWidestSky, '\xff');
    const std::unique_ptr<float, decltype(&stbi_image_free)> numbers(
        stbi_loadf_from_memory(reinterpret_cast<const stbi_uc*>(padded.data()),
                               static_cast<int>(std::min<std::size_t>(padded.size(), INT_MAX)),
                               &panorama.size.x, &panorama.size.y, &channels, 3),
        stbi_image_free);
    if (!numbers || panorama.size.x < 1 || panorama.size.y < 1) {
        return failure("the picture is damaged");
    }

    panorama.pixels.resize(std::size_t{1} * panorama.size.x * panorama.size.y);
    for (std::size_t i = 0; i < panorama.pixels.size(); ++i) {
        const float* rgb = numbers.get() + i * 3;
        panorama.pixels[i] = glm::min(glm::vec3(rgb[0], rgb[1], rgb[2]), kBrightest);
    }
    return panorama;
}

} // namespace

glm::vec3 directionAt(glm::ivec2 pixel, glm::ivec2 size) {
    const glm::vec2 place = (glm::vec2(pixel) + 0.5f) / glm::vec2(size);
    const float around = (place.x - 0.5f) * glm::two_pi<float>();
    const float down = place.y * glm::pi<float>();
    return {std::sin(down) * std::sin(around), std::cos(down), -std::sin(down) * std::cos(around)};
}

glm::vec3 Panorama::at(const glm::vec3& way) const {
    const glm::vec2 place(std::atan2(way.x, -way.z) / glm::two_pi<float>() + 0.5f,
                          std::acos(std::clamp(way.y, -1.0f, 1.0f)) / glm::pi<float>());
    const glm::vec2 exact = place * glm::vec2(size) - 0.5f;
    const glm::ivec2 corner = glm::floor(exact);
    const glm::vec2 part = exact - glm::vec2(corner);

    const auto pixel = [&](int right, int down) {
        return pixels[std::clamp(corner.y + down, 0, size.y - 1) * size.x +
                      (corner.x + right + size.x) % size.x];
    };
    return glm::mix(glm::mix(pixel(0, 0), pixel(1, 0), part.x), glm::mix(pixel(0, 1), pixel(1, 1), part.x),
                    part.y);
}

Result<Sky> decodeSky(std::string_view bytes) {
    const bool isLowRange = measureImage(bytes).has_value() && !bytes.starts_with("#?");
    return (isLowRange ? decodeImage(bytes).map(panoramaOf) : decodeRadiance(bytes))
        .map([&](Panorama panorama) {
            Sky sky{panorama.size.x > kWidestBackdrop ? resized(std::move(panorama), kWidestBackdrop)
                                                      : std::move(panorama)};

            sky.isLowRange = isLowRange;

            std::vector<Panorama> levels{resized(sky.backdrop, kReflectionWidth)};
            while (levels.back().size.x > 8) {
                levels.push_back(resized(levels.back(), levels.back().size.x / 2));
            }

            sky.reflections = {levels.front()};
            for (int level = 1; level < kReflectionLevels; ++level) {
                sky.reflections.push_back(blurred(levels, kReflectionWidth >> level,
                                                  static_cast<float>(level) / (kReflectionLevels - 1)));
            }

            sky.irradiance = irradianceOf([&](const glm::vec3& way) { return levels[4].at(way); });
            return sky;
        });
}

Irradiance irradianceOf(const std::function<glm::vec3(const glm::vec3&)>& radiance) {
    // The first three bands of spherical harmonics, with their norms and the cosine lobe multiplied in.
    constexpr std::array kFactors{1.0f, 2.0f, 2.0f, 2.0f, 3.75f, 3.75f, 3.75f, 0.3125f, 0.9375f};
    constexpr glm::ivec2 kGrid(32, 16);

    Irradiance sums{};
    float total = 0;
    for (int cell = 0; cell < kGrid.x * kGrid.y; ++cell) {
        const glm::vec3 way = directionAt({cell % kGrid.x, cell / kGrid.x}, kGrid);
        const float area = std::sqrt(1 - way.y * way.y);
        const glm::vec4 light(radiance(way) * area, 0);
        const std::array terms{1.0f,
                               way.x,
                               way.y,
                               way.z,
                               way.x * way.y,
                               way.y * way.z,
                               way.z * way.x,
                               3 * way.y * way.y - 1,
                               way.x * way.x - way.z * way.z};

        for (std::size_t i = 0; i < sums.size(); ++i) {
            sums[i] += light * terms[i] * kFactors[i];
        }
        total += area;
    }

    for (glm::vec4& sum : sums) {
        sum /= total;
    }
    sums[0] -= sums[7];
    sums[7] *= 3;
    return sums;
}

} // namespace diorama
