#include "engine/render/meshes.h"

#include <glm/gtc/type_ptr.hpp>

namespace diorama {
namespace {

constexpr float kMiss = std::numeric_limits<float>::infinity();

float distanceTo(const Geometry& geometry, const Ray& ray) {
    const auto corner = [&](std::size_t i) { return geometry.vertices[geometry.indices[i]].position; };

    float nearest = kMiss;
    for (std::size_t i = 0; geometry.topology == Topology::Triangles && i < geometry.indices.size(); i += 3) {
        nearest = std::min(nearest, ray.distanceTo(corner(i), corner(i + 1), corner(i + 2)).value_or(kMiss));
    }
    return nearest;
}

} // namespace

Meshes::Meshes(World& world)
    : world_(world), index_(*world.system<SpatialIndex>()), model_(world.schema().idOf<LoadedModel>()),
      bounds_(world.schema().idOf<Bounds>()), material_(world.schema().idOf<Material>()),
      surface_(world.schema().idOf<Surface>()) {
    world.observe(world.schema().idOf<Mesh>(), livenessRelay_);
    world.observe(bounds_, boundsRelay_);
}

void Meshes::BoundsRelay::onAdded(Entity entity) {
    meshes.index_.insert(entity, static_cast<const Bounds*>(meshes.world_.data(entity, meshes.bounds_))->box);
}

const Model* Meshes::modelOf(Entity entity) const {
    const auto* loaded = static_cast<const LoadedModel*>(world_.data(entity, model_));
    return loaded != nullptr ? loaded->model.get() : nullptr;
}

const Surface* Meshes::surfaceOf(Entity entity) const {
    return world_.enabled(entity, material_) ? static_cast<const Surface*>(world_.data(entity, surface_))
                                             : nullptr;
}

std::optional<SpatialIndex::Hit> Meshes::pick(const Ray& ray) const {
    SpatialIndex::Hit best{{}, kMiss};

    for (const auto& [entity, boxDistance] : index_.raycast(ray)) {
        if (boxDistance > best.distance) {
            break;
        }

        const glm::mat4 matrix = worldMatrixOf(world_, entity);
        for (const Part& part : modelOf(entity)->parts) {
            const float distance =
                distanceTo(*part.geometry, ray.transformed(glm::inverse(matrix * part.placement)));
            if (distance < best.distance) {
                best = {entity, distance};
            }
        }
    }
    return best.entity ? std::optional(best) : std::nullopt;
}

void Meshes::report(Entity entity, std::vector<Member>& out) {
    const Model* model = modelOf(entity);
    const Aabb box = model != nullptr ? tightBounds(*model, worldMatrixOf(world_, entity)) : Aabb();
    if (!box.empty()) {
        out.push_back({"bounds", Value::object({{"min", Value::numbers({glm::value_ptr(box.min), 3})},
                                                {"max", Value::numbers({glm::value_ptr(box.max), 3})}})});
    }
}

} // namespace diorama
