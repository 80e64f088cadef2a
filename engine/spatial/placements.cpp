#include "engine/spatial/placements.h"

#include "engine/spatial/transform.h"
#include "engine/world/remains.h"

#include "engine/world/exported_entity.h"
#include <glm/gtc/type_ptr.hpp>

namespace diorama {
namespace {

/// The product of two matrices that are given by their rows, in a form that compilers turn into SIMD.
glm::mat3x4 placedWithin(const glm::mat3x4& parent, const glm::mat3x4& local) {
    constexpr std::array<float, 4> kLastRow{0, 0, 0, 1};
    glm::mat3x4 placed;
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 4; ++column) {
            placed[row][column] = parent[row].x * local[0][column] + parent[row].y * local[1][column] +
                                  parent[row].z * local[2][column] + parent[row].w * kLastRow[column];
        }
    }
    return placed;
}

glm::mat3x4 rowsOf(const glm::mat4& matrix) {
    return glm::transpose(glm::mat4x3(matrix));
}

} // namespace

Placements::Placements(World& world) : world_(world), transform_(world.schema().idOf<Transform>()) {
    states_.make(0);
    rows_.make(0) = Rows(1);
    world.observe(transform_, *this);
    world.observeTree(*this);
}

glm::mat4 Placements::worldMatrix(Entity entity) {
    if (states_[entity.index].stale) {
        update(entity);
    }
    const Rows* rows = rows_.find(entity.index);
    return rows != nullptr ? glm::mat4(glm::transpose(*rows)) : glm::mat4(1);
}

void Placements::update(Entity entity) {
    const auto place = [&](Entity link) {
        Rows above = rows_[world_.parent(link).index];
        if (const glm::mat4* socket = sockets_.find(link)) {
            above = placedWithin(above, rowsOf(*socket));
        }

        const auto* transform = static_cast<const Transform*>(world_.data(link, transform_));
        rows_.make(link.index) = transform != nullptr ? placedWithin(above, transform->rows()) : above;
        states_[link.index].stale = false;
    };
    if (!world_.exists(entity)) {
        return;
    }

    for (Entity above = world_.parent(entity); states_[above.index].stale; above = world_.parent(above)) {
        chain_.push_back(above);
    }
    for (; !chain_.empty(); chain_.pop_back()) {
        place(chain_.back());
    }
    place(entity);
}

void Placements::onMoved(ComponentId component, std::function<void(Entity)> listener) {
    componentListeners_.emplace_back(component, std::move(listener));
    lastRecipe_ = nullptr;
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
        State& state = states_[entity.index];
        state.queued = 0;
        if (state.stale) {
            update(entity);
        }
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
    const glm::mat4 above = worldMatrix(world_.parent(entity));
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
    states_.make(entity.index);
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

    const Recipe& recipe = world_.recipe(entity);
    if (std::exchange(lastRecipe_, &recipe) != &recipe) {
        isListenedTo_ = std::ranges::any_of(componentListeners_,
                                            [&](const auto& each) { return recipe.has(each.first); });
    }
    if (isListenedTo_) {
        for (const auto& [component, listener] : componentListeners_) {
            if (recipe.has(component)) {
                listener(entity);
            }
        }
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
