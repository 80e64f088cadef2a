#include "engine/stream/demand.h"

#include "engine/render/components.h"

namespace diorama {

Demand::Demand(World& world)
    : world_(world), placements_(*world.system<Placements>()), stream_(world.schema().idOf<Stream>()),
      camera_(world.schema().idOf<Camera>()),
      relay_(world, camera_,
             {.added = [this](Entity camera) { cameras_.insert(camera); },
              .removed = [this](Entity camera) { cameras_.erase(camera); }}) {}

void Demand::update() {
    eyes_.clear();
    for (const Entity camera : cameras_) {
        // By the flags, since a scene that is about to begin is still held.
        Entity above = camera;
        while (above && world_.active(above)) {
            above = world_.parent(above);
        }
        if (!above && world_.enabled(camera, camera_)) {
            eyes_.emplace_back(placements_.worldMatrix(camera)[3]);
        }
    }
}

Demand::Need Demand::of(Entity instance) const {
    if (!world_.enabled(instance, stream_)) {
        return {Level::Load};
    }

    const auto& stream = *static_cast<const Stream*>(world_.data(instance, stream_));
    if (stream.when != Stream::When::Near) {
        return {stream.when == Stream::When::Always ? Level::Load : Level::None};
    }

    // Between two cameras of a cutscene, what is there stays.
    if (eyes_.empty()) {
        return {Level::Keep};
    }

    const glm::vec3 origin = placements_.worldMatrix(instance)[3];
    float distance = std::numeric_limits<float>::max();
    for (const glm::vec3& eye : eyes_) {
        distance = std::min(distance, glm::distance(eye, origin));
    }

    if (distance <= stream.distance) {
        return {distance < stream.distance / 2 ? Level::Urgent : Level::Load, distance};
    }
    return {distance <= stream.distance + stream.margin ? Level::Keep : Level::None, distance};
}

} // namespace diorama
