#pragma once

#include "engine/script/lua/sandbox.h"
#include "engine/script/lua/scoped.h"
#include "engine/world/live_set.h"
#include <chrono>
#include <random>
#include <utility>

namespace diorama {

class LuaScript;

/// The Sandbox of one World, with the API that its scripts and plugins share.
class Runtime final : public Sandbox {
public:
    /// What code that also runs in the editor may change: nothing, or an init transform's outputs.
    struct Restraint {
        const char* where = nullptr;
        Entity entity;
        std::span<const ComponentId> outputs;
    };

    explicit Runtime(World& world);
    ~Runtime() override { close(); }

    static Runtime& of(lua_State* lua) { return static_cast<Runtime&>(Sandbox::of(lua)); }

    World& world() const { return world_; }
    /// Nothing unless Lua is running.
    std::optional<Doer> doer() const;

    /// Throws while there is a restraint.
    World& worldToChange() const;

    /// As `protect`, for top levels and init transforms. Together they have a time limit too, or a project
    /// with many slow ones would never open.
    Fault protectLoading(const Work& work);

    /// Gives them their full time again. So does each frame.
    void endLoading() { loadingTime_ = {}; }

    /// Keeps the value on top of the stack alive for as long as the result lives, and pops it.
    /// The result holds its registry index, and may outlive this.
    std::shared_ptr<int> keep(lua_State* lua);

    const LiveSet& liveSet(ComponentId component);
    std::uint64_t liveClock() const { return liveClock_; }

    /// A nested field's table, which a script may change in place until its call ends.
    struct Loan {
        FieldValue given;
        Result<Value> asRead;
        std::shared_ptr<int> table;
    };
    std::map<std::pair<Entity, const Field*>, Loan> loans;

    Restraint restraint;
    /// Reorders what has no promised order, if that was asked for.
    std::optional<std::mt19937_64> shuffler;
    /// The script whose callback runs, if any.
    LuaScript* script = nullptr;

    /// The scripts that have timers. One that ends leaves a null.
    std::vector<LuaScript*> timed;
    int advanceTasks = LUA_NOREF;

    /// Registry indices of tables: entities by their index, and a LuaScript by its `self`.
    int entityTable = LUA_NOREF;
    int scriptTable = LUA_NOREF;

    /// Only compared, which is quicker than looking it up by its name.
    const void* entityMetatable = nullptr;

private:
    Result<std::string> readBytes(const std::string& path) override;

    World& world_;
    std::shared_ptr<std::vector<int>> released_ = std::make_shared<std::vector<int>>();
    std::map<ComponentId, LiveSet> liveSets_;
    std::uint64_t liveClock_ = 0;
    std::chrono::nanoseconds loadingTime_{};
    std::uint64_t loadingFrame_ = 0;
};

} // namespace diorama
