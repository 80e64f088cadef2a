#include "engine/spline/splines.h"

#include "engine/physics/solids.h"
#include "engine/render/meshes.h"
#include "engine/spatial/transform.h"
#include "engine/world/entity_diagnostics.h"

namespace diorama {

namespace {

/// The ground may be so many metres above or below the curve.
constexpr float kGroundReach = 10;

constexpr Color kSplineColor{{0.55f, 0.85f, 1, 1}};

} // namespace

Splines::Splines(World& world)
    : world_(world), spline_(world.schema().idOf<Spline>()),
      splineRelay_(world, spline_,
                   {.live = [this](Entity entity) { setLive(entity, true); },
                    .notLive = [this](Entity entity) { setLive(entity, false); }}),
      curveRelay_(world, world.schema().idOf<SplineCurve>(),
                  {.added =
                       [this](Entity entity) {
                           lines_[entity];
                           outdate(entity);
                       },
                   .changed = [this](Entity entity) { outdate(entity); },
                   .removed =
                       [this](Entity entity) {
                           outdate(entity);
                           lines_.erase(entity);
                           grounds_.erase(entity);
                       }}),
      followerRelay_(world, world.schema().idOf<Follower>(),
                     {.live = [this](Entity entity) { followers_.put(entity, {}); },
                      .notLive = [this](Entity entity) { followers_.remove(entity); }}) {
    world.system<Meshes>()->drawWhileLive(spline_);
    world.system<Solids>()->ignoreCarriersOf(world.schema().idOf<Follower>());
    world.system<Placements>()->onMoved(spline_, [this](Entity entity) {
        if (lines_.contains(entity)) {
            outdate(entity);
        }
        if (grounds_.contains(entity)) {
            reshapeLater(entity);
        }
    });
    world.system<Solids>()->listen([this](const SolidChange& change) {
        for (const auto& [entity, ground] : grounds_) {
            if (ground.meets(change.box) && change.solidity == Solidity::Ground && change.entity != entity) {
                reshapeLater(entity);
            }
        }
    });
}

const Polyline* Splines::lineOf(Entity entity) {
    const auto known = lines_.find(entity);
    if (known == lines_.end()) {
        return nullptr;
    }
    if (!known->second) {
        known->second = world_.get<SplineCurve>(entity)->line.transformed(worldMatrixOf(world_, entity));
    }
    return &*known->second;
}

void Splines::setLive(Entity entity, bool isLive) {
    if (isLive) {
        live_.put(entity, {});
    } else {
        live_.remove(entity);
    }
    outdate(entity);
    reshapeLater(entity);
}

void Splines::outdate(Entity entity) {
    if (const auto known = lines_.find(entity); known != lines_.end()) {
        known->second.reset();
    }
    for (const auto& listener : listeners_) {
        listener(entity);
    }
}

void Splines::reshapeLater(Entity entity) {
    if (reshaping_.insert(entity).second) {
        world_.defer([this, entity] {
            reshaping_.erase(entity);
            world_.modify<SplineGround>(entity, [](SplineGround& /*ground*/) {});
        });
    }
}

Grounding Splines::groundingFor(Entity entity) {
    const Spline& spline = *world_.get<Spline>(entity);
    if (!spline.onGround) {
        return {};
    }

    const glm::mat4 matrix = worldMatrixOf(world_, entity);
    const float margin = kGroundReach + spline.width + glm::length(spline.offset);
    const Aabb& reach = grounds_[entity] =
        world_.get<SplineCurve>(entity)->line.bounds().grown(glm::vec3(margin)).transformed(matrix);
    const auto carries = [&](const Solid& solid) { return solid.isGround() && solid.entity != entity; };

    return [ground = SolidSet(world_.system<Solids>()->within(reach, carries), glm::inverse(matrix))](
               const glm::vec3& point) {
        return glm::vec3(point.x, ground.groundNear(point, kGroundReach).value_or(point.y), point.z);
    };
}

void Splines::moveFollowers() {
    for (const Entity entity : followers_.owners()) {
        Follower& follower = *world_.getUnobserved<Follower>(entity);
        const Entity spline =
            follower.spline.id.empty() ? world_.parent(entity) : world_.find(follower.spline.id);

        // One that carried its own spline along would run away.
        const Polyline* line =
            live_.contains(spline) && !world_.isWithin(spline, entity) ? lineOf(spline) : nullptr;
        if (line != nullptr && line->length() > 0) {
            move(entity, follower, *line);
        }
    }
}

void Splines::move(Entity entity, Follower& follower, const Polyline& line) {
    // The way back counts as a second length.
    const double travelled = follower.distance + follower.speed * world_.frameSeconds();
    const double round = line.length() * (follower.ending == Ending::Return ? 2 : 1);
    follower.distance = static_cast<float>(follower.ending == Ending::Stop ? std::clamp(travelled, 0.0, round)
                                                                           : glm::mod(travelled, round));

    const bool isReturning = follower.distance > line.length();
    const float metres = isReturning ? 2 * line.length() - follower.distance : follower.distance;
    const glm::mat4 toParent = glm::inverse(frameOf(world_, entity));
    const glm::vec3 way =
        toParent *
        glm::vec4(line.directionAt(metres) * (isReturning == (follower.speed < 0) ? 1.0f : -1.0f), 0);
    const glm::vec3 position = toParent * glm::vec4(line.at(metres), 1);
    if (!std::isfinite(glm::length(position + way))) {
        return;
    }

    world_.modify<Transform>(entity, [&](Transform& transform) {
        transform.position = position;
        if (follower.faces) {
            transform.rotation = glm::degrees(
                glm::vec3(std::atan2(way.y, std::hypot(way.x, way.z)), std::atan2(-way.x, -way.z), 0));
        }
    });
}

void Splines::check(Diagnostics& out) const {
    for (const auto& [entity, line] : lines_) {
        if (!(world_.get<SplineCurve>(entity)->line.length() > 0)) {
            out.push_back(warningOn(world_, entity, fieldPath("spline", "points"),
                                    "it has no length, since it lacks two points that differ",
                                    "add one with the Spline tool"));
        }
    }
    for (const Entity entity : followers_.owners()) {
        const std::string& id = world_.get<Follower>(entity)->spline.id;
        const Entity spline = id.empty() ? world_.parent(entity) : world_.find(id);
        if (!lines_.contains(spline) || world_.isWithin(spline, entity)) {
            out.push_back(warningOn(world_, entity, fieldPath("follower", "spline"),
                                    "it has no spline to follow",
                                    "choose one that is not on or below this entity"));
        }
    }
}

void Splines::addGuides(Entity entity, std::vector<Guide>& out) {
    const Polyline* line = live_.contains(entity) ? lineOf(entity) : nullptr;
    if (line == nullptr) {
        return;
    }

    for (std::size_t next = 1; next < line->points().size(); ++next) {
        out.push_back({line->points()[next - 1], line->points()[next], kSplineColor});
    }
}

} // namespace diorama
