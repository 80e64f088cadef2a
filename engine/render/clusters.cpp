#include "engine/render/clusters.h"

#include <glm/gtc/matrix_access.hpp>
#include <numeric>

namespace diorama {

void Clusters::build(const View& view, std::span<const PlacedLight> lamps) {
    const glm::mat4 toView = glm::inverse(view.pose);
    const auto centreOf = [&](const PlacedLight& lamp) {
        return glm::vec3(toView * glm::vec4(lamp.position, 1)) * glm::vec3(1, 1, -1);
    };

    Aabb reach;
    for (const PlacedLight& lamp : lamps) {
        reach.add({centreOf(lamp) - lamp.lightSource.range, centreOf(lamp) + lamp.lightSource.range});
    }
    if (!lamps.empty()) {
        nearest_ = view.isOrthographic() ? reach.min.z : std::max(reach.min.z, 0.0f);
        span_ = std::max(reach.max.z - nearest_, 1e-3f);
    }
    toDepth_ = (-glm::row(toView, 2) - glm::vec4(0, 0, 0, nearest_)) / span_;

    patches_.clear();
    for (std::size_t index = 0; index < lamps.size(); ++index) {
        addPatches(view, static_cast<std::uint16_t>(index), centreOf(lamps[index]),
                   lamps[index].lightSource.range);
    }

    // Each start is first the end of its list, and moves back as that is filled.
    starts_.assign(kCells + 1, 0);
    forEachCell([&](std::size_t cell, std::uint16_t /*lamp*/) { ++starts_[cell]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    lampIndices_.resize(starts_.back());
    forEachCell([&](std::size_t cell, std::uint16_t lamp) { lampIndices_[--starts_[cell]] = lamp; });
}

void Clusters::addPatches(const View& view, std::uint16_t lamp, const glm::vec3& centre, float range) {
    const auto depthOf = [&](int slice) {
        const float part = static_cast<float>(slice) / kCount.z;
        return nearest_ + span_ * part * part;
    };
    const auto onScreen = [&](const glm::vec2& across, float depth) {
        const glm::vec4 clip = view.projection * glm::vec4(across, -depth, 1);
        return (glm::vec2(clip) / std::max(clip.w, 1e-6f) + 1.0f) / 2.0f;
    };
    const auto cellAt = [](const glm::vec2& place) {
        return glm::ivec2(glm::clamp(place * glm::vec2(kCount), glm::vec2(0), glm::vec2(kCount - 1)));
    };

    for (int slice = 0; slice < kCount.z; ++slice) {
        const float front = std::max(depthOf(slice), centre.z - range);
        const float back = std::min(depthOf(slice + 1), centre.z + range);
        if (!(front <= back)) {
            continue;
        }

        // The sphere is widest in this slice where it is nearest to its centre.
        const float off = std::clamp(centre.z, front, back) - centre.z;
        const float radius = std::sqrt(std::max(range * range - off * off, 0.0f));
        const glm::vec2 low =
            glm::min(onScreen(glm::vec2(centre) - radius, front), onScreen(glm::vec2(centre) - radius, back));
        const glm::vec2 high =
            glm::max(onScreen(glm::vec2(centre) + radius, front), onScreen(glm::vec2(centre) + radius, back));
        if (low.x <= 1 && low.y <= 1 && high.x >= 0 && high.y >= 0) {
            patches_.push_back({lamp, slice, cellAt(low), cellAt(high)});
        }
    }
}

template <class Visit>
void Clusters::forEachCell(Visit visit) const {
    for (const Patch& patch : patches_) {
        for (int y = patch.first.y; y <= patch.last.y; ++y) {
            for (int x = patch.first.x; x <= patch.last.x; ++x) {
                visit(static_cast<std::size_t>(patch.slice * kCount.y + y) * kCount.x + x, patch.lamp);
            }
        }
    }
}

} // namespace diorama
