#include "engine/render/lights.h"

#include "engine/render/meshes.h"
#include "engine/world/exported_entity.h"

namespace diorama {
namespace {

/// Keeps those that are brightest at the eye. Of them, up to `mostCasting` that ask for shadows go to the
/// front.
std::size_t keepBrightest(std::vector<PlacedLight>& lights, const glm::vec3& eye, std::size_t most,
                          std::size_t mostCasting) {
    // Ties go by place, so that the choice does not depend on the order in which the lights became live.
    std::ranges::sort(lights, std::greater(), [&](const PlacedLight& light) {
        const glm::vec3 away =
            light.lightSource.type == LightType::Directional ? glm::vec3(0) : light.position - eye;
        return std::tuple(glm::length(light.lightSource.radiance) / (1 + glm::dot(away, away)),
                          light.position.x, light.position.y, light.position.z);
    });
    lights.resize(std::min(lights.size(), most));

    std::size_t casting = 0;
    for (PlacedLight& light : lights) {
        if (light.lightSource.shadows && light.lightSource.type != LightType::Point &&
            casting < mostCasting) {
            std::swap(light, lights[casting++]);
        }
    }
    return casting;
}

bool hasLiveLight(const World& world) {
    const Lights* lights = world.system<Lights>();
    const Meshes* meshes = world.system<Meshes>();
    return (lights != nullptr && lights->live().size() > 0) ||
           (meshes != nullptr && !meshes->withLights().empty());
}

} // namespace

void Lights::advise(Diagnostics& out) const {
    if (!hasLiveLight(world_) && !world_.system<SpatialIndex>()->liveBounds().empty()) {
        out.push_back({.severity = Severity::Warning,
                       .message = "there is no live light, so one follows the camera",
                       .fix = "add an entity with the policy 'light'"});
    }
}

void Lights::addToExport(Entity entity, ExportedEntity& out) {
    if (emitters_.contains(entity)) {
        const Light& light = *world_.get<Light>(entity);
        out.light = {.type = light.type,
                     .color = light.color.linear(),
                     .intensity = light.intensity,
                     .range = light.range,
                     .angle = light.angle,
                     .softness = light.softness};
    }
}

void ViewLights::choose(const World& world, const View& view) {
    suns.clear();
    lamps.clear();

    const Frustum frustum(view.viewProjection());
    const auto add = [&](const LightSource& lightSource, const glm::mat4& matrix) {
        const glm::mat4 pose = poseOf(matrix);
        const PlacedLight light{lightSource, pose[3], -pose[2]};
        if (lightSource.type == LightType::Directional) {
            suns.push_back(light);
        } else if (frustum.touches(
                       {light.position - lightSource.range, light.position + lightSource.range})) {
            lamps.push_back(light);
        }
    };

    auto* placements = world.system<Placements>();
    if (const Lights* lights = world.system<Lights>()) {
        for (const Entity entity : lights->live().owners()) {
            add(*lights->live().find(entity), placements->worldMatrix(entity));
        }
    }

    const Meshes* meshes = world.system<Meshes>();
    if (meshes != nullptr) {
        for (const Entity entity : meshes->withLights()) {
            const Model& model = *meshes->modelOf(entity);
            const ModelPose* modelPose = meshes->modelPoseOf(entity);
            for (const ModelLight& light : model.lights) {
                add(lightSourceOf(lightOf(light)),
                    placements->worldMatrix(entity) * (modelPose != nullptr
                                                           ? modelPose->joints[light.joint]
                                                           : model.nodes[light.joint].placement));
            }
        }
    }

    followsEye = !hasLiveLight(world);
    if (followsEye) {
        suns.push_back({.direction = view.pose * glm::normalize(glm::vec4(0.4f, -0.5f, -1, 0))});
    }

    firstSunCasts = keepBrightest(suns, view.eye(), kMostSuns, 1) > 0;
    castingSpots = keepBrightest(lamps, view.eye(), kMostLamps, kMostCastingSpots);
}

} // namespace diorama
