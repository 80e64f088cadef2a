#include "engine/spatial/spatial_index.h"

#include <algorithm>

namespace diorama {
namespace {

constexpr std::uint32_t kLeafSize = 8;
constexpr std::size_t kSlack = 64;

bool encloses(const Aabb& outer, const Aabb& inner) {
    return glm::all(glm::lessThanEqual(outer.min, inner.min)) &&
           glm::all(glm::lessThanEqual(inner.max, outer.max));
}

bool isFinite(const Aabb& box) {
    return std::isfinite(box.radius());
}

} // namespace

SpatialIndex::SpatialIndex(World& world) : placements_(*world.system<Placements>()) {
    placements_.onMoved([this](Entity entity) {
        if (entity.index < isStale_.size()) {
            markStale(entity.index);
        }
    });
}

void SpatialIndex::insert(Entity entity, const Aabb& box) {
    entries_.resize(std::max<std::size_t>(entries_.size(), entity.index + 1));
    live_.resize(std::max(live_.size(), entries_.size()));
    isStale_.resize(entries_.size());

    Entry& entry = entries_[entity.index];
    entry.entity = entity;
    entry.local = box;
    if (entry.leaf == kUnlisted) {
        entry.leaf = kLoose;
        loose_.push_back(entity.index);
    }
    markStale(entity.index);
}

void SpatialIndex::remove(Entity entity) {
    if (entity.index < entries_.size()) {
        entries_[entity.index].entity = {};
    }
}

template <class Test, class Visit>
void SpatialIndex::query(Test test, Visit visit) {
    refit();

    const auto visitLive = [&](std::span<const std::uint32_t> indices) {
        for (const std::uint32_t index : indices) {
            if (live_[index] != 0 && entries_[index].entity && test(entries_[index].box)) {
                visit(entries_[index]);
            }
        }
    };

    for (std::uint32_t next = 0; next < nodes_.size();) {
        const Node& node = nodes_[next];
        if (test(node.box)) {
            visitLive(std::span(members_).subspan(node.firstMember, node.memberCount));
            ++next;
        } else {
            next = node.afterSubtree;
        }
    }
    visitLive(loose_);
}

void SpatialIndex::cull(const Frustum& frustum, std::vector<Entity>& out) {
    query([&](const Aabb& box) { return frustum.touches(box); },
          [&](const Entry& entry) { out.push_back(entry.entity); });
}

std::vector<SpatialIndex::Hit> SpatialIndex::raycast(const Ray& ray) {
    std::vector<Hit> hits;
    query([&](const Aabb& box) { return !box.empty() && ray.distanceTo(box); },
          [&](const Entry& entry) {
              hits.push_back({entry.entity, *ray.distanceTo(entry.box)});
          });

    std::ranges::sort(hits, {}, &Hit::distance);
    return hits;
}

std::vector<Entity> SpatialIndex::overlapping(const Aabb& box) {
    std::vector<Entity> found;
    query([&](const Aabb& other) { return box.meets(other); },
          [&](const Entry& entry) { found.push_back(entry.entity); });
    return found;
}

Aabb SpatialIndex::boundsOf(Entity entity) {
    refit();
    const bool listed = entity && entity.index < entries_.size() && entries_[entity.index].entity == entity;
    return listed ? entries_[entity.index].box : Aabb();
}

Aabb SpatialIndex::liveBounds() {
    Aabb bounds;
    query([&](const Aabb& box) { return !encloses(bounds, box); },
          [&](const Entry& entry) { bounds.add(entry.box); });
    return bounds;
}

void SpatialIndex::markStale(std::uint32_t index) {
    if (std::exchange(isStale_[index], 1) == 0) {
        stale_.push_back(index);
    }
}

void SpatialIndex::refit() {
    for (const std::uint32_t index : stale_) {
        Entry& entry = entries_[index];
        isStale_[index] = 0;
        if (!entry.entity) {
            continue;
        }

        // A box that overflowed would poison every box above it.
        const Aabb box = entry.local.transformed(placements_.worldMatrix(entry.entity));
        entry.box = isFinite(box) ? box : Aabb();
        if (entry.leaf != kLoose) {
            growLeaf(entry.leaf, entry.box);
        }
    }
    stale_.clear();

    if (loose_.size() > kSlack + members_.size() / 8 || growths_ > kSlack + members_.size() * 4) {
        rebuild();
    }
}

void SpatialIndex::growLeaf(std::uint32_t leaf, const Aabb& box) {
    growths_ += encloses(nodes_[leaf].box, box) ? 0 : 1;
    for (std::uint32_t node = leaf; !encloses(nodes_[node].box, box); node = nodes_[node].parent) {
        nodes_[node].box.add(box);
    }
}

void SpatialIndex::rebuild() {
    nodes_.clear();
    members_.clear();
    loose_.clear();
    growths_ = 0;

    for (std::uint32_t index = 0; index < entries_.size(); ++index) {
        entries_[index].leaf = kUnlisted;
        if (entries_[index].entity) {
            members_.push_back(index);
        }
    }
    build(0, static_cast<std::uint32_t>(members_.size()), 0);
}

void SpatialIndex::build(std::uint32_t first, std::uint32_t count, std::uint32_t parent) {
    const auto self = static_cast<std::uint32_t>(nodes_.size());
    const std::span<std::uint32_t> members = std::span(members_).subspan(first, count);

    Aabb box;
    Aabb centres;
    for (const std::uint32_t index : members) {
        box.add(entries_[index].box);
        centres.add(entries_[index].box.centre());
        entries_[index].leaf = self;
    }
    nodes_.push_back(
        {.box = box, .parent = parent, .firstMember = first, .memberCount = count <= kLeafSize ? count : 0});

    if (count > kLeafSize) {
        const glm::vec3 spread = centres.size();
        const int wider = spread.y > spread.x ? 1 : 0;
        const int axis = spread.z > spread[wider] ? 2 : wider;
        const std::uint32_t half = count / 2;

        std::ranges::nth_element(members, members.begin() + half, {},
                                 [&](std::uint32_t index) { return entries_[index].box.centre()[axis]; });
        build(first, half, self);
        build(first + half, count - half, self);
    }
    nodes_[self].afterSubtree = static_cast<std::uint32_t>(nodes_.size());
}

} // namespace diorama
