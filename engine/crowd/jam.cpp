#include "engine/crowd/jam.h"

#include "engine/spatial/random.h"

namespace diorama {

namespace {

constexpr float kPatienceSeconds = 1;

/// It is stalled if it has come less than this part of the way that it could have.
constexpr float kLeastProgress = 0.2f;

} // namespace

void Jam::update(const glm::vec2& place, float speed, float seconds, std::uint32_t number) {
    isStalled_ = false;
    if (isEscaping()) {
        escapeLeft_ -= seconds;
        since_ = place;
        return;
    }

    waited_ += seconds;
    if (waited_ >= kPatienceSeconds) {
        isStalled_ = glm::distance(place, since_) < kLeastProgress * speed * waited_;
        since_ = place;
        waited_ = 0;

        Random random(number, ++stalls_);
        escapeSeconds_ = 0.3f + random.next();
        side_ = random.centred();
    }
}

glm::vec2 Jam::retreatFrom(const glm::vec2& step) const {
    return glm::vec2(-step.y, step.x) * side_ - step * (1 - std::abs(side_));
}

} // namespace diorama
