#pragma once

#include "assets/result.h"

#include <glm/glm.hpp>

#include <array>
#include <functional>
#include <vector>

namespace diorama {

/// Linear light from every direction, top row first. Its middle lies along -Z.
struct Panorama {
    glm::ivec2 size{0};
    std::vector<glm::vec3> pixels;

    /// `way` has length 1.
    glm::vec3 at(const glm::vec3& way) const;
};

/// The way in which a pixel of a panorama of that size looks.
glm::vec3 directionAt(glm::ivec2 pixel, glm::ivec2 size);

/// The light on a matt surface, as the factors of 1, x, y, z, xy, yz, zx, y² and x²-z² of its normal.
using Irradiance = std::array<glm::vec4, 9>;

/// A picture of the surroundings, prepared for lighting.
struct Sky {
    Panorama backdrop;

    /// What surfaces from polished to fully rough reflect, in even steps. Each is half as wide as the last.
    std::vector<Panorama> reflections;
    Irradiance irradiance{};

    /// Its colours are those of a screen already, so they are not tone mapped again.
    bool isLowRange = false;
};

/// Reads a Radiance .hdr file, or what `decodeImage` takes, in the equirectangular projection.
Result<Sky> decodeSky(std::string_view bytes);

/// Of a sky that shines with `radiance` from each direction.
Irradiance irradianceOf(const std::function<glm::vec3(const glm::vec3&)>& radiance);

} // namespace diorama
