#include "engine/render/meshes.h"

#include "engine/world/exported_entity.h"
#include <glm/gtc/type_ptr.hpp>

namespace diorama {
namespace {

constexpr float kMiss = std::numeric_limits<float>::infinity();

/// Improves `best` by the triangles of one part.
void meet(const Ray& ray, Entity entity, const Part& part, int variant, std::span<const Vertex> vertices,
          const glm::mat4& matrix, Meshes::Hit& best) {
    const Geometry& geometry = *part.geometry;
    if (geometry.topology != Topology::Triangles) {
        return;
    }

    // Moving the ray is cheaper than moving every corner, but a flattened entity has no space to move it
    // into.
    const bool isFlat = glm::determinant(matrix) == 0;
    const Ray tested = isFlat ? ray : ray.transformed(glm::inverse(matrix));

    const auto own = [&](std::size_t i) { return vertices[geometry.indices[i]].position; };
    const auto placed = [&](std::size_t i) { return glm::vec3(matrix * glm::vec4(own(i), 1)); };

    for (std::size_t i = 0; i < geometry.indices.size(); i += 3) {
        const std::optional<float> distance = isFlat
                                                  ? tested.distanceTo(placed(i), placed(i + 1), placed(i + 2))
                                                  : tested.distanceTo(own(i), own(i + 1), own(i + 2));
        if (distance && *distance < best.distance) {
            const glm::vec3 normal = glm::cross(placed(i + 1) - placed(i), placed(i + 2) - placed(i));
            best = {entity, *distance,
                    glm::length(normal) > 0
                        ? glm::normalize(glm::dot(normal, ray.direction) < 0 ? normal : -normal)
                        : glm::vec3(0, 1, 0),
                    (glm::dot(normal, ray.direction) > 0) != (glm::determinant(matrix) < 0),
                    slotAt(part, variant, i)};
        }
    }
}

void meetLarge(const Ray& ray, Entity entity, const LargeModel& large, const glm::mat4& matrix,
               Meshes::Hit& best) {
    const Ray local = ray.transformed(glm::inverse(matrix));
    large.forEachTriangle(
        [&](const Aabb& box) {
            return local.distanceTo(box.grown(glm::vec3(1e-3f))).value_or(kMiss) < best.distance;
        },
        [&](const Triangle& own) {
            if (const float distance = local.distanceTo(own[0], own[1], own[2]).value_or(kMiss);
                distance < best.distance) {
                const Triangle placed = movedBy(own, matrix, glm::determinant(matrix) < 0);
                const glm::vec3 normal =
                    glm::normalize(glm::cross(placed[1] - placed[0], placed[2] - placed[0]));
                const bool isFromBehind = glm::dot(normal, ray.direction) > 0;
                best = {entity, distance, isFromBehind ? -normal : normal, isFromBehind};
            }
        });
}

} // namespace

Meshes::Meshes(World& world)
    : world_(world), index_(*world.system<SpatialIndex>()), mesh_(world.schema().idOf<Mesh>()),
      model_(world.schema().idOf<LoadedModel>()), bounds_(world.schema().idOf<Bounds>()),
      material_(world.schema().idOf<Material>()), surface_(world.schema().idOf<Surface>()), problems_(world),
      meshRelay_(world, mesh_,
                 {.added = [this](Entity entity) { showPlaceholder(entity); },
                  .removed = [this](Entity entity) { index_.remove(entity); }}),
      boundsRelay_(world, bounds_,
                   {.added = [this](Entity entity) { takeBounds(entity); },
                    .removed = [this](Entity entity) { dropBounds(entity); }}) {
    drawWhileLive(mesh_);
}

void Meshes::drawWhileLive(ComponentId component) {
    index_.followLiveness(component);
}

void Meshes::takeBounds(Entity entity) {
    index_.insert(entity, static_cast<const Bounds*>(world_.data(entity, bounds_))->box);

    if (const auto* mesh = static_cast<const Mesh*>(world_.data(entity, mesh_));
        mesh != nullptr && mesh->lights && !loadedModelOf(entity)->lights.empty()) {
        withLights_.put(entity, {});
    }
}

void Meshes::dropBounds(Entity entity) {
    withLights_.remove(entity);
    index_.remove(entity);
    if (!world_.services().plays && world_.data(entity, mesh_) != nullptr) {
        index_.insert(entity, broken_.bounds);
    }
}

std::vector<Entity> Meshes::withLights() const {
    std::vector<Entity> live;
    std::ranges::copy_if(withLights_.owners(), std::back_inserter(live),
                         [&](Entity entity) { return world_.live(entity, mesh_); });
    return live;
}

void Meshes::showPlaceholder(Entity entity) {
    if (!world_.services().plays && loadedModelOf(entity) == nullptr) {
        index_.insert(entity, broken_.bounds);
    }
}

void Meshes::setModelPose(Entity entity, const ModelPose* modelPose) {
    if (modelPose != nullptr) {
        modelPoses_.put(entity, modelPose);
    } else {
        modelPoses_.remove(entity);
    }
    if (const Model* model = loadedModelOf(entity)) {
        index_.insert(entity, modelPose != nullptr ? looseBounds(*model, *modelPose) : model->bounds);
    }
}

const Model* Meshes::modelOf(Entity entity) const {
    const Model* model = loadedModelOf(entity);
    if (model != nullptr || world_.services().plays || world_.data(entity, mesh_) == nullptr) {
        return model;
    }
    return world_.stateOf(entity, *world_.schema().transforms.find("load_model")) == InitState::Failed
               ? &broken_
               : &loading_;
}

const Model* Meshes::loadedModelOf(Entity entity) const {
    const auto* loaded = static_cast<const LoadedModel*>(world_.data(entity, model_));
    return loaded != nullptr ? loaded->shown().get() : nullptr;
}

const LargeModel* Meshes::largeModelOf(Entity entity) const {
    const auto* loaded = static_cast<const LoadedModel*>(world_.data(entity, model_));
    return loaded != nullptr ? loaded->large.get() : nullptr;
}

int Meshes::variantOf(Entity entity) const {
    const auto* loaded = static_cast<const LoadedModel*>(world_.data(entity, model_));
    return loaded != nullptr ? loaded->variant : -1;
}

const Surface* Meshes::surfaceOf(Entity entity) const {
    return world_.enabled(entity, material_) && loadedModelOf(entity) != nullptr
               ? static_cast<const Surface*>(world_.data(entity, surface_))
               : nullptr;
}

std::optional<Meshes::Hit> Meshes::pick(const Ray& ray, const EntityFilter& ignores) const {
    Hit best{{}, kMiss};

    for (const auto& [entity, boxDistance] : index_.raycast(ray)) {
        if (boxDistance > best.distance) {
            break;
        }
        const Model* model = modelOf(entity);
        if (model == nullptr || (ignores && ignores(entity))) {
            continue;
        }

        const glm::mat4 matrix = worldMatrixOf(world_, entity);
        if (const LargeModel* large = largeModelOf(entity)) {
            meetLarge(ray, entity, *large, matrix, best);
        }

        auto part = model->parts.begin();
        forEachPart(*model, modelPoseOf(entity),
                    [&, owner = entity](const Geometry& /*geometry*/, std::span<const Vertex> vertices,
                                        const glm::mat4& placement) {
                        meet(ray, owner, *part++, variantOf(owner), vertices, matrix * placement, best);
                    });
    }
    return best.entity ? std::optional(best) : std::nullopt;
}

void Meshes::report(Entity entity, std::vector<Member>& out) {
    const Model* model = loadedModelOf(entity);
    Aabb box =
        model != nullptr ? tightBounds(*model, worldMatrixOf(world_, entity), modelPoseOf(entity)) : Aabb();
    if (const LargeModel* large = largeModelOf(entity)) {
        box = large->bounds().transformed(worldMatrixOf(world_, entity));
    }
    if (!box.empty()) {
        out.push_back({"bounds", Value::object({{"min", Value::numbers({glm::value_ptr(box.min), 3})},
                                                {"max", Value::numbers({glm::value_ptr(box.max), 3})}})});
    }
}

void Meshes::addToExport(Entity entity, ExportedEntity& out) {
    out.model = index_.isLive(entity) ? loadedModelOf(entity) : nullptr;
    if (out.model == nullptr) {
        return;
    }

    if (const LargeModel* large = largeModelOf(entity)) {
        out.model = &exported_.emplace_back(flattened(*large, [](const Aabb& /*box*/) { return true; }));
    }

    out.hasModelLights = withLights_.contains(entity);
    const Surface* surface = surfaceOf(entity);
    for (const Part& part : out.model->parts) {
        const std::shared_ptr<const PbrMaterial>& own = part.materialIn(variantOf(entity));
        out.materials.push_back(surface != nullptr ? surface->over(own) : own);
    }
}

} // namespace diorama
