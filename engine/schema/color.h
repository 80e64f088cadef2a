#pragma once

#include <glm/glm.hpp>

namespace diorama {

/// In sRGB, from 0 to 1.
struct Color {
    glm::vec4 rgba{1};

    static Color fromLinear(const glm::vec3& rgb) {
        const glm::vec3 curve = 1.055f * glm::pow(rgb, glm::vec3(1 / 2.4f)) - 0.055f;
        return {{glm::round(glm::mix(curve, rgb * 12.92f, glm::lessThanEqual(rgb, glm::vec3(0.0031308f))) *
                            1e4f) /
                     1e4f,
                 1}};
    }

    glm::vec4 linear() const {
        const glm::vec3 rgb(rgba);
        const glm::vec3 curve = glm::pow((rgb + 0.055f) / 1.055f, glm::vec3(2.4f));
        return {glm::mix(curve, rgb / 12.92f, glm::lessThanEqual(rgb, glm::vec3(0.04045f))), rgba.a};
    }

    bool operator==(const Color&) const = default;
};

} // namespace diorama
