#pragma once

#include "engine/script/lua/lua_class.h"

namespace diorama {

class LuaScript final : public Script {
public:
    explicit LuaScript(LuaClass& type) : class_(type), runtime_(type.runtime_) {}
    ~LuaScript() override;

    void onAwake() override { call(Callback::Awake); }
    void onEnable() override { call(Callback::Enable); }
    void onStart() override { call(Callback::Start); }
    void onUpdate(double seconds) override { call(Callback::Update, seconds); }
    void onLateUpdate(double seconds) override { call(Callback::LateUpdate, seconds); }
    void onDisable() override { call(Callback::Disable); }
    void onDestroy() override { call(Callback::Destroy); }
    void onEvent(const EventType& event, std::span<const Datum> arguments) override;

    /// `self` is made when it is first needed, by which time the entities that it refers to exist.
    void pushSelf(lua_State* lua);

    bool isFrom(const std::string& source) const { return normalPath(slot().source) == normalPath(source); }

    /// Closes the mailbox when this script ends.
    void own(const std::shared_ptr<std::shared_ptr<Mailbox>>& mailbox);

    /// Its list of timers, which are advanced from now on.
    void pushTasks(lua_State* lua);

    const std::string& path() const;

    /// Advances those of all scripts that are on.
    static void advanceTimers(Runtime& runtime);

    /// After a reload: gives new properties their values, and untouched ones their new defaults.
    void upgrade(const Fields& before);

private:
    std::optional<FieldValue> read(const Field& property) override;
    void write(const Field& property, const FieldValue& value) override;

    void call(Callback callback, std::optional<double> seconds = {});
    template <class Push>
    void attempt(const std::shared_ptr<int>& function, Push push);
    void failIn(const std::shared_ptr<int>& function, Diagnostic fault);
    void advanceTasks();
    FieldValue writtenValue(const Field& property) const;

    LuaClass& class_;
    Runtime& runtime_;
    std::shared_ptr<int> self_;

    /// What `self_` holds, without the trip to memory.
    int selfIndex_ = LUA_NOREF;
    std::vector<std::weak_ptr<std::shared_ptr<Mailbox>>> mailboxes_;

    /// Null unless it is among the Runtime's timed scripts, at that index.
    std::shared_ptr<int> tasks_;
    std::size_t timedIndex_ = 0;
};

} // namespace diorama
