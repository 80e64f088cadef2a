#include "editor/viewport/surfaces.h"

#include "editor/commands/motion.h"
#include "editor/commands/operations.h"
#include "editor/extension/sketch.h"
#include "engine/spatial/placements.h"

#include <algorithm>

namespace diorama {
namespace {

/// How far an entity can sink, which is negative if it is in the floor.
float roomBelow(const EntitySource& source, Entity root) {
    const World& world = source.world();

    Aabb box;
    forEachVertex(world, withDescendants(world, std::array{root}),
                  [&](const glm::vec3& vertex) { box.add(vertex); });
    if (box.empty()) {
        box.add(glm::vec3(worldMatrixOf(world, root)[3]));
    }

    const auto ignores = [&](Entity entity) {
        return world.isWithin(entity, root) || source.marks().hidden.covers(world, entity);
    };
    std::optional<float> floor;
    for (const float x : {-0.49f, 0.0f, 0.49f}) {
        for (const float z : {-0.49f, 0.0f, 0.49f}) {
            const Ray down{box.centre() + box.size() * glm::vec3(x, 0.49f, z) + glm::vec3(0, 1e-3f, 0),
                           {0, -1, 0}};
            if (const std::optional<Meshes::Hit> hit = pickSurface(world, down, ignores)) {
                floor =
                    std::max(floor.value_or(down.origin.y - hit->distance), down.origin.y - hit->distance);
            }
        }
    }
    return box.min.y - floor.value_or(0);
}

} // namespace

std::optional<glm::vec3> nearestVertex(const World& world, std::span<const Entity> entities,
                                       const Projector& projector, glm::vec2 pixel) {
    std::optional<glm::vec3> best;
    float nearest = std::numeric_limits<float>::max();

    forEachVertex(world, entities, [&](const glm::vec3& vertex) {
        const std::optional<glm::vec2> place = projector.pixelOf(vertex);
        const float distance = place ? glm::distance(*place, pixel) : nearest + 1;

        // Of two that lie one behind the other, the one in front.
        const bool isInFront = best && glm::dot(vertex - *best, glm::vec3(projector.view().pose[2])) > 0;
        if (place && distance < nearest + (isInFront ? 0.01f : -0.01f)) {
            nearest = distance;
            best = vertex;
        }
    });
    return best;
}

std::vector<Entity> meshesAround(const World& world, const Projector& projector, glm::vec2 pixel,
                                 const EntityFilter& ignores) {
    Sketch::Points places = Sketch::circle(pixel, 14);
    places.push_back(pixel);

    std::vector<Entity> found;
    for (const glm::vec2& place : places) {
        if (const auto hit = pickSurface(world, projector.rayAt(place), ignores);
            hit && std::ranges::count(found, hit->entity) == 0) {
            found.push_back(hit->entity);
        }
    }
    return found;
}

void forEachVertex(const World& world, std::span<const Entity> entities,
                   const std::function<void(const glm::vec3&)>& visit) {
    const Meshes* meshes = world.system<Meshes>();

    for (const Entity entity : entities) {
        const Model* model = meshes != nullptr ? meshes->modelOf(entity) : nullptr;
        if (model != nullptr) {
            for (const Part& part : model->parts) {
                const glm::mat4 matrix = worldMatrixOf(world, entity) * part.placement;
                for (const Vertex& vertex : part.geometry->vertices) {
                    visit(matrix * glm::vec4(vertex.position, 1));
                }
            }
        }
    }
}

void dropToFloor(EntitySource& source) {
    std::vector<Entity> movable = movableOf(source);
    std::ranges::stable_sort(movable, {},
                             [&](Entity entity) { return worldMatrixOf(source.world(), entity)[3].y; });

    // One by one from the lowest, so that a stack lands as a stack. The gesture makes them one step.
    const Gesture gesture = source.beginGesture();
    const QString label = QObject::tr("Drop %1").arg(subjectText(source.world(), source.selection()));
    for (const Entity entity : movable) {
        source.submit(
            {label,
             Movers(source, std::array{entity}).editsFor({.offset = {0, -roomBelow(source, entity), 0}}),
             gesture});
    }
}

} // namespace diorama
