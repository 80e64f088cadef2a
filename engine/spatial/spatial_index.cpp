#include "engine/spatial/spatial_index.h"

#include "assets/parallel.h"
#include <algorithm>

namespace diorama {

namespace {

constexpr std::size_t kMostLoose = 64;

using Items = std::span<GrowingTree::Item>;

bool isSparse(const GrowingTree& tree, std::size_t present) {
    return present < tree.members().size() / 4;
}

void divideForTrees(Items items, std::vector<Items>& groups) {
    if (items.size() > GrowingTree::kMostMembers) {
        const std::size_t half = GrowingTree::halve(items);
        divideForTrees(items.first(half), groups);
        divideForTrees(items.subspan(half), groups);
    } else if (!items.empty()) {
        groups.push_back(items);
    }
}

} // namespace

SpatialIndex::SpatialIndex(World& world) : world_(world), placements_(*world.system<Placements>()) {
    placements_.onMoved([this](Entity entity) {
        if (entries_.find(entity.index) != nullptr) {
            markStale(entity.index);
        }
    });
}

void SpatialIndex::insert(Entity entity, const Aabb& box) {
    Entry& entry = entries_.make(entity.index);
    remove(entry.entity);

    // The slot's next entity may be anywhere, so it gets a place of its own.
    if (entry.tree == kUnlisted || (entry.tree != kLoose && entry.entity != entity)) {
        entry.tree = kLoose;
        loose_.push_back(entity.index);
    } else if (entry.tree != kLoose) {
        ++trees_[entry.tree].present;
    }

    entry.entity = entity;
    entry.local = box;
    entry.isPresent = true;

    markStale(entity.index);
}

void SpatialIndex::remove(Entity entity) {
    Entry* entry = entries_.find(entity.index);
    if (entry != nullptr && std::exchange(entry->isPresent, false) && entry->tree != kLoose) {
        CountedTree& tree = trees_[entry->tree];
        hasPoorTrees_ |= isSparse(tree.boxes, --tree.present);
    }
}

bool SpatialIndex::isLive(Entity entity) const {
    return followed_.empty() || std::ranges::any_of(followed_, [&](ComponentId component) {
               return world_.live(entity, component);
           });
}

/// `test` gets a box, and the size of the largest thing in it.
template <class Test, class Visit>
void SpatialIndex::query(Test test, Visit visit) {
    refit();

    const auto visitLive = [&](std::uint32_t index, std::uint32_t tree, bool isPartOfMore) {
        const Entry& entry = entries_[index];
        if (entry.isPresent && entry.tree == tree &&
            test(entry.box, isPartOfMore ? GrowingTree::kAnySize : GrowingTree::sizeOf(entry.box)) &&
            isLive(entry.entity)) {
            visit(entry);
        }
    };

    for (std::uint32_t tree = 0; tree < trees_.size(); ++tree) {
        trees_[tree].boxes.forEach(
            test, [&](std::uint32_t index, bool isPartOfMore) { visitLive(index, tree, isPartOfMore); });
    }
    for (const std::uint32_t index : loose_) {
        visitLive(index, kLoose, false);
    }
}

void SpatialIndex::cull(const Frustum& frustum, std::vector<Entity>& out, const Resolution& resolution) {
    query([&](const Aabb& box,
              float largest) { return frustum.touches(box) && !resolution.isBelowPixel(largest, box); },
          [&](const Entry& entry) { out.push_back(entry.entity); });
}

std::vector<SpatialIndex::Hit> SpatialIndex::raycast(const Ray& ray) {
    std::vector<Hit> hits;
    query([&](const Aabb& box, float /*largest*/) { return !box.empty() && ray.distanceTo(box); },
          [&](const Entry& entry) {
              hits.push_back({entry.entity, *ray.distanceTo(entry.box)});
          });

    std::ranges::sort(hits, {}, &Hit::distance);
    return hits;
}

std::vector<Entity> SpatialIndex::overlapping(const Aabb& box) {
    std::vector<Entity> found;
    query([&](const Aabb& other, float /*largest*/) { return box.meets(other); },
          [&](const Entry& entry) { found.push_back(entry.entity); });
    return found;
}

Aabb SpatialIndex::boundsOf(Entity entity) {
    refit();
    const Entry* entry = entries_.find(entity.index);
    return entry != nullptr && entry->isPresent && entry->entity == entity ? entry->box : Aabb();
}

Aabb SpatialIndex::liveBounds() {
    Aabb bounds;
    query([&](const Aabb& box, float /*largest*/) { return !bounds.encloses(box); },
          [&](const Entry& entry) { bounds.add(entry.box); });
    return bounds;
}

void SpatialIndex::markStale(std::uint32_t index) {
    if (!std::exchange(isStale_.make(index), true)) {
        stale_.push_back(index);
    }
}

void SpatialIndex::refit() {
    for (const std::uint32_t index : stale_) {
        Entry& entry = entries_[index];
        isStale_[index] = false;
        if (!entry.isPresent) {
            continue;
        }

        // A box that overflowed would poison every box above it.
        const Aabb box = entry.local.transformed(placements_.worldMatrix(entry.entity));
        entry.box = std::isfinite(box.radius()) ? box : Aabb();
        if (entry.tree != kLoose) {
            GrowingTree& tree = trees_[entry.tree].boxes;
            tree.grow(entry.leaf, entry.box);
            hasPoorTrees_ |= tree.isSloppy();
        }
    }
    stale_.clear();

    if (std::exchange(hasPoorTrees_, false) || loose_.size() > kMostLoose) {
        repack();
    }
}

void SpatialIndex::repack() {
    std::vector<GrowingTree::Item> items;
    items.reserve(loose_.size());
    for (const std::uint32_t index : std::exchange(loose_, {})) {
        Entry& entry = entries_[index];
        entry.tree = kUnlisted;
        if (entry.isPresent) {
            items.push_back({entry.box.centre(), index});
        }
    }

    // Small trees join the new ones, or there would be more and more of them.
    for (std::uint32_t tree = 0; tree < trees_.size(); ++tree) {
        const auto& [boxes, present] = trees_[tree];
        const bool isSmall =
            present <= 2 * items.size() && present + items.size() <= GrowingTree::kMostMembers / 2;
        if (isSmall || boxes.isSloppy() || isSparse(boxes, present)) {
            dissolve(tree, items);
        }
    }
    buildTrees(items);
}

void SpatialIndex::dissolve(std::uint32_t tree, std::vector<GrowingTree::Item>& items) {
    for (const std::uint32_t index : trees_[tree].boxes.members()) {
        if (Entry& entry = entries_[index]; entry.tree == tree) {
            entry.tree = kUnlisted;
            if (entry.isPresent) {
                items.push_back({entry.box.centre(), index});
            }
        }
    }
    trees_[tree] = {};
}

void SpatialIndex::buildTrees(Items items) {
    std::vector<Items> groups;
    divideForTrees(items, groups);

    std::vector<std::uint32_t> places;
    for (std::uint32_t tree = 0; places.size() < groups.size(); ++tree) {
        trees_.resize(std::max<std::size_t>(trees_.size(), tree + 1));
        if (trees_[tree].boxes.members().empty()) {
            places.push_back(tree);
        }
    }

    forEachInParallel(groups.size(), [&](std::size_t group) {
        CountedTree& tree = trees_[places[group]] = {GrowingTree(groups[group]), groups[group].size()};
        tree.boxes.fit([&](std::uint32_t index, std::uint16_t leaf) -> const Aabb& {
            Entry& entry = entries_[index];
            entry.tree = places[group];
            entry.leaf = leaf;
            return entry.box;
        });
    });
}

} // namespace diorama
