#include "engine/render/unpack.h"

#include "engine/render/components.h"
#include "engine/spatial/transform.h"

#include <glm/gtc/type_ptr.hpp>

namespace diorama {
namespace {

/// Without the noise in the last digits that taking a matrix apart leaves.
Value tidied(const glm::vec3& vector) {
    const float unit = std::pow(10.0f, std::ceil(std::log10(std::max(glm::length(vector), 1e-20f))) - 6);
    std::vector<Value> numbers;
    for (int lane = 0; lane < 3; ++lane) {
        const double steps = std::round(vector[lane] / unit);
        numbers.emplace_back(static_cast<float>(steps * std::pow(10.0, std::round(std::log10(unit)))) + 0.0f);
    }
    return Value::list(std::move(numbers));
}

void addTransform(const glm::mat4& matrix, SceneEntity& entity) {
    const Transform transform = Transform::fromMatrix(matrix);
    for (const auto& [name, member] : {std::pair("position", &Transform::position),
                                       {"rotation", &Transform::rotation},
                                       {"scale", &Transform::scale}}) {
        if (glm::distance(transform.*member, Transform().*member) > 1e-6f) {
            entity.set(fieldPath("transform", name), tidied(transform.*member));
        }
    }
}

void addLight(const Light& light, SceneEntity& entity) {
    const auto set = [&](const char* field, const Value& value) {
        entity.set(fieldPath("light", field), value);
    };
    entity.policies.add("light");
    set("type", std::array{"directional", "point", "spot"}.at(static_cast<std::size_t>(light.type)));
    set("color", Value::numbers({glm::value_ptr(light.color.rgba), 3}));
    set("intensity", light.intensity);

    if (light.type != LightType::Directional) {
        set("range", light.range);
    }
    if (light.type == LightType::Spot) {
        set("angle", light.angle);
        set("softness", light.softness);
    }
}

void addCamera(const ModelCamera& camera, SceneEntity& entity) {
    const auto set = [&](const char* field, const Value& value) {
        entity.set(fieldPath("camera", field), value);
    };
    entity.policies.add("camera");
    if (camera.size) {
        set("projection", "orthographic");
        set("size", *camera.size);
    } else {
        set("fov", camera.fov);
    }
    set("near", camera.nearPlane);
    set("far", camera.farPlane);
}

} // namespace

std::vector<PlacedEntity> entitiesOf(const Model& model, const std::string& source, const std::string& parent,
                                     const std::function<std::string(std::size_t joint)>& idFor) {
    std::vector<PlacedEntity> entities;
    for (std::size_t joint = 0; joint < model.nodes.size() && model.nodes[joint].isInScene; ++joint) {
        const ModelNode& node = model.nodes[joint];
        const std::string& name = model.skeleton.names[joint];
        const std::int32_t above = model.skeleton.parents[joint];

        SceneEntity entity{idFor(joint), name.empty() ? "Node " + node.key : name};
        addTransform(node.local, entity);
        if (node.piece) {
            entity.policies.add("render");
            entity.set(fieldPath("mesh", "source"), source);
            entity.set(fieldPath("mesh", "node"), node.key);
        }
        entities.push_back({std::move(entity), above < 0 ? parent : entities[above].entity.id});
    }

    for (const ModelLight& light : model.lights) {
        addLight(lightOf(light), entities[light.joint].entity);
    }

    // Each camera covers the whole picture, so only the first is left on.
    for (const ModelCamera& camera : model.cameras) {
        addCamera(camera, entities[camera.joint].entity);
        if (&camera != &model.cameras.front()) {
            entities[camera.joint].entity.set(fieldPath("camera", kEnabledKey), false);
        }
    }

    for (auto& [entity, above] : entities) {
        if (entity.policies.empty()) {
            entity.policies = {"spatial"};
        }
    }
    return entities;
}

} // namespace diorama
