#pragma once

#include <glm/glm.hpp>

namespace diorama {

/// In sRGB, from 0 to 1.
struct Color {
    glm::vec4 rgba{1};

    glm::vec4 linear() const {
        const glm::vec3 rgb(rgba);
        const glm::vec3 curve = glm::pow((rgb + 0.055f) / 1.055f, glm::vec3(2.4f));
        return {glm::mix(curve, rgb / 12.92f, glm::lessThanEqual(rgb, glm::vec3(0.04045f))), rgba.a};
    }

    bool operator==(const Color&) const = default;
};

} // namespace diorama
