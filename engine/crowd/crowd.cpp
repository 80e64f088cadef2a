#include "engine/crowd/crowd.h"

#include "engine/physics/physics_functions.h"
#include "engine/spatial/guides.h"
#include "engine/spatial/transform.h"

namespace diorama {

namespace {

/// So many polygons are searched in a frame. Counting them rather than time keeps runs repeatable.
constexpr std::size_t kEffortInFrame = 2000;

/// What a search takes apart from its polygons.
constexpr std::size_t kEffortOfStarting = 10;

/// A move of more metres is a jump, which walls do not stop.
constexpr float kLongestSlide = 2;

/// Physics may step less often than frames come, so a character slows down to stop on the spot. In 1/s.
constexpr float kArrivalRate = 8;
constexpr float kCharacterTolerance = 0.02f;

constexpr float kDegreesTurnedInSecond = 540;

} // namespace

Crowd::Crowd(World& world)
    : world_(world), placements_(*world.system<Placements>()), navigation_(*world.system<Navigation>()),
      relay_(world, world.schema().idOf<Agent>(),
             {.live = [this](Entity entity) { walkers_.put(entity, {world_.get<Agent>(entity)}); },
              .notLive = [this](Entity entity) { stop(entity); },
              .removed = [this](Entity entity) { destinations_.erase(entity); }}) {
    world.system<Solids>()->ignoreCarriersOf(world.schema().idOf<Agent>());
}

void Crowd::stop(Entity entity) {
    if (const Walker* walker = walkers_.find(entity);
        walker != nullptr && walker->isSteered && world_.get<CharacterController>(entity) != nullptr) {
        walkAt(world_, entity, glm::vec3(0));
    }
    walkers_.remove(entity);
}

void Crowd::setDestination(Entity entity, const std::optional<glm::vec3>& destination) {
    if (destination) {
        destinations_[entity] = *destination;
    } else {
        destinations_.erase(entity);
    }
}

bool Crowd::hasArrived(Entity entity) {
    const Agent& agent = *world_.get<Agent>(entity);
    const std::optional<glm::vec3> goal = goalOf(entity);
    const glm::vec3 way = goal ? *goal - glm::vec3(placements_.worldMatrix(entity)[3]) : glm::vec3(0);
    if (glm::length(fromAbove(way)) <= agent.radius && std::abs(way.y) <= agent.height) {
        return true;
    }

    const Walker* walker = walkers_.find(entity);
    return walker != nullptr && walker->route && walker->route->isFor(*goal) &&
           walker->route->distanceLeft() <= agent.radius;
}

std::optional<glm::vec3> Crowd::goalOf(Entity entity) {
    std::optional<glm::vec3> goal;
    const std::string& id = world_.get<Agent>(entity)->target.id;
    if (const auto destination = destinations_.find(entity); destination != destinations_.end()) {
        goal = destination->second;
    } else if (const Entity target = id.empty() ? Entity() : world_.find(id)) {
        goal = glm::vec3(placements_.worldMatrix(target)[3]);
    }
    return goal && std::isfinite(glm::length(*goal)) ? goal : std::nullopt;
}

void Crowd::step() {
    if (walkers_.size() == 0) {
        return;
    }

    navigation_.keepUp();
    for (std::size_t i = 0; i < walkers_.size(); ++i) {
        walkers_.records()[i].goal = goalOf(walkers_.owners()[i]);
        joinMesh(walkers_.owners()[i], walkers_.records()[i]);
    }
    searchPaths();

    discs_.clear();
    for (std::size_t i = 0; i < walkers_.size(); ++i) {
        discs_.push_back(plannedMoveOf(walkers_.owners()[i], walkers_.records()[i]));
    }
    separation_.run(discs_);

    for (std::size_t i = 0; i < walkers_.size(); ++i) {
        move(walkers_.owners()[i], walkers_.records()[i], discs_[i]);
    }
}

void Crowd::joinMesh(Entity entity, Walker& walker) {
    if (!walker.route && !navigation_.hasMeshes()) {
        return;
    }

    const glm::vec3 position = placements_.worldMatrix(entity)[3];
    const bool isCharacter = world_.get<CharacterController>(entity) != nullptr;
    const bool wasSteered = walker.isSteered;

    bool isOnRoute = walker.route && walker.route->settle();
    if (isOnRoute && isCharacter) {
        walker.route->moveTo(fromAbove(position));
        isOnRoute = glm::distance(walker.route->position() + glm::vec3(0, walker.lift, 0), position) <
                    walker.agent->radius + 0.5f;
    } else if (isOnRoute) {
        isOnRoute = glm::distance(*walker.settled, position) < kLongestSlide;
        walker.lift += position.y - walker.settled->y;
    }

    if (!isOnRoute) {
        walker.route = Route::from(navigation_.pathfinderAt(position, walker.agent->radius), position);
        const float above = walker.route ? position.y - walker.route->position().y : 0;
        walker.lift = above > 0 && above < 2 * walker.agent->height ? above : 0;
        if (walker.route) {
            walker.settled = position;
        }
    }

    // A character without a goal is left to its scripts.
    walker.isSteered = isCharacter && walker.route && walker.goal;
    if (isCharacter && !walker.isSteered) {
        walker.route.reset();
        if (wasSteered) {
            walkAt(world_, entity, glm::vec3(0));
        }
    }
}

void Crowd::searchPaths() {
    searchDebt_ -= std::min(searchDebt_, kEffortInFrame);
    for (std::size_t tried = 0; tried < walkers_.size() && searchDebt_ < kEffortInFrame; ++tried) {
        Walker& walker = walkers_.records()[nextSearcher_++ % walkers_.size()];
        if (walker.route && walker.goal && walker.route->needsSearch(*walker.goal)) {
            searchDebt_ += kEffortOfStarting + walker.route->search(*walker.goal);
        }
    }
}

Disc Crowd::plannedMoveOf(Entity entity, Walker& walker) {
    const glm::vec3 position = placements_.worldMatrix(entity)[3];

    // A move by a script since the last frame joins this step, so neighbours can shorten or bend it.
    const glm::vec2 now = std::isfinite(glm::length(position)) ? fromAbove(position) : glm::vec2(0);
    const glm::vec2 from = walker.settled && !walker.isSteered ? fromAbove(*walker.settled) : now;
    Disc disc{from, now - from + stepTowardsGoal(walker, now), walker.agent->radius, position.y,
              position.y + walker.agent->height};
    if (!walker.route || !walker.goal) {
        return disc;
    }

    disc.distanceLeft = walker.route->distanceLeft();
    walker.jam.update(now, walker.agent->speed, static_cast<float>(world_.frameSeconds()), entity.index);
    if (walker.jam.isStalled() && !isAmongThoseArrived(walker)) {
        walker.jam.escape();
    }

    // It slips through the others. Physics won't let a character do so, which makes room instead.
    if (walker.jam.isEscaping() && walker.isSteered) {
        disc.step = walker.jam.retreatFrom(disc.step);
    } else if (walker.jam.isEscaping()) {
        disc.top = -std::numeric_limits<float>::infinity();
    }
    return disc;
}

bool Crowd::isAmongThoseArrived(const Walker& walker) const {
    const float radius = walker.agent->radius;
    const float left = walker.route->distanceLeft();
    const auto sharesEnd = [&](const Walker& other) {
        return other.route && other.goal &&
               glm::distance(other.route->end(), walker.route->end()) < 2 * radius;
    };

    // So many fill a half circle of that size.
    return left <= radius ||
           left < 2 * radius *
                          std::sqrt(static_cast<float>(std::max<std::ptrdiff_t>(
                              std::ranges::count_if(walkers_.records(), sharesEnd) - 1, 0))) +
                      radius;
}

glm::vec2 Crowd::stepTowardsGoal(Walker& walker, glm::vec2 from) const {
    if (!walker.goal) {
        return glm::vec2(0);
    }

    float speed = walker.agent->speed;
    if (walker.isSteered) {
        speed = std::clamp((walker.route->distanceLeft() - kCharacterTolerance) * kArrivalRate, 0.0f, speed);
    }

    const float stride = speed * static_cast<float>(world_.frameSeconds());
    if (walker.route) {
        return walker.route->step(std::min(stride, kLongestSlide / 2), walker.isSteered);
    }

    // No further than its radius, so that a long frame does not make it jump into the others.
    const float most = std::min(stride, walker.agent->radius);

    const glm::vec2 way = fromAbove(*walker.goal) - from;
    const float distance = glm::length(way);
    return distance > most ? way * (most / distance) : way;
}

void Crowd::move(Entity entity, Walker& walker, const Disc& disc) {
    const glm::vec3 position = placements_.worldMatrix(entity)[3];
    glm::vec3 place(disc.place.x, position.y, disc.place.y);
    if (walker.route && !walker.isSteered) {
        walker.route->moveTo(disc.place);
        place = walker.route->position() + glm::vec3(0, walker.lift, 0);
    }

    const glm::vec2 way = fromAbove(place - walker.settled.value_or(position));
    if (walker.agent->faces && glm::length(way) > 0.25 * walker.agent->speed * world_.frameSeconds()) {
        face(entity, way);
    }

    const glm::vec3 change = place - position;
    walker.settled = walker.isSteered ? position : place;
    if (walker.isSteered) {
        walkAt(world_, entity, change / std::max(static_cast<float>(world_.frameSeconds()), 1e-4f));
    } else if (glm::length(change) > 1e-5f * disc.radius) {
        if (const glm::vec3 within = glm::inverse(glm::mat3(placements_.frame(entity))) * change;
            std::isfinite(glm::length(within))) {
            world_.modify<Transform>(entity, [&](Transform& transform) { transform.position += within; });
        }
    }
}

void Crowd::face(Entity entity, const glm::vec2& way) {
    const glm::vec3 within = glm::inverse(glm::mat3(placements_.frame(entity))) * glm::vec3(way.x, 0, way.y);
    const float wanted = glm::degrees(std::atan2(-within.x, -within.z));
    const float most = kDegreesTurnedInSecond * static_cast<float>(world_.frameSeconds());
    if (std::isfinite(wanted)) {
        world_.modify<Transform>(entity, [&](Transform& transform) {
            transform.rotation.y +=
                std::clamp(std::remainder(wanted - transform.rotation.y, 360.0f), -most, most);
        });
    }
}

void Crowd::addGuides(Entity entity, std::vector<Guide>& out) {
    if (const Walker* walker = walkers_.find(entity)) {
        const float radius = walker->agent->radius;
        addArcGuides(placements_.worldMatrix(entity)[3], {radius, 0, 0}, {0, 0, radius}, 1,
                     {{0.45f, 0.85f, 0.95f, 1}}, out);
    }
}

} // namespace diorama
