#pragma once

#include "engine/spatial/growing_tree.h"
#include "engine/spatial/placements.h"
#include "engine/spatial/resolution.h"
#include "engine/spatial/shapes.h"

namespace diorama {

/// The bounding boxes that culling and picking share. It catches up with movement when it is queried, and
/// reads the flags only then, so neither costs anything in a frame that doesn't look. The boxes are in many
/// small trees, so that what comes or goes never has all of them built again.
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

    /// An entry is live while any component that was named here is. With none, all are.
    void followLiveness(ComponentId component) { followed_.push_back(component); }
    bool isLive(Entity entity) const;

    /// Appends the live entities whose boxes may be in view, less those that are smaller than a pixel and do
    /// not fill a larger area together with others, as the tiles of a floor do.
    void cull(const Frustum& frustum, std::vector<Entity>& out, const Resolution& resolution = Resolution());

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

    /// At an entity's index. A removed entry keeps its place, in case that entity gets another box.
    struct Entry {
        Entity entity;
        Aabb local;
        Aabb box;
        std::uint32_t tree = kUnlisted;
        std::uint16_t leaf = 0;
        bool isPresent = false;
    };

    struct CountedTree {
        GrowingTree boxes;

        /// How many of its members are still present, and still its own.
        std::size_t present = 0;
    };

    void markStale(std::uint32_t index);
    void refit();

    /// Builds trees of the loose entries, and of those in trees that are no longer good.
    void repack();
    void dissolve(std::uint32_t tree, std::vector<GrowingTree::Item>& items);
    void buildTrees(std::span<GrowingTree::Item> items);

    template <class Test, class Visit>
    void query(Test test, Visit visit);

    const World& world_;
    Placements& placements_;
    std::vector<ComponentId> followed_;
    Column<Entry> entries_;

    /// Apart from the entries, so that a move touches only a byte.
    Column<bool> isStale_;
    std::vector<std::uint32_t> stale_;

    /// An empty one is free.
    std::vector<CountedTree> trees_;
    bool hasPoorTrees_ = false;

    /// Entries that are in no tree yet.
    std::vector<std::uint32_t> loose_;
};

} // namespace diorama
