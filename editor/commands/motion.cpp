#include "editor/commands/motion.h"

#include "editor/commands/keep_placement.h"
#include "editor/commands/operations.h"
#include "engine/render/view.h"
#include "engine/spatial/placements.h"

#include <glm/gtc/matrix_transform.hpp>

namespace diorama {
namespace {

/// In small steps, so that the angles run on through 90 and 180 and never jump to their twins.
glm::vec3 turned(const glm::vec3& start, const glm::vec3& axis, float degrees) {
    if (degrees == 0) {
        return start;
    }

    constexpr float kLongestTurn = 20;
    const glm::mat4 before = Transform{.rotation = start}.matrix();
    const int steps = static_cast<int>(std::ceil(std::abs(degrees) / kLongestTurn));

    glm::vec3 angles = start;
    for (int step = 1; step <= steps; ++step) {
        const float part = glm::radians(degrees) * static_cast<float>(step) / static_cast<float>(steps);
        angles = Transform::anglesNear(glm::rotate(glm::mat4(1), part, axis) * before, angles);
    }

    // Float arithmetic leaves larger rounding errors in angles than elsewhere.
    return glm::mix(glm::round(angles * 1000.0f) / 1000.0f, start,
                    glm::lessThan(glm::abs(angles - start), glm::vec3(1e-3f)));
}

/// Exact where the entity's axes lie along the motion's, in any order. Otherwise it would take shear.
glm::vec3 factorsAlongOwnAxes(const Motion& motion, const glm::mat4& parent, const glm::vec3& rotation) {
    const glm::mat3 own =
        glm::transpose(motion.axes) * glm::mat3(poseOf(parent) * Transform{.rotation = rotation}.matrix());

    glm::vec3 factors(1);
    for (int axis = 0; axis < 3 && motion.factors != glm::vec3(1); ++axis) {
        factors[axis] = glm::length(own[axis] * motion.factors);
    }
    return factors;
}

glm::vec3 movedBy(const Motion& motion, const glm::vec3& point) {
    if (!motion.centre || (motion.degrees == 0 && motion.factors == glm::vec3(1))) {
        return motion.offset;
    }

    const glm::vec3 arm = point - *motion.centre;
    const glm::vec3 grown = motion.axes * (motion.factors * (glm::transpose(motion.axes) * arm));
    return glm::mat3(glm::rotate(glm::mat4(1), glm::radians(motion.degrees), motion.axis)) * grown - arm +
           motion.offset;
}

} // namespace

std::vector<Entity> movableOf(const EntitySource& source) {
    const World& world = source.world();
    std::vector<Entity> movable;

    for (const Entity root : topmostOf(world, source.selectedEntities())) {
        for (const Entity part : placedPartsOf(world, root)) {
            if (source.marks().allowEditing(world, part)) {
                movable.push_back(part);
            }
        }
    }
    return movable;
}

Movers::Movers(const EntitySource& source, std::span<const Entity> entities) {
    const World& world = source.world();
    for (const Entity entity : entities) {
        if (!hasWrongTransform(source, entity)) {
            movers_.push_back({entity, source.authored(world.id(entity)), *world.get<Transform>(entity),
                               frameOf(world, entity)});
        }
    }
}

Edits Movers::editsFor(const Motion& motion) const {
    Edits edits;
    auto mover = movers_.begin();
    for (const auto& [entity, moved] : transformsFor(motion)) {
        setTransform(mover->authored, mover->start, moved, edits);
        ++mover;
    }
    return edits;
}

std::vector<std::pair<Entity, Transform>> Movers::transformsFor(const Motion& motion) const {
    std::vector<std::pair<Entity, Transform>> transforms;
    transforms.reserve(movers_.size());

    for (const auto& [entity, authored, start, parent] : movers_) {
        Transform moved = start;
        moved.scale *= motion.centre ? factorsAlongOwnAxes(motion, parent, start.rotation) : motion.factors;

        // Inside a flattened parent, no position or turn leads to a given place in the world.
        if (const float volume = glm::determinant(glm::mat3(parent)); volume != 0) {
            const glm::mat3 toParent = glm::inverse(glm::mat3(parent));
            moved.position += toParent * movedBy(motion, parent * glm::vec4(start.position, 1));
            moved.rotation = turned(start.rotation, glm::normalize(toParent * motion.axis),
                                    volume > 0 ? motion.degrees : -motion.degrees);
        }
        transforms.emplace_back(entity, moved);
    }
    return transforms;
}

} // namespace diorama
