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

} // namespace diorama
