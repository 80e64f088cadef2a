#include "engine/physics/solids.h"

#include "assets/asset_cache.h"
#include "engine/physics/body_builder.h"
#include "engine/physics/geometry/polytope.h"

#include <glm/gtc/matrix_transform.hpp>

namespace diorama {

namespace {

Model modelOfHull(const ShapeCache::Hull& hull) {
    Geometry geometry;
    for (const glm::vec3& corner : hull.corners) {
        geometry.vertices.push_back({corner});
    }
    for (const Polytope::Face& face : hull.polytope->faces) {
        for (std::size_t next = 2; next < face.corners.size(); ++next) {
            for (const int corner : {face.corners[0], face.corners[next - 1], face.corners[next]}) {
                geometry.indices.push_back(corner);
            }
        }
    }
    return modelOf(std::move(geometry), {});
}

} // namespace

bool followsTheGround(const World& world, Entity entity) {
    const auto* mesh = world.get<SolidMesh>(entity);
    return mesh != nullptr && mesh->followsTheGround;
}

Solids::Solids(World& world)
    : world_(world), collider_(world.schema().idOf<Collider>()),
      solidMesh_(world.schema().idOf<SolidMesh>()) {}

void Solids::catchUp() {
    // Only from here on does it hear of changes, so a World that never asks pays nothing.
    if (!std::exchange(hasBegun_, true)) {
        const Schema& schema = world_.schema();
        const Relay::Hook one = [this](Entity entity) { outdate(entity); };
        const Relay::Hook all = [this](Entity entity) { outdateBelow(entity); };
        for (const ComponentId component :
             {collider_, solidMesh_, schema.idOf<Shape>(), schema.idOf<LoadedModel>()}) {
            relays_.emplace_back(world_, component, Relay::Hooks{one, one, one, one, one});
        }
        std::vector movers = carriers_;
        movers.insert(movers.end(), {schema.idOf<Rigidbody>(), schema.idOf<CharacterController>()});
        for (const ComponentId component : movers) {
            relays_.emplace_back(world_, component, Relay::Hooks{all, all, all, all, all});
        }
        world_.observeTree(*this);
        world_.system<Placements>()->onMoved([this](Entity entity) {
            if (solids_.contains(entity) || (!groups_.empty() && !isDriven(entity))) {
                outdate(entity);
            }
        });

        for (Entity entity = world_.firstChild({}); entity; entity = world_.next(entity)) {
            outdate(entity);
        }
    }

    for (const Entity entity : std::exchange(outdated_, {})) {
        const std::vector<Solid> now = solidsOf(entity);
        const std::vector<Solid> before = std::exchange(solids_[entity], now);
        if (now.empty()) {
            solids_.erase(entity);
        }
        if (now != before) {
            notifyListeners(entity, before, now);
        }
    }
}

std::vector<Solid> Solids::within(const Aabb& box, const std::function<bool(const Solid&)>& wants) {
    catchUp();

    std::vector<Solid> found;
    for (const auto& [entity, solids] : solids_) {
        for (const Solid& solid : solids) {
            if (box.meets(solid.bounds) && wants(solid)) {
                found.push_back(solid);
            }
        }
    }
    std::ranges::stable_sort(found, {},
                             [&](const Solid& solid) { return std::string_view(world_.id(solid.entity)); });
    return found;
}

bool Solids::isDriven(Entity entity) const {
    const auto isCarried = [&](ComponentId component) { return world_.data(entity, component) != nullptr; };
    while (entity && !Body::isMovedByPhysics(kindOf(world_, entity)) &&
           std::ranges::none_of(carriers_, isCarried)) {
        entity = world_.parent(entity);
    }
    return static_cast<bool>(entity);
}

void Solids::outdate(Entity entity) {
    const auto add = [&](Entity each) {
        if (outdated_.empty()) {
            world_.defer([this] { catchUp(); });
        }
        outdated_.insert(each);
    };

    if (solids_.contains(entity) || world_.data(entity, collider_) != nullptr ||
        world_.data(entity, solidMesh_) != nullptr) {
        add(entity);
    }
    for (Entity above = world_.parent(entity); above && !groups_.empty(); above = world_.parent(above)) {
        if (groups_.contains(above)) {
            add(above);
        }
    }
}

void Solids::outdateBelow(Entity root) {
    for (Entity entity = root; entity; entity = world_.next(entity, root)) {
        outdate(entity);
    }
}

std::vector<Solid> Solids::solidsOf(Entity entity) {
    groups_.erase(entity);
    if (!world_.valid(entity) || isDriven(entity)) {
        return {};
    }

    const glm::mat4 matrix = worldMatrixOf(world_, entity);
    if (const SolidMesh* mesh = solidMeshOf(world_, entity)) {
        return {solidOf(entity, shapeOfSolid(*mesh), matrix)};
    }

    const auto* collider = liveComponent<Collider>(world_, entity);
    const auto* shape = world_.get<Shape>(entity);
    if (collider == nullptr || shape == nullptr) {
        return {};
    }
    if (!shape->fitsGroup) {
        return {solidOf(entity, *shape, matrix)};
    }

    groups_.insert(entity);
    const GroupFit fit = fitGroup(world_, entity, shapes_);
    std::vector<Solid> solids;
    if (fit.shape) {
        solids.push_back(solidOf(entity, *fit.shape, matrix));
    }
    for (const Entity member : fit.members) {
        solids.push_back(solidOf(entity, memberShapeOf(world_, member), worldMatrixOf(world_, member)));
    }
    return solids;
}

Solid Solids::solidOf(Entity owner, const Shape& shape, const glm::mat4& matrix) {
    Solid solid{owner, matrix, {}, shape.model, shape.large};
    if (const auto* collider = world_.get<Collider>(owner); collider != nullptr && collider->trigger) {
        solid.solidity = Solidity::Trigger;
    } else if (followsTheGround(world_, owner)) {
        solid.solidity = Solidity::Obstacle;
    }

    if (shape.type == ShapeType::Hull) {
        const ShapeCache::Hull& hull = shapes_.hullOf(shape.model);
        if (!hulls_.contains(hull.polytope)) {
            std::erase_if(hulls_, [](const auto& each) { return each.first.expired(); });
            hulls_[hull.polytope] = std::make_shared<const Model>(modelOfHull(hull));
        }
        solid.model = hulls_[hull.polytope];
    } else if (shape.type != ShapeType::Mesh) {
        // In the order of ShapeType.
        constexpr std::array kModels{"builtin:box", "builtin:sphere", "builtin:capsule"};
        const PlacedShape placed(shape, matrix);
        solid.model = world_.assets().model(kModels.at(static_cast<std::size_t>(shape.type))).value();
        solid.matrix = glm::scale(placed.pose, 2.0f * placed.half / solid.model->bounds.size());
    }

    const Aabb bounds = (solid.large ? solid.large->bounds() : solid.model->bounds).transformed(solid.matrix);
    solid.bounds = std::isfinite(bounds.radius()) ? bounds : Aabb();
    return solid;
}

void Solids::notifyListeners(Entity entity, std::span<const Solid> before,
                             std::span<const Solid> after) const {
    Solidity solidity = Solidity::Trigger;
    for (const std::span<const Solid> state : {before, after}) {
        if (!state.empty()) {
            solidity = std::max(solidity, state.front().solidity);
        }
    }

    const auto tell = [&](const Aabb& box) {
        for (const Listener& listener : listeners_) {
            listener({entity, box, solidity});
        }
    };

    if (before.size() == 1 && after.size() == 1 && before[0].large && after[0].large &&
        before[0].matrix == after[0].matrix) {
        tell(after[0].large->changeSince(*before[0].large).transformed(after[0].matrix));
        return;
    }

    // A group's members mostly stay as they were.
    for (std::size_t index = 0; index < std::max(before.size(), after.size()); ++index) {
        if (index >= std::min(before.size(), after.size()) || before[index] != after[index]) {
            for (const std::span<const Solid> state : {before, after}) {
                tell(index < state.size() ? state[index].bounds : Aabb());
            }
        }
    }
}

} // namespace diorama
