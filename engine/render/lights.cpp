#include "engine/render/lights.h"

#include "engine/spatial/spatial_index.h"

#include <algorithm>

namespace diorama {
namespace {

/// Directional lights come first, then the others by how bright they are at the eye.
std::pair<bool, float> importance(const PlacedLight& light, const glm::vec3& eye) {
    const bool directional = light.emitter.type == LightType::Directional;
    const glm::vec3 away = light.position - eye;
    return {directional, glm::length(light.emitter.radiance) / (directional ? 1 : 1 + glm::dot(away, away))};
}

} // namespace

void Lights::advise(Diagnostics& out) const {
    if (emitters_.size() == 0 && !world_.system<SpatialIndex>()->liveBounds().empty()) {
        out.push_back({.severity = Severity::Warning,
                       .message = "there is no live light, so one follows the camera",
                       .fix = "add an entity with the policy 'light'"});
    }
}

void chooseLights(const World& world, const View& view, std::vector<PlacedLight>& out) {
    out.clear();

    const Lights* lights = world.system<Lights>();
    if (lights == nullptr || lights->live().size() == 0) {
        out.push_back({.direction = view.pose * glm::normalize(glm::vec4(0.4f, -0.5f, -1, 0))});
        return;
    }

    const Frustum frustum(view.viewProjection());
    auto& placements = *world.system<Placements>();
    for (std::size_t i = 0; i < lights->live().size(); ++i) {
        const Emitter& emitter = lights->live().records()[i];
        const glm::mat4 pose = poseOf(placements.worldMatrix(lights->live().owners()[i]));
        const glm::vec3 position = pose[3];

        if (emitter.type == LightType::Directional ||
            frustum.touches({position - emitter.range, position + emitter.range})) {
            out.push_back({emitter, position, -pose[2]});
        }
    }

    std::ranges::sort(out, std::greater(),
                      [&](const PlacedLight& light) { return importance(light, view.eye()); });
    out.resize(std::min(out.size(), kMostLights));
}

} // namespace diorama
