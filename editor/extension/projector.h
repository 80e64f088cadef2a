#pragma once

#include "engine/render/view.h"

namespace diorama {

/// Between the world and a picture's logical pixels, counted from the top left.
class Projector {
public:
    Projector(const View& view, glm::vec2 size) : view_(view), toClip_(view.viewProjection()), size_(size) {}

    const View& view() const { return view_; }
    glm::vec2 size() const { return size_; }

    /// Nothing for a point behind the eye.
    std::optional<glm::vec2> pixelOf(const glm::vec3& point) const {
        const glm::vec4 clip = toClip_ * glm::vec4(point, 1);
        const glm::vec2 pixel = (glm::vec2(clip.x, -clip.y) / clip.w + 1.0f) * size_ / 2.0f;
        return clip.w > 1e-6f && glm::length(pixel) < 1e6f ? std::optional(pixel) : std::nullopt;
    }

    /// As the depth buffer has it, but a few pixels nearer, so that what lies on a surface is in front of it.
    float depthOf(const glm::vec3& point) const {
        const glm::vec4 clip =
            toClip_ * glm::vec4(point + towardsEyeFrom(point) * pixelLengthAt(point) * 8.0f, 1);
        return clip.z / clip.w / 2 + 0.5f;
    }

    Ray rayAt(glm::vec2 pixel) const {
        return view_.rayThrough((pixel / size_ * 2.0f - 1.0f) * glm::vec2(1, -1));
    }

    /// How long a pixel is, in the world, at a point's depth.
    float pixelLengthAt(const glm::vec3& point) const {
        return 2 * (toClip_ * glm::vec4(point, 1)).w / (view_.projection[1][1] * size_.y);
    }

    /// Of length 1.
    glm::vec3 towardsEyeFrom(const glm::vec3& point) const {
        return view_.isOrthographic() ? glm::vec3(view_.pose[2]) : glm::normalize(view_.eye() - point);
    }

    /// Where a pixel's ray meets a plane. Nothing if it runs along the plane or away from it.
    std::optional<glm::vec3> onPlane(glm::vec2 pixel, const glm::vec3& point, const glm::vec3& normal) const {
        const Ray ray = rayAt(pixel);
        const glm::vec3 origin =
            view_.isOrthographic() ? ray.origin + ray.direction * glm::dot(point - ray.origin, ray.direction)
                                   : ray.origin;
        const float slope = glm::dot(ray.direction, normal);
        const float distance = glm::dot(point - origin, normal) / slope;

        const bool meets = std::abs(slope) > 0.005f && (distance > 0 || view_.isOrthographic());
        return meets ? std::optional(origin + ray.direction * distance) : std::nullopt;
    }

private:
    View view_;
    glm::mat4 toClip_;
    glm::vec2 size_;
};

} // namespace diorama
