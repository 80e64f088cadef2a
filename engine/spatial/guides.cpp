#include "engine/spatial/guides.h"

#include <glm/gtc/constants.hpp>

namespace diorama {

void addArcGuides(const glm::vec3& centre, const glm::vec3& right, const glm::vec3& up, float turns,
                  const Color& color, std::vector<Guide>& out) {
    constexpr int kStepsPerTurn = 32;
    const auto at = [&](int step) {
        const float angle = glm::two_pi<float>() * static_cast<float>(step) / kStepsPerTurn;
        return centre + right * std::cos(angle) + up * std::sin(angle);
    };

    for (int step = 0; step < std::lround(turns * kStepsPerTurn); ++step) {
        out.push_back({at(step), at(step + 1), color});
    }
}

void addBoxGuides(const glm::vec3& centre, const glm::mat3& halves, const Color& color,
                  std::vector<Guide>& out) {
    for (int axis = 0; axis < 3; ++axis) {
        for (const glm::vec2 side : {glm::vec2(-1, -1), {-1, 1}, {1, -1}, {1, 1}}) {
            const glm::vec3 middle =
                centre + halves[(axis + 1) % 3] * side.x + halves[(axis + 2) % 3] * side.y;
            out.push_back({middle - halves[axis], middle + halves[axis], color});
        }
    }
}

} // namespace diorama
