#include "engine/render/lights.h"

#include "engine/render/meshes.h"
#include "engine/spatial/transform.h"
#include "engine/world/exported_entity.h"

namespace diorama {

namespace {

void adviseOnLimits(std::span<const PlacedLight> lights, Diagnostics& out) {
    const auto count = [&](bool suns, bool onlyCasting) {
        return static_cast<std::size_t>(std::ranges::count_if(lights, [&](const PlacedLight& light) {
            return (light.lightSource.type == LightType::Directional) == suns &&
                   (light.lightSource.shadows || !onlyCasting);
        }));
    };
    const auto warnAbove = [&](std::size_t most, std::size_t live, const char* what,
                               const std::string& effect, const char* fix) {
        if (live > most) {
            out.push_back({.severity = Severity::Warning,
                           .message = fmt::format("{} {} are live, and {}", live, what, effect),
                           .fix = fix});
        }
    };

    warnAbove(kMostSuns, count(true, false), "directional lights",
              fmt::format("only the {} brightest shine", kMostSuns), "disable the others");
    warnAbove(1, count(true, true), "directional lights with shadows", "only the brightest casts any",
              "turn off 'shadows' on the others");
    warnAbove(kMostLamps, count(false, false), "point and spot lights",
              fmt::format("where more than {} reach into the view, the faintest fade out", kMostLamps),
              "deactivate the parts of the level that are far away");
    warnAbove(kMostCastingLamps, count(false, true), "point and spot lights with shadows",
              fmt::format("only the {} that are brightest at the camera cast any", kMostCastingLamps),
              "turn off 'shadows' on some, or deactivate the parts of the level that are far away");
}

} // namespace

void Lights::advise(Diagnostics& out) const {
    if (needsHeadlight(world_) && !world_.system<SpatialIndex>()->liveBounds().empty()) {
        out.push_back({.severity = Severity::Warning,
                       .message = "there is no live light, so one follows the camera",
                       .fix = "add an entity with the policy 'light'"});
    }

    audit(out);
}

void Lights::audit(Diagnostics& out) const {
    std::vector<PlacedLight> lights;
    listLiveLights(world_, lights);
    adviseOnLimits(lights, out);
}

void Lights::addToExport(Entity entity, ExportedEntity& out) {
    if (live_.contains(entity)) {
        const Light& light = *world_.get<Light>(entity);
        out.light = {.type = light.type,
                     .color = light.color.linear(),
                     .intensity = light.intensity,
                     .range = light.range,
                     .angle = light.angle,
                     .softness = light.softness};
    }
}

void listLiveLights(const World& world, std::vector<PlacedLight>& out) {
    const auto add = [&](const LightSource& lightSource, const glm::mat4& matrix, Entity entity, int index) {
        const glm::mat4 pose = poseOf(matrix);
        out.push_back({lightSource, pose[3], -pose[2], entity, index});
    };

    auto* placements = world.system<Placements>();
    if (const Lights* lights = world.system<Lights>()) {
        for (const Entity entity : lights->live().owners()) {
            add(*lights->live().find(entity), placements->worldMatrix(entity), entity, -1);
        }
    }

    const Meshes* meshes = world.system<Meshes>();
    if (meshes == nullptr) {
        return;
    }
    for (const Entity entity : meshes->withLights()) {
        const Model& model = *meshes->modelOf(entity);
        const ModelPose* modelPose = meshes->modelPoseOf(entity);
        int index = 0;
        for (const ModelLight& light : model.lights) {
            const glm::mat4& joint =
                modelPose != nullptr ? modelPose->joints[light.joint] : model.nodes[light.joint].placement;
            add(lightSourceOf(lightOf(light)), placements->worldMatrix(entity) * joint, entity, index++);
        }
    }
}

bool needsHeadlight(const World& world) {
    auto* lights = world.system<Lights>();
    const Meshes* meshes = world.system<Meshes>();
    return (lights == nullptr || (lights->live().size() == 0 && lights->probeSets().size() == 0)) &&
           (meshes == nullptr || meshes->withLights().empty());
}

} // namespace diorama
