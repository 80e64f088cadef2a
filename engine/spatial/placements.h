#pragma once

#include "engine/world/live_array.h"
#include "engine/world/world.h"

#include <glm/glm.hpp>
#include <map>

namespace diorama {

/// World matrices. They are recomputed only below what moved, and are right whenever they are read.
class Placements final : public System, private ComponentObserver, private TreeObserver {
public:
    explicit Placements(World& world);

    /// An entity without a transform has its parent's.
    glm::mat4 worldMatrix(Entity entity);

    /// The same, and for an entity that was destroyed lately its last one. After that, the identity.
    glm::mat4 lastWorldMatrix(Entity entity);

    /// Brings all matrices up to date, after which reading them changes nothing.
    void flush();

    /// Puts a matrix between an entity and its parent, such as a joint's, or takes it away.
    void setSocket(Entity entity, const std::optional<glm::mat4>& socket);

    /// The space that an entity's transform is in: its parent's, through its socket.
    glm::mat4 frame(Entity entity);

    /// `listener` hears of each entity whose matrix goes out of date.
    void onMoved(std::function<void(Entity)> listener) { listeners_.push_back(std::move(listener)); }

    /// The same for only those that have a component, which costs nothing for the rest.
    void onMoved(ComponentId component, std::function<void(Entity)> listener);

    void report(Entity entity, std::vector<Member>& out) override;
    void keepStates(KeptStates& out) override;
    void showStates(const KeptStates& states) override;
    void addToExport(Entity entity, ExportedEntity& out) override;

private:
    bool followsLiveness() const override { return false; }
    void onAdded(Entity entity) override { invalidate(entity); }
    void onChanged(Entity entity) override { invalidate(entity); }
    void onRemoved(Entity entity) override { invalidate(entity); }
    void onReparented(Entity entity) override { invalidate(entity); }
    void onCreated(Entity entity) override;
    void onKeepingRemains(Entity entity) override { lastMatrices_[entity] = worldMatrix(entity); }

    void update(Entity entity);
    void invalidate(Entity root);
    void markStale(Entity entity);

    /// The first three rows of a matrix, whose last is always 0, 0, 0, 1.
    using Rows = glm::mat3x4;

    struct State {

        /// If so, all its descendants are too.
        bool stale = false;
        /// Its place in `queue_`, from 1.
        std::uint32_t queued = 0;
    };

    const World& world_;
    ComponentId transform_;
    Column<State> states_;

    /// Each is made when it is first worked out.
    Column<Rows> rows_;
    std::vector<Entity> queue_;
    std::vector<Entity> chain_;
    LiveArray<glm::mat4> sockets_;
    /// Those whose sockets have changed in this frame, while someone keeps a history.
    std::vector<Entity> resocketed_;
    std::map<Entity, glm::mat4> lastMatrices_;
    std::vector<std::function<void(Entity)>> listeners_;
    std::vector<std::pair<ComponentId, std::function<void(Entity)>>> componentListeners_;

    /// The recipe of what moved last, and whether it has any of those components.
    const Recipe* lastRecipe_ = nullptr;
    bool isListenedTo_ = false;
};

/// The identity in a World without placements. An entity that was destroyed lately has its last one.
glm::mat4 worldMatrixOf(const World& world, Entity entity);

glm::mat4 frameOf(const World& world, Entity entity);

} // namespace diorama
