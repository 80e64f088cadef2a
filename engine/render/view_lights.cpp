#include "engine/render/view_lights.h"

namespace diorama {

namespace {

/// A light is at full strength once it matters this many times as much as the first that is left out.
constexpr float kFadeRatio = 1.3f;

float importanceOf(const PlacedLight& light, const glm::vec3& eye) {
    const glm::vec3 away =
        light.lightSource.type == LightType::Directional ? glm::vec3(0) : light.position - eye;
    return glm::length(light.lightSource.radiance) / (1 + glm::dot(away, away));
}

void sortByImportance(std::span<PlacedLight> lights, const glm::vec3& eye) {
    // Ties go by place, so that the order does not depend on when the lights became live.
    std::ranges::sort(lights, std::greater(), [&](const PlacedLight& light) {
        return std::tuple(importanceOf(light, eye), light.position.x, light.position.y, light.position.z);
    });
}

/// Calls `fade` with each light and how much of it is left, which is 0 for all but the `most` that matter
/// most.
template <class Fade>
void fadeBeyond(std::span<PlacedLight> lights, std::size_t most, const glm::vec3& eye, Fade fade) {
    float cut = 0;
    if (lights.size() > most) {
        sortByImportance(lights, eye);
        cut = importanceOf(lights[most], eye);
    }

    for (std::size_t rank = 0; rank < lights.size(); ++rank) {
        const float left =
            cut > 0 ? glm::smoothstep(cut, cut * kFadeRatio, importanceOf(lights[rank], eye)) : 1;
        fade(lights[rank], rank < most ? left : 0);
    }
}

} // namespace

void ViewLights::choose(const World& world, const View& view) {
    live.clear();
    suns.clear();
    lamps.clear();

    listLiveLights(world, live);
    for (const PlacedLight& light : live) {
        if (light.lightSource.type == LightType::Directional) {
            suns.push_back(light);
        } else {
            lamps.push_back(light);
        }
    }

    followsEye = needsHeadlight(world);
    if (followsEye) {
        suns.push_back({.direction = view.pose * glm::normalize(glm::vec4(0.4f, -0.5f, -1, 0))});
    }

    const auto casts = [](const PlacedLight& light) { return light.lightSource.shadows; };
    sortByImportance(suns, view.eye());
    suns.resize(std::min(suns.size(), kMostSuns));
    const auto castingSun = std::ranges::find_if(suns, casts);
    firstSunCasts = castingSun != suns.end();
    if (firstSunCasts) {
        std::iter_swap(suns.begin(), castingSun);
    }

    // Shadows are shared out before culling, so that they do not change as the eye turns.
    const std::span casting(lamps.begin(), std::ranges::partition(lamps, casts).begin());
    hasLamps = !lamps.empty();
    hasCastingLamps = !casting.empty();
    fadeBeyond(casting, kMostCastingLamps, view.eye(),
               [](PlacedLight& lamp, float left) { lamp.shadowStrength = left; });

    const Frustum frustum(view.viewProjection());
    std::erase_if(lamps, [&](const PlacedLight& lamp) { return !frustum.touches(lamp.reach()); });
    fadeBeyond(lamps, kMostLamps, view.eye(),
               [](PlacedLight& lamp, float left) { lamp.lightSource.radiance *= left; });
    std::erase_if(lamps, [](const PlacedLight& lamp) { return lamp.lightSource.radiance == glm::vec3(0); });
}

} // namespace diorama
