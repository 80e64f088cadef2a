#include "engine/navigation/navigation.h"

#include "engine/spatial/guides.h"
#include "engine/spatial/placements.h"
#include "engine/world/entity_diagnostics.h"
#include <glm/gtc/matrix_transform.hpp>

namespace diorama {

namespace {

constexpr double kSecondsBetweenBuilds = 0.25;
constexpr Color kAreaColor{{0.3f, 0.7f, 1, 1}};

} // namespace

Navigation::Navigation(World& world)
    : world_(world), area_(world.schema().idOf<NavigationArea>()),
      relay_(world, area_,
             {.changed = [this](Entity entity) { outdate(entity); },
              .live = [this](Entity entity) { outdate(entity); },
              .notLive = [this](Entity entity) { areas_.erase(entity); }}) {
    world.system<Placements>()->onMoved(world.schema().idOf<NavigationArea>(), [this](Entity entity) {
        if (areas_.contains(entity)) {
            outdate(entity);
        }
    });
    world.system<Solids>()->listen([this](const SolidChange& change) {
        for (const auto& [entity, pathfinder] : areas_) {
            if (pathfinder && change.solidity != Solidity::Trigger) {
                (*pathfinder)->mesh().outdate(change.box);
            }
        }
    });
}

void Navigation::outdate(Entity entity) {
    world_.defer([this, entity] { update(entity); });
}

void Navigation::update(Entity entity) {
    const auto* area = static_cast<const NavigationArea*>(world_.data(entity, area_));
    if (area == nullptr || !world_.live(entity, area_)) {
        return;
    }

    world_.system<Solids>()->catchUp();
    const Result<TileGrid> grid = TileGrid::of(*area, worldMatrixOf(world_, entity));
    if (const NavMesh* mesh = meshOf(entity); mesh == nullptr || grid != mesh->grid()) {
        areas_[entity] = grid.map([](const TileGrid& each) { return std::make_shared<Pathfinder>(each); });
        nextBuild_ = 0;
    }
}

bool Navigation::build(std::size_t most) {
    world_.runDeferred();

    bool hasBuilt = false;
    for (const auto& [entity, pathfinder] : areas_) {
        if (pathfinder && (*pathfinder)->mesh().isOutdated()) {
            hasBuilt = true;
            (*pathfinder)->mesh().build(most, [&](const Aabb& box) {
                return SolidSet(world_.system<Solids>()->within(
                    box, [](const Solid& solid) { return solid.solidity != Solidity::Trigger; }));
            });
        }
    }
    return hasBuilt;
}

bool Navigation::isOutdated() const {
    return std::ranges::any_of(
        areas_, [](const auto& area) { return area.second && (*area.second)->mesh().isOutdated(); });
}

void Navigation::keepUp() {
    if (world_.seconds() >= nextBuild_ && build()) {
        nextBuild_ = world_.seconds() + kSecondsBetweenBuilds;
    }
}

std::vector<Entity> Navigation::live() const {
    std::vector<Entity> entities;
    entities.reserve(areas_.size());
    for (const auto& [entity, pathfinder] : areas_) {
        entities.push_back(entity);
    }
    return entities;
}

const NavMesh* Navigation::meshOf(Entity entity) const {
    const auto found = areas_.find(entity);
    return found != areas_.end() && found->second ? &(*found->second)->mesh() : nullptr;
}

std::shared_ptr<Pathfinder> Navigation::pathfinderAt(const glm::vec3& point, float radius) const {
    std::shared_ptr<Pathfinder> best;
    std::tuple<bool, bool, float, std::string_view> bestRank;
    for (const auto& [entity, pathfinder] : areas_) {
        if (!pathfinder || !(*pathfinder)->standingPlaceFor(point)) {
            continue;
        }

        // Its edge is within reach from outside too, but what is outside must not be pulled in.
        const Aabb& bounds = (*pathfinder)->mesh().grid().bounds;
        if (fromAbove(point) != fromAbove(glm::clamp(point, bounds.min, bounds.max))) {
            continue;
        }

        const bool isFar = !(*pathfinder)->locate(point);
        const float spare = (*pathfinder)->mesh().grid().area.radius - radius;
        if (const decltype(bestRank) rank(isFar, spare < 0, std::abs(spare), world_.id(entity));
            !best || rank < bestRank) {
            best = *pathfinder;
            bestRank = rank;
        }
    }
    return best;
}

std::optional<std::vector<glm::vec3>> Navigation::findPath(const glm::vec3& from, const glm::vec3& to,
                                                           float radius) {
    build();
    const std::shared_ptr<Pathfinder> pathfinder = pathfinderAt(from, radius);
    const std::optional<NavPoint> start = pathfinder ? pathfinder->locate(from) : std::nullopt;
    const std::optional<NavPoint> end = pathfinder ? pathfinder->locate(to) : std::nullopt;
    if (!start || !end) {
        return std::nullopt;
    }

    const Corridor corridor = pathfinder->search(*start, *end);
    return corridor.isComplete ? std::optional(pathfinder->pointsAlong(start->position, corridor))
                               : std::nullopt;
}

std::optional<glm::vec3> Navigation::nearestPoint(const glm::vec3& point) {
    build();
    std::optional<glm::vec3> best;
    for (const auto& [entity, pathfinder] : areas_) {
        const std::optional<NavPoint> found = pathfinder ? (*pathfinder)->nearest(point) : std::nullopt;
        if (found && (!best || glm::distance(found->position, point) < glm::distance(*best, point))) {
            best = found->position;
        }
    }
    return best;
}

void Navigation::check(Diagnostics& out) const {
    for (const auto& [entity, pathfinder] : areas_) {
        if (!pathfinder) {
            out.push_back(errorOn(world_, entity, fieldPath("navigation", "size"), pathfinder.error(),
                                  "make it smaller, or raise the radius"));
        }
    }
}

void Navigation::advise(Diagnostics& out) const {
    for (const Entity entity : live()) {
        const NavMesh* mesh = meshOf(entity);
        if (mesh == nullptr || mesh->isOutdated()) {
            continue;
        }

        for (const std::string& text : mesh->problems()) {
            out.push_back(warningOn(world_, entity, fieldPath("navigation", "size"), text,
                                    "give what stands there simpler colliders"));
        }
        if (mesh->isEmpty()) {
            out.push_back(warningOn(world_, entity, fieldPath("navigation", "size"),
                                    "its box holds nothing to walk on",
                                    "put it round a terrain, a brush or a collider"));
        }
    }
}

void Navigation::audit(Diagnostics& out) const {
    world_.system<Navigation>()->build();
    advise(out);
}

void Navigation::addGuides(Entity entity, std::vector<Guide>& out) {
    if (const auto* area = world_.get<NavigationArea>(entity)) {
        const Aabb box =
            Aabb{-area->size / 2.0f, area->size / 2.0f}.transformed(worldMatrixOf(world_, entity));
        addBoxGuides(box.centre(), glm::mat3(glm::scale(glm::mat4(1), box.size() / 2.0f)), kAreaColor, out);
    }
}

} // namespace diorama
