#include "engine/script/lua/runtime.h"

#include "assets/asset_cache.h"
#include "engine/script/lua/binding.h"
#include "engine/script/lua/component_api.h"
#include "engine/script/lua/entity_api.h"
#include "engine/script/lua/function_api.h"
#include "engine/script/lua/lua_script.h"
#include "engine/script/lua/message_api.h"
#include "engine/script/lua/timer_api.h"
#include "engine/script/lua/world_api.h"
#include "script/lua/clocks.lua.h"
#include <cstring>

namespace diorama {

namespace {

int passClock(lua_State* lua) {
    const auto& pass = Runtime::of(lua).world().services().passClock;
    lua_pushnumber(lua, pass ? pass(lua_tonumber(lua, 1)) : lua_tonumber(lua, 1));
    return 1;
}

void openClocks(lua_State* lua) {
    luaL_loadbufferx(lua, kClocksLua, std::strlen(kClocksLua), "=clocks", "t");
    lua_pushcfunction(lua, guarded<passClock>);
    lua_call(lua, 1, 0);
}

} // namespace

Runtime::Runtime(World& world) : Sandbox(world.assets().root(), world.services().print), world_(world) {
    lua_State* lua = state();
    for (int* table : {&entityTable, &scriptTable}) {
        lua_newtable(lua);
        *table = luaL_ref(lua, LUA_REGISTRYINDEX);
    }

    openComponents(lua);
    openEntities(lua);
    openWorld(lua);
    openMessages(lua);
    openClocks(lua);
    advanceTasks = openTimers(lua);
    openFunctions(lua, world.schema());
}

Result<std::string> Runtime::readBytes(const std::string& path) {
    return world_.assets().readSource(path);
}

std::optional<Doer> Runtime::doer() const {
    const Entity entity = script != nullptr ? script->entity() : Entity();
    lua_Debug frame;
    for (int level = 1; lua_getstack(state(), level, &frame) != 0; ++level) {
        lua_getinfo(state(), "Sl", &frame);
        if (frame.source[0] == '@') {
            return Doer{
                Doer::Kind::Script, {}, {frame.source + 1, frame.srclen - 1}, frame.currentline, entity};
        }
    }

    // A tween has no line.
    return script != nullptr ? std::optional(Doer{Doer::Kind::Script, {}, script->path(), 0, entity})
                             : std::nullopt;
}

World& Runtime::worldToChange() const {
    if (restraint.where != nullptr) {
        reject("the World cannot be changed {}, which also runs in the editor", restraint.where);
    }
    return world_;
}

Sandbox::Fault Runtime::protectLoading(const Work& work) {
    constexpr std::chrono::seconds kLimit(10);

    // Each call has so long for free, so that a huge scene of quick ones opens.
    constexpr std::chrono::microseconds kAllowance(100);

    if (std::exchange(loadingFrame_, world_.frame()) != world_.frame()) {
        endLoading();
    }
    if (loadingTime_ > kLimit) {
        return timeout(
            fmt::format("not run, because top levels and init transforms have used up the {} seconds "
                        "that they get together for loading",
                        kLimit.count()));
    }

    const std::chrono::nanoseconds before = loadingTime_;
    const auto start = std::chrono::steady_clock::now();
    Fault fault = protect(work);
    loadingTime_ = std::max(before, before + (std::chrono::steady_clock::now() - start) - kAllowance);
    return fault;
}

std::shared_ptr<int> Runtime::keep(lua_State* lua) {
    // Indices are given back here, since whoever lets go of one may do so inside the collector.
    for (; !released_->empty(); released_->pop_back()) {
        luaL_unref(lua, LUA_REGISTRYINDEX, released_->back());
    }

    const int index = luaL_ref(lua, LUA_REGISTRYINDEX);
    return {new int(index), [released = released_](const int* held) {
                released->push_back(*held);
                delete held;
            }};
}

const LiveSet& Runtime::liveSet(ComponentId component) {
    return liveSets_.try_emplace(component, world_, component, liveClock_).first->second;
}

} // namespace diorama
