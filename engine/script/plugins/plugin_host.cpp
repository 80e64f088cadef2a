#include "engine/script/plugins/plugin_host.h"

#include "engine/script/lua/entity_api.h"
#include "engine/script/lua/lua_system.h"
#include "engine/script/lua/world_api.h"

namespace diorama {

PluginHost::PluginHost(World& world) : world_(world), runtime_(world.system<LuaSystem>()->runtime()) {}

void PluginHost::start() {
    for (const PluginFile& plugin : world_.schema().extension<PluginSet>()->plugins) {
        if (const Sandbox::Fault fault = evaluatePlugin(runtime_, plugin, declarations_)) {
            world_.report(*fault);
        }
    }
}

void PluginHost::runTransform(const std::string& name, const InitCall& call) {
    const std::shared_ptr<int> function = declarations_.functions["transform " + name];
    const Scoped restrained(runtime_.restraint, {"beyond its outputs in an init transform", call.entity,
                                                 world_.schema().transforms.find(name)->outputs});

    if (!function) {
        call.failures.push_back(lastTimeout_.value_or(Diagnostic{.message = "its plugin failed to load"}));
        return;
    }

    Sandbox::Fault fault = runtime_.protectLoading([&](lua_State* lua) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, *function);
        pushEntity(lua, call.entity);
        lua_call(lua, 1, 0);
    });
    if (!fault) {
        return;
    }

    call.failures.push_back(blame(*fault, "transform " + name));
    // Every entity with this transform would otherwise take as long again.
    if (runtime_.wasLastFaultATimeout()) {
        lastTimeout_ = call.failures.back();
        declarations_.functions.erase("transform " + name);
    }
}

void PluginHost::runStep(const std::string& system, const std::string& key) {
    const auto function = declarations_.functions.find(key);
    if (function == declarations_.functions.end()) {
        return;
    }

    const auto run = [&](lua_State* lua) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, *function->second);
        pushWorld(lua);
        lua_pushnumber(lua, world_.frameSeconds());
        lua_call(lua, 2, 0);
    };

    if (const Sandbox::Fault fault = runtime_.protect(std::cref(run))) {
        declarations_.functions.erase(function);
        Diagnostic blamed = blame(*fault, "system " + system);
        blamed.fix = "this step is not run again";
        world_.report(blamed);
    }
}

Diagnostic PluginHost::blame(const Diagnostic& fault, const std::string& key) {
    Diagnostic blamed = fault.file.empty() ? declarations_.places[key] : fault;
    blamed.message = key + ": " + fault.message;
    return blamed;
}

} // namespace diorama
