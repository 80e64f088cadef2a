#include "engine/spatial/placements.h"

#include "engine/spatial/transform.h"
#include "engine/world/remains.h"

#include "engine/world/exported_entity.h"
#include <glm/gtc/type_ptr.hpp>

namespace diorama {
namespace {

/// The product, in a form that compilers turn into SIMD, as they don't with GLM's.
glm::mat4 placedWithin(const glm::mat4& parent, const glm::mat4& local) {
    glm::mat4 placed;
    for (int column = 0; column < 4; ++column) {
        for (int row = 0; row < 4; ++row) {
            placed[column][row] = parent[0][row] * local[column].x + parent[1][row] * local[column].y +
                                  parent[2][row] * local[column].z + parent[3][row] * local[column].w;
        }
    }
    return placed;
}

} // namespace

Placements::Placements(World& world) : world_(world), transform_(world.schema().idOf<Transform>()) {
    world.observe(transform_, *this);
    world.observeTree(*this);
}

const glm::mat4& Placements::worldMatrix(Entity entity) {
    for (Entity above = entity; states_[above.index].stale && world_.exists(above);
         above = world_.parent(above)) {
        chain_.push_back(above);
    }

    for (; !chain_.empty(); chain_.pop_back()) {
        const Entity link = chain_.back();
        const glm::mat4& above = matrices_[world_.parent(link).index];
        const glm::mat4 parent = sockets_.contains(link) ? above * *sockets_.find(link) : above;
        const auto* transform = static_cast<const Transform*>(world_.data(link, transform_));
        matrices_[link.index] = transform != nullptr ? placedWithin(parent, transform->matrix()) : parent;
        states_[link.index].stale = false;
    }
    return matrices_[entity.index];
}

glm::mat4 Placements::lastWorldMatrix(Entity entity) {
    if (const auto last = lastMatrices_.find(entity); last != lastMatrices_.end()) {
        return last->second;
    }
    return world_.exists(entity) ? worldMatrix(entity) : glm::mat4(1);
}

void Placements::flush() {
    std::erase_if(lastMatrices_,
                  [&](const auto& last) { return world_.remains().find(last.first) == nullptr; });

    for (const Entity entity : queue_) {
        states_[entity.index].queued = 0;
        worldMatrix(entity);
    }
    queue_.clear();
}

void Placements::setSocket(Entity entity, const std::optional<glm::mat4>& socket) {
    if (socket != (sockets_.contains(entity) ? std::optional(*sockets_.find(entity)) : std::nullopt)) {
        if (socket) {
            sockets_.put(entity, *socket);
        } else {
            sockets_.remove(entity);
        }
        invalidate(entity);
        if (world_.writeObserver() != nullptr) {
            resocketed_.push_back(entity);
        }
    }
}

glm::mat4 Placements::frame(Entity entity) {
    const glm::mat4& above = worldMatrix(world_.parent(entity));
    return sockets_.contains(entity) ? above * *sockets_.find(entity) : above;
}

void Placements::report(Entity entity, std::vector<Member>& out) {
    if (world_.data(entity, transform_) != nullptr) {
        out.push_back({"worldMatrix", Value::numbers({glm::value_ptr(worldMatrix(entity)), 16})});
    }
}

void Placements::keepStates(KeptStates& out) {
    for (const Entity entity : resocketed_) {
        if (world_.exists(entity)) {
            out.push_back(
                {entity,
                 {sockets_.contains(entity) ? std::make_shared<glm::mat4>(*sockets_.find(entity)) : nullptr,
                  sizeof(glm::mat4)}});
        }
    }
    resocketed_.clear();
}

void Placements::showStates(const KeptStates& states) {
    for (const Entity entity : std::vector(sockets_.owners().begin(), sockets_.owners().end())) {
        setSocket(entity, std::nullopt);
    }
    for (const auto& [entity, state] : states) {
        if (state.data) {
            setSocket(entity, *static_cast<const glm::mat4*>(state.data.get()));
        }
    }
}

void Placements::addToExport(Entity entity, ExportedEntity& out) {
    if (const auto* transform = static_cast<const Transform*>(world_.data(entity, transform_))) {
        out.pose = {transform->position, glm::quat_cast(Transform{.rotation = transform->rotation}.matrix()),
                    transform->scale};
    }
}

void Placements::onCreated(Entity entity) {
    if (entity.index >= states_.size()) {
        states_.resize(entity.index + 1);
        matrices_.resize(entity.index + 1);
    }
    markStale(entity);
}

void Placements::invalidate(Entity root) {
    if (world_.valid(root)) {
        for (Entity entity = root; entity;) {
            if (states_[entity.index].stale) {
                entity = world_.nextSkippingChildren(entity, root);
            } else {
                markStale(entity);
                entity = world_.next(entity, root);
            }
        }
    }
}

void Placements::markStale(Entity entity) {
    State& state = states_[entity.index];
    state.stale = true;

    // One place for each slot keeps the queue bounded in a World that is never stepped.
    if (state.queued == 0) {
        queue_.emplace_back();
        state.queued = static_cast<std::uint32_t>(queue_.size());
    }
    queue_[state.queued - 1] = entity;

    for (const auto& listener : listeners_) {
        listener(entity);
    }
}

glm::mat4 worldMatrixOf(const World& world, Entity entity) {
    auto* placements = world.system<Placements>();
    return placements != nullptr ? placements->lastWorldMatrix(entity) : glm::mat4(1);
}

glm::mat4 frameOf(const World& world, Entity entity) {
    auto* placements = world.system<Placements>();
    return placements != nullptr ? placements->frame(entity) : glm::mat4(1);
}

} // namespace diorama
