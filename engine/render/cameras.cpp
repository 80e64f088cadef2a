#include "engine/render/cameras.h"

#include "engine/spatial/spatial_index.h"
#include "engine/spatial/transform.h"

#include "engine/world/exported_entity.h"
#include <algorithm>

namespace diorama {

Cameras::Cameras(World& world)
    : world_(world), beginRender_(*world.schema().events.find("onBeginRender")),
      endRender_(*world.schema().events.find("onEndRender")), lenses_(world) {}

void Cameras::render() {
    listCameras(turns_);

    for (const Entity camera : turns_) {
        if (!lenses_.contains(camera)) {
            continue;
        }

        world_.emit(camera, beginRender_);
        if (canvas_ != nullptr) {
            drawCamera(camera, *canvas_);
        }
        world_.emit(camera, endRender_);
    }

    if (turns_.empty() && canvas_ != nullptr) {
        draw(*canvas_);
    }
}

void Cameras::draw(Canvas& canvas) {
    listCameras(order_);
    for (const Entity camera : order_) {
        drawCamera(camera, canvas);
    }

    if (order_.empty()) {
        canvas.draw(world_, overview(canvas.size()));
    }
}

void Cameras::drawCamera(Entity camera, Canvas& canvas) {
    // Only a game is drawn so. The editor looks through a camera at full quality.
    if (std::optional<View> view = viewOf(camera, canvas.size())) {
        const Camera& settings = lenses_.find(camera)->settings;
        view->renderScale = settings.renderScale;
        view->antialias = settings.antialias;
        canvas.draw(world_, *view);
    }
}

std::span<const View> Cameras::views(glm::ivec2 size) {
    listCameras(order_);

    views_.clear();
    for (const Entity camera : order_) {
        if (const std::optional<View> view = viewOf(camera, size)) {
            views_.push_back(*view);
        }
    }

    if (order_.empty() && size.x > 0 && size.y > 0) {
        views_.push_back(overview(size));
    }
    return views_;
}

void Cameras::listCameras(std::vector<Entity>& out) const {
    out.assign(lenses_.owners().begin(), lenses_.owners().end());

    // Ties go by id, so that the editor and the runtime agree however each built its World.
    std::ranges::sort(out, {}, [&](Entity camera) {
        return std::pair(lenses_.find(camera)->settings.priority, std::string_view(world_.id(camera)));
    });
}

std::optional<View> Cameras::viewOf(Entity camera, glm::ivec2 size) const {
    const Lens* lens = lenses_.find(camera);
    if (lens == nullptr) {
        return std::nullopt;
    }

    const glm::vec4& part = lens->settings.viewport;
    const glm::ivec2 corner = glm::round(glm::vec2(part.x, part.y) * glm::vec2(size));
    const glm::ivec2 extent =
        glm::ivec2(glm::round(glm::vec2(part.x + part.z, part.y + part.w) * glm::vec2(size))) - corner;
    if (extent.x <= 0 || extent.y <= 0) {
        return std::nullopt;
    }

    return View{poseOf(worldMatrixOf(world_, camera)),
                lens->projection(static_cast<float>(extent.x) / static_cast<float>(extent.y)),
                glm::ivec4(corner, extent), lens->settings.background};
}

void Cameras::advise(Diagnostics& out) const {
    if (lenses_.size() == 0) {
        out.push_back({.severity = Severity::Warning,
                       .message = "there is no live camera, so the whole scene is shown from above",
                       .fix = "add an entity with the policy 'camera'"});
    }
}

View Cameras::overview(glm::ivec2 size) const {
    Aabb bounds = world_.system<SpatialIndex>()->liveBounds();
    if (bounds.empty() || bounds.radius() == 0) {
        bounds = {glm::vec3(-1), glm::vec3(1)};
    }

    Lens lens{{.fov = 40}};
    const float aspect = static_cast<float>(size.x) / static_cast<float>(size.y);
    const float narrowest = std::atan(std::tan(glm::radians(lens.settings.fov / 2)) * std::min(aspect, 1.0f));
    const float distance = bounds.radius() / std::sin(narrowest);
    lens.settings.nearPlane = (distance - bounds.radius()) / 2;
    lens.settings.farPlane = (distance + bounds.radius()) * 2;

    glm::mat4 pose = Transform{.rotation = {-22, 35, 0}}.matrix();
    pose[3] = glm::vec4(bounds.centre(), 1) + pose[2] * distance;
    return {.pose = pose,
            .projection = lens.projection(aspect),
            .area = {0, 0, size},
            .leastShadowDistance = lens.settings.farPlane};
}

void Cameras::addToExport(Entity entity, ExportedEntity& out) {
    if (const Lens* lens = lenses_.find(entity)) {
        const Camera& camera = lens->settings;
        out.camera = {.size = camera.projection == Projection::Orthographic ? std::optional(camera.size)
                                                                            : std::nullopt,
                      .fov = camera.fov,
                      .nearPlane = camera.nearPlane,
                      .farPlane = camera.farPlane};
    }
}

} // namespace diorama
