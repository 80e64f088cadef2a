#pragma once

#include "engine/spatial/placements.h"
#include "engine/spatial/shapes.h"

namespace diorama {

/// A tree of bounding boxes that culling and picking share. It catches up with movement when it is queried,
/// and keeps entries that are not live behind a flag, so neither costs anything in a frame that doesn't look.
class SpatialIndex final : public System {
public:
    struct Hit {
        Entity entity;
        float distance;
    };

    explicit SpatialIndex(World& world);

    /// `box` is in the entity's own space.
    void insert(Entity entity, const Aabb& box);
    void remove(Entity entity);

    void setLive(Entity entity, bool live) {
        if (entity.index >= live_.size()) {
            live_.resize(entity.index + 1);
        }
        live_[entity.index] = live ? 1 : 0;
    }

    bool isLive(Entity entity) const { return entity.index < live_.size() && live_[entity.index] != 0; }

    /// Appends the live entities whose boxes may be in view.
    void cull(const Frustum& frustum, std::vector<Entity>& out);

    /// The live entities whose boxes the ray meets, nearest first.
    std::vector<Hit> raycast(const Ray& ray);

    /// The live entities whose boxes meet one in the world.
    std::vector<Entity> overlapping(const Aabb& box);

    /// In world space. Empty for an entity that has no entry.
    Aabb boundsOf(Entity entity);

    /// Around all that is live.
    Aabb liveBounds();

private:
    static constexpr std::uint32_t kUnlisted = UINT32_MAX;
    static constexpr std::uint32_t kLoose = UINT32_MAX - 1;

    /// At an entity's index. A removed entry keeps its place in the tree, for the slot's next entity.
    struct Entry {
        Entity entity;
        Aabb local;
        Aabb box;
        std::uint32_t leaf = kUnlisted;
    };

    /// Nodes are in pre-order. A leaf holds a run of `members_`.
    struct Node {
        Aabb box;
        std::uint32_t parent = 0;
        std::uint32_t afterSubtree = 0;
        std::uint32_t firstMember = 0;
        std::uint32_t memberCount = 0;
    };

    void markStale(std::uint32_t index);
    void refit();
    void growLeaf(std::uint32_t leaf, const Aabb& box);
    void rebuild();
    void build(std::uint32_t first, std::uint32_t count, std::uint32_t parent);

    template <class Test, class Visit>
    void query(Test test, Visit visit);

    Placements& placements_;
    std::vector<Entry> entries_;

    /// Apart from the entries, so that a toggle or a move touches only a byte.
    std::vector<std::uint8_t> live_;
    std::vector<std::uint8_t> isStale_;

    std::vector<std::uint32_t> stale_;
    std::vector<Node> nodes_;
    std::vector<std::uint32_t> members_;

    /// Entries that came after the tree was built.
    std::vector<std::uint32_t> loose_;

    /// How often a leaf had to grow since then, which measures how sloppy the tree has become.
    std::size_t growths_ = 0;
};

} // namespace diorama
