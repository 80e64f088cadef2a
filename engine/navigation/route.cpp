#include "engine/navigation/route.h"

namespace diorama {

namespace {

/// A goal may move by this part of its distance before the way to it is searched again.
constexpr float kGoalSlack = 0.1f;

} // namespace

std::optional<Route> Route::from(const std::shared_ptr<Pathfinder>& pathfinder, const glm::vec3& position) {
    const std::optional<NavPoint> point = pathfinder ? pathfinder->standingPlaceFor(position) : std::nullopt;
    if (!point) {
        return std::nullopt;
    }

    Route route;
    route.pathfinder_ = pathfinder;
    route.point_ = *point;
    return route;
}

bool Route::settle() {
    const std::shared_ptr<Pathfinder> pathfinder = pathfinder_.lock();
    if (pathfinder && pathfinder->isValid(point_)) {
        return true;
    }

    const std::optional<Route> anew = from(pathfinder, point_.position);
    *this = anew.value_or(Route());
    return anew.has_value();
}

bool Route::needsSearch(const glm::vec3& goal) const {
    if (!isFor(goal)) {
        return true;
    }
    return revision_ != pathfinder_.lock()->mesh().tilesBuilt() &&
           (!corridor_.isComplete || corridor_.polygons.size() > 1);
}

bool Route::isFor(const glm::vec3& goal) const {
    return goal_ && glm::distance(goal, *goal_) <= kGoalSlack * glm::distance(goal, point_.position);
}

std::size_t Route::search(const glm::vec3& goal) {
    const std::shared_ptr<Pathfinder> pathfinder = pathfinder_.lock();
    const std::size_t before = pathfinder->effort();

    std::optional<NavPoint> end = pathfinder->locate(goal);
    if (!end) {
        end = pathfinder->nearest(goal);
    }
    corridor_ = pathfinder->search(point_, end.value_or(point_));
    goal_ = goal;
    revision_ = pathfinder->mesh().tilesBuilt();
    corner_.reset();
    return pathfinder->effort() - before;
}

glm::vec2 Route::step(float length, bool keepsClear) {
    if (corridor_.polygons.empty()) {
        return glm::vec2(0);
    }

    const auto way = [&] { return fromAbove(corner_->position - point_.position); };
    if (keepsClear || !corner_ || corner_->polygon != point_.polygon || glm::length(way()) <= length) {
        const std::shared_ptr<Pathfinder> pathfinder = pathfinder_.lock();
        const float clearance = keepsClear ? pathfinder->mesh().grid().area.radius / 2 : 0;
        corner_ = {point_.polygon, pathfinder->nextCorner(point_.position, corridor_, length, clearance)};
    }
    const float distance = glm::length(way());
    return distance > length ? way() * (length / distance) : way();
}

void Route::moveTo(const glm::vec2& place) {
    if (place == fromAbove(point_.position)) {
        return;
    }

    const glm::vec3 towards(place.x, point_.position.y, place.y);
    pathfinder_.lock()->slide(point_, towards, corridor_);
}

float Route::distanceLeft() const {
    return goal_ ? glm::distance(point_.position, corridor_.end) : 0;
}

} // namespace diorama
