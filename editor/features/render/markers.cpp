#include "assets/surface_function.h"
#include "editor/features/render/render_feature.h"
#include "engine/render/cameras.h"
#include "engine/render/lights.h"
#include "engine/render/materials.h"
#include "engine/render/meshes.h"
#include "engine/spatial/placements.h"

namespace diorama {
namespace {

constexpr QColor kLightColor{0xf0, 0xc3, 0x5a};
constexpr QColor kCameraColor{0xc7, 0x9b, 0xf2};

void drawCameraIcon(Sketch& sketch, glm::vec2 at) {
    sketch.fill({at + glm::vec2(-8, -5), at + glm::vec2(2, -5), at + glm::vec2(2, 5), at + glm::vec2(-8, 5)},
                kCameraColor);
    sketch.fill({at + glm::vec2(1, 0), at + glm::vec2(8, -5), at + glm::vec2(8, 5)}, kCameraColor);
}

void drawBulbIcon(Sketch& sketch, glm::vec2 at) {
    sketch.fill(Sketch::circle(at - glm::vec2(0, 2.5f), 5.5f), kLightColor);
    sketch.fill({at + glm::vec2(-2.5f, 4.5f), at + glm::vec2(2.5f, 4.5f), at + glm::vec2(2, 8),
                 at + glm::vec2(-2, 8)},
                kLightColor);
}

void drawSpotIcon(Sketch& sketch, glm::vec2 at) {
    sketch.fill({at + glm::vec2(-2.5f, -8), at + glm::vec2(2.5f, -8), at + glm::vec2(5.5f, 0),
                 at + glm::vec2(-5.5f, 0)},
                kLightColor);
    for (const float side : {-1.0f, 0.0f, 1.0f}) {
        sketch.line({at + glm::vec2(side * 4 - 0.5f, 2.5f), at + glm::vec2(side * 6 - 0.5f, 7.5f)},
                    kLightColor);
    }
}

void drawSunIcon(Sketch& sketch, glm::vec2 at) {
    sketch.fill(Sketch::circle(at, 3.5f), kLightColor);
    const Sketch::Points rays = Sketch::circle({0, 0}, 1);
    for (std::size_t i = 0; i < rays.size(); i += 2) {
        sketch.line({at + rays[i] * 6.0f - 0.5f, at + rays[i] * 9.0f - 0.5f}, kLightColor);
    }
}

void drawLightRange(Sketch& sketch, const Projector& projector, const Light& light, const glm::mat4& pose) {
    const glm::vec3 origin = pose[3];
    const glm::mat3 axes(pose);

    if (light.type == LightType::Point) {
        for (int axis = 0; axis < 3; ++axis) {
            sketch.line(projector,
                        ringOf(origin, axes[axis] * light.range, axes[(axis + 1) % 3] * light.range),
                        kLightColor);
        }
        return;
    }

    // A cone for a spot, and a bundle of parallel rays for a sun.
    const bool isSpot = light.type == LightType::Spot;
    const float half = glm::radians(light.angle) / 2;
    const float radius = isSpot ? light.range * std::sin(half) : projector.pixelLengthAt(origin) * 22;
    const glm::vec3 along = -axes[2] * (isSpot ? light.range * std::cos(half) : radius * 6);

    const std::vector<glm::vec3> ring =
        ringOf(isSpot ? origin + along : origin, axes[0] * radius, axes[1] * radius);
    sketch.line(projector, ring, kLightColor);
    for (std::size_t i = 1; i < ring.size(); i += ring.size() / 8) {
        sketch.line(projector, std::array{ring[i], isSpot ? origin : ring[i] + along}, kLightColor);
    }
}

void drawCameraRange(Sketch& sketch, const Projector& projector, const Camera& camera,
                     const glm::mat4& pose) {
    const float depth = std::min(camera.farPlane, projector.pixelLengthAt(pose[3]) * 160);
    const bool isFlat = camera.projection == Projection::Orthographic;
    const glm::vec2 half =
        glm::vec2(16.0f / 9, 1) * (isFlat ? camera.size / 2 : depth * std::tan(glm::radians(camera.fov) / 2));

    std::vector<glm::vec3> corners;
    for (const glm::vec2 corner : {glm::vec2(-1, -1), {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}) {
        corners.emplace_back(pose * glm::vec4(corner * half, -depth, 1));
        sketch.line(projector,
                    std::array{glm::vec3(pose * glm::vec4(isFlat ? corner * half : glm::vec2(0), 0, 1)),
                               corners.back()},
                    kCameraColor);
    }
    sketch.line(projector, corners, kCameraColor);
}

template <LightType Type>
std::vector<Entity> liveLights(const World& world) {
    std::vector<Entity> found;
    if (const auto* lights = world.system<Lights>()) {
        std::ranges::copy_if(lights->live().owners(), std::back_inserter(found),
                             [&](Entity entity) { return lights->live().find(entity)->type == Type; });
    }
    return found;
}

QString lightIconOf(const World& world, Entity entity) {
    const auto* light = world.get<Mesh>(entity) == nullptr ? world.get<Light>(entity) : nullptr;
    return light != nullptr ? std::array{"light-directional", "light-point", "light-spot"}.at(
                                  static_cast<std::size_t>(light->type))
                            : "";
}

std::vector<Entity> liveCameras(const World& world) {
    const auto* cameras = world.system<Cameras>();
    return cameras != nullptr ? std::vector(cameras->liveCameras().begin(), cameras->liveCameras().end())
                              : std::vector<Entity>();
}

template <class Component, auto Draw>
void drawRangeOf(Sketch& sketch, const Projector& projector, const World& world, Entity entity) {
    if (const auto* component = world.get<Component>(entity)) {
        Draw(sketch, projector, *component, poseOf(worldMatrixOf(world, entity)));
    }
}

void addRangeHandle(const World& world, Entity entity, std::vector<PointHandle>& out) {
    const auto* light = world.get<Light>(entity);
    if (light == nullptr || light->type == LightType::Directional) {
        return;
    }

    const glm::mat4 pose = poseOf(worldMatrixOf(world, entity));

    // On a side where the gizmo has no arrow.
    const glm::vec3 direction = light->type == LightType::Spot ? -pose[2] : -pose[0];
    const auto moveBy = [id = world.id(entity), range = light->range](float metres) {
        const float wanted = std::max(std::round((range + metres) * 100) / 100, 0.01f);
        return Edits{SetValue{id, fieldPath("light", "range"), wanted}};
    };
    out.push_back(
        {glm::vec3(pose[3]) + direction * light->range, direction, QObject::tr("Set Range"), moveBy});
}

bool previewShaders(const EntitySource& source, double seconds) {
    const World& world = source.world();
    const Entity entity = world.find(source.current());
    const Meshes* meshes = world.system<Meshes>();
    const Surface* surface = meshes != nullptr && entity ? meshes->surfaceOf(entity) : nullptr;

    const bool isAnimated =
        surface != nullptr && std::ranges::any_of(meshes->modelOf(entity)->parts, [&](const Part& part) {
            const auto& function = surface->baseFor(part.materialIn(meshes->variantOf(entity)))->function;
            return function && function->code.find("time") != std::string::npos;
        });
    if (isAnimated) {
        world.system<Materials>()->preview(seconds);
    }
    return isAnimated;
}

} // namespace

void addRenderMarkers(EditorFeature& feature) {
    feature.markers.push_back(
        {liveLights<LightType::Directional>, drawSunIcon, drawRangeOf<Light, drawLightRange>});
    feature.markers.push_back({liveLights<LightType::Point>, drawBulbIcon});
    feature.markers.push_back({liveLights<LightType::Spot>, drawSpotIcon});
    feature.icons.emplace_back(lightIconOf);
    feature.markers.push_back({liveCameras, drawCameraIcon, drawRangeOf<Camera, drawCameraRange>});
    feature.handles.emplace_back(addRangeHandle);
    feature.previews.emplace_back(previewShaders);
}

} // namespace diorama
