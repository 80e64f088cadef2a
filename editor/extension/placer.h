#pragma once

#include "assets/aabb.h"
#include "assets/asset_cache.h"
#include "editor/extension/tool.h"
#include "editor/widgets/wheel.h"

namespace diorama {

/// Shows where copies of an entity would go before they are placed. They are in a World of their own, so the
/// scene and the panels know nothing of them. It must not outlast the World of its source.
class Placer {
public:
    enum class Alignment : unsigned char {
        None,
        /// It stays upright, and on a wall it faces away from that.
        Walls,
        /// Its top points away from the surface.
        Surface
    };

    Placer(const EntitySource& source, SceneEntity entity);

    const SceneEntity& entity() const { return entity_; }

    /// With its pivot on the surface under the pointer.
    std::optional<Transform> aim(const ToolContext& context, Alignment alignment) const;

    /// By the toolbar's angle for each notch of the wheel.
    void turn(float notches, const ToolSettings& settings);

    void show(std::span<const Transform> places);

    /// With whatever has loaded since.
    const World& ghosts();

    /// Around its meshes, in its own space.
    Aabb bounds();

private:
    void add();

    SceneEntity entity_;
    AssetCache assets_;
    World world_;

    /// The first stays at the origin for measuring, and is inactive.
    std::vector<Entity> copies_;
    float yaw_ = 0;
    NotchCounter wheel_;
};

/// 0, 1 or 2: the axis that a direction mostly runs along.
int axisNearest(const glm::vec3& way);

/// The nearest point of the surface's plane that is on the grid's lines.
glm::vec3 snappedOnSurface(const SurfacePoint& surface, float step);

} // namespace diorama
