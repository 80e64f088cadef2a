#include "engine/brush/brush_overlaps.h"

#include "engine/physics/components.h"

namespace diorama {
namespace {

bool isMovedByPhysics(const World& world, Entity entity) {
    for (Entity above = entity; above; above = world.parent(above)) {
        if (world.get<Rigidbody>(above) != nullptr || world.get<CharacterController>(above) != nullptr) {
            return true;
        }
    }
    return false;
}

bool areJoined(const BrushOverlaps::Placed& a, const BrushOverlaps::Placed& b) {
    return !a.subtracts && !b.subtracts && !a.isLoose && !b.isLoose;
}

Aabb floatBoxOf(const Extents& extents) {
    return {extents.min - kFlush, extents.max + kFlush};
}

} // namespace

std::set<Entity> BrushOverlaps::update(const std::set<Entity>& changed) {
    std::set<Entity> doubtful = changed;
    const auto doubtFlushWith = [&](Entity brush) {
        if (const Placed* placed = find(brush)) {
            doubtful.insert(placed->flush.begin(), placed->flush.end());
        }
    };

    // All go before any comes, since a new entity may have the index of one that has gone.
    for (const Entity brush : changed) {
        doubtFlushWith(brush);
        remove(brush);
    }
    for (const Entity brush : changed) {
        place(brush);
    }
    for (const Entity brush : changed) {
        link(brush);
        doubtFlushWith(brush);
    }
    return rerank(std::move(doubtful));
}

const BrushOverlaps::Placed* BrushOverlaps::find(Entity brush) const {
    const auto found = placed_.find(brush);
    return found != placed_.end() ? &found->second : nullptr;
}

std::vector<Entity> BrushOverlaps::cuttersOf(Entity brush) const {
    return overlappedWhere(brush, [&](Entity other) {
        return placed_.at(other).subtracts && isWithinReachOf(world_, other, brush);
    });
}

std::vector<Entity> BrushOverlaps::intrudersOf(Entity brush) const {
    return overlappedWhere(brush, [&](Entity other) { return givesWay(brush, other); });
}

bool BrushOverlaps::givesWay(Entity brush, Entity other) const {
    const Placed& own = placed_.at(brush);
    const Placed& theirs = placed_.at(other);
    return areJoined(own, theirs) &&
           (own.rank != theirs.rank ? own.rank < theirs.rank : isSmaller(other, brush));
}

bool BrushOverlaps::isSmaller(Entity brush, Entity other) const {
    return std::tie(placed_.at(brush).volume, world_.id(brush)) <
           std::tie(placed_.at(other).volume, world_.id(other));
}

std::set<Entity> BrushOverlaps::rerank(std::set<Entity> doubtful) {
    std::set<Entity> reranked;
    while (!doubtful.empty()) {
        const auto own = placed_.find(doubtful.extract(doubtful.begin()).value());
        if (own == placed_.end()) {
            continue;
        }

        auto& [brush, placed] = *own;
        double rank = placed.volume;
        for (const Entity other : placed.flush) {
            if (isSmaller(brush, other)) {
                rank = std::max(rank, placed_.at(other).rank);
            }
        }
        if (std::exchange(placed.rank, rank) != rank) {
            reranked.insert(brush);
            doubtful.insert(placed.flush.begin(), placed.flush.end());
        }
    }
    return reranked;
}

void BrushOverlaps::remove(Entity brush) {
    if (const auto gone = placed_.extract(brush)) {
        for (const Entity other : gone.mapped().overlapped) {
            placed_.at(other).overlapped.erase(brush);
            placed_.at(other).flush.erase(brush);
        }
        index_.remove(brush);
    }
}

void BrushOverlaps::place(Entity brush) {
    const auto* shaped = world_.valid(brush) && world_.live(brush, world_.schema().idOf<Brush>())
                             ? world_.get<ShapedBrush>(brush)
                             : nullptr;
    if (shaped == nullptr) {
        return;
    }

    const glm::mat4 matrix = worldMatrixOf(world_, brush);
    const double growth = std::abs(glm::determinant(glm::dmat4(matrix)));
    if (!std::isnormal(growth) || !std::isfinite(glm::length(matrix[3]))) {
        return;
    }

    const Polyhedron& body = shaped->geometry->body;
    placed_[brush] = {.geometry = shaped->geometry,
                      .matrix = matrix,
                      .body = body.transformed(matrix),
                      .subtracts = world_.get<Brush>(brush)->subtract,
                      .isLoose = isMovedByPhysics(world_, brush),
                      .volume = std::round(std::log(std::max(body.volume() * growth, 1e-12)) * 1000)};
    index_.insert(brush, floatBoxOf(body.extents()));
}

void BrushOverlaps::link(Entity brush) {
    const auto own = placed_.find(brush);
    if (own == placed_.end()) {
        return;
    }

    for (const Entity other : index_.overlapping(floatBoxOf(own->second.body.extents()))) {
        Placed& theirs = placed_.at(other);
        const bool matters = other != brush && !(own->second.subtracts && theirs.subtracts);
        if (matters && !theirs.overlapped.contains(brush) && overlap(own->second.body, theirs.body)) {
            own->second.overlapped.insert(other);
            theirs.overlapped.insert(brush);

            if (areJoined(own->second, theirs) && haveFlushFaces(own->second.body, theirs.body)) {
                own->second.flush.insert(other);
                theirs.flush.insert(brush);
            }
        }
    }
}

std::vector<Entity> BrushOverlaps::overlappedWhere(Entity brush,
                                                   const std::function<bool(Entity)>& counts) const {
    std::vector<Entity> found;
    std::ranges::copy_if(placed_.at(brush).overlapped, std::back_inserter(found), counts);
    std::ranges::sort(found, {}, [&](Entity each) { return std::string_view(world_.id(each)); });
    return found;
}

bool isWithinReachOf(const World& world, Entity cutter, Entity brush) {
    const Entity parent = world.parent(cutter);
    Entity branch = brush;
    while (branch && world.parent(branch) != parent) {
        branch = world.parent(branch);
    }
    if (!branch || branch == cutter) {
        return brush == parent;
    }

    // From both at once, so that it takes no longer than they are apart, or than either is from the end.
    for (Entity afterBranch = branch, afterCutter = cutter;;
         afterBranch = world.nextSibling(afterBranch), afterCutter = world.nextSibling(afterCutter)) {
        if (afterBranch == cutter || !afterCutter) {
            return true;
        }
        if (afterCutter == branch || !afterBranch) {
            return false;
        }
    }
}

} // namespace diorama
