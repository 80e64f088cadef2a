#pragma once

#include "assets/aabb.h"

namespace diorama {

/// How coarsely a picture shows the things in it. By default it shows every detail.
class Resolution {
public:
    explicit Resolution(const glm::vec3& eye = glm::vec3(0)) : eye_(eye) {}

    /// For an eye at `pose`, and a picture that is so many pixels high.
    Resolution(const glm::mat4& pose, const glm::mat4& projection, int height)
        : eye_(pose[3]), forward_(-pose[2]) {
        const float span = height > 0 ? 2 / (projection[1][1] * static_cast<float>(height)) : 0;
        if (projection[3][3] != 0) {
            fixedSpan_ = span;
        } else {
            spanPerMetre_ = span;
        }
    }

    const glm::vec3& eye() const { return eye_; }

    /// Whether a thing of that size, anywhere within the box, is smaller than a pixel.
    bool isBelowPixel(float size, const Aabb& within) const {
        const float depth =
            glm::dot(forward_, within.centre() - eye_) - glm::dot(glm::abs(forward_), within.size()) / 2;
        return size < fixedSpan_ + spanPerMetre_ * depth;
    }

    /// The metres that a pixel spans where the box is nearest. It stays the same while the eye only turns.
    float pixelSpanAt(const Aabb& box) const {
        return fixedSpan_ + spanPerMetre_ * glm::distance(glm::clamp(eye_, box.min, box.max), eye_);
    }

private:
    glm::vec3 eye_;
    glm::vec3 forward_{0};

    /// The first is for an orthographic view, and the second for one with perspective.
    float fixedSpan_ = 0;
    float spanPerMetre_ = 0;
};

} // namespace diorama
