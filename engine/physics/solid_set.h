#pragma once

#include "engine/schema/entity.h"
#include "engine/spatial/box_tree.h"

namespace diorama {

/// From least to most.
enum class Solidity : std::uint8_t {
    /// Nothing bumps into it, but it can mark an area.
    Trigger,
    /// It is itself placed by the ground, so nothing is placed on it.
    Obstacle,
    Ground
};

/// The triangles of one solid thing, where they are in the world.
struct Solid {
    Entity entity;
    glm::mat4 matrix{1};
    Aabb bounds;

    /// One of the two.
    std::shared_ptr<const Model> model;
    std::shared_ptr<const LargeModel> large;

    Solidity solidity = Solidity::Ground;

    bool isGround() const { return solidity == Solidity::Ground; }

    bool operator==(const Solid&) const = default;
};

/// Grows a box to all that is above and below it.
inline constexpr float kEndlessHeight = 1e5f;

inline glm::vec2 fromAbove(const glm::vec3& point) {
    return {point.x, point.z};
}

/// Nothing beside the triangle. A little slack keeps a place from falling between two.
std::optional<float> heightOn(const Triangle& triangle, const glm::vec2& place);

/// Where a line straight down first meets a surface.
struct Landing {
    float height = -std::numeric_limits<float>::infinity();
    glm::vec3 normal{0};

    /// None if it meets nothing.
    Entity entity;
};

/// Some solids as they were at one moment. Any number of threads may read it.
class SolidSet {
public:
    /// What it takes and gives is in the space that `fromWorld` leads to.
    explicit SolidSet(std::vector<Solid> solids, const glm::mat4& fromWorld = glm::mat4(1));

    void forEachTriangle(const Aabb& box, const std::function<void(const Triangle&, Entity)>& visit) const;

    /// Of the surfaces that face up, the height of the nearest that is within `reach` straight above or
    /// below.
    std::optional<float> groundNear(const glm::vec3& point, float reach) const;

    /// The highest surface within `box` at each of some X and Z that lie in that box.
    std::vector<Landing> drop(std::span<const glm::vec2> places, const Aabb& box) const;

private:
    std::vector<Solid> solids_;
    BoxTree tree_;
};

} // namespace diorama
