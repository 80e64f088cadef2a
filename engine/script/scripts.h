#pragma once

#include "engine/script/script_queue.h"
#include "engine/world/world.h"

namespace diorama {

/// Runs the lifecycle of a World's scripts.
class Scripts final : public System, private ComponentObserver, private EventObserver {
public:
    explicit Scripts(World& world);
    ~Scripts() override;

    World& world() const { return world_; }
    ComponentId component() const { return component_; }

    /// The class that a source names, loaded once. Null for a native one that does not exist.
    ScriptClass* classOf(const std::string& source);

    /// An entity's scripts that are not destroyed, in order.
    std::span<const std::unique_ptr<Script>> on(Entity entity) const;

    /// Appends an enabled script, and the policy if the entity lacks it. Null if the entity is destroyed.
    /// The script may be destroyed already, but lasts until the frame ends.
    Result<Script*> add(Entity entity, const std::string& source, const Value& properties = {});
    void destroy(Script& script);

    /// Sends the callbacks that its flags now call for.
    void settle(Script& script);

    void startPass();
    void updatePass();
    void lateUpdatePass();
    void destroyPass();

    /// For Start, Update or LateUpdate.
    std::span<Script* const> queued(Callback callback) const;

    void shuffle(std::uint64_t seed) override { shuffler_.emplace(seed); }
    void onSceneEnded() override { destroyPass(); }
    void onFilesChanged(const Names& paths) override;

private:
    bool followsLiveness() const override { return false; }
    void onAdded(Entity entity) override { match(entity); }
    void onChanged(Entity entity) override { match(entity); }
    void onItemAdded(Entity entity) override;

    /// Only `destroy` removes one, and has retired its script already.
    void onItemRemoved(Entity /*entity*/) override {}

    void onItemsUnsettled(Entity entity) override;
    void onRemoved(Entity entity) override;
    void onEvent(Entity entity, const EventType& event, std::span<const Datum> arguments) override;

    /// Gives the entity a script for each of its items, and no other.
    void match(Entity entity);
    std::unique_ptr<Script> instantiate(Entity entity, const std::shared_ptr<ListItem>& item);
    void retire(Script& script);
    void turnOff(Script& script);
    void requeue(Script& script);

    template <class Call>
    void send(Script& script, Callback callback, Call call);
    template <class Call>
    void guard(Script& script, Call call);
    /// Visits the scripts that the entity has now and that `wanted` accepts, whatever the visits change.
    template <class Test, class Visit>
    void forEachOn(Entity entity, Test wanted, Visit visit);

    World& world_;
    ComponentId component_;

    /// At an entity's index.
    std::vector<std::vector<std::unique_ptr<Script>>> byEntity_;
    std::vector<std::unique_ptr<Script>> doomed_;
    std::vector<Script*> visits_;

    ScriptQueue toStart_{0};
    ScriptQueue toUpdate_{1};
    ScriptQueue toLateUpdate_{2};
    ScriptQueue hearingAll_{3};
    std::optional<std::mt19937_64> shuffler_;
};

} // namespace diorama
