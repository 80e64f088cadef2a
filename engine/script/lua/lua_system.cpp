#include "engine/script/lua/lua_system.h"

#include "engine/script/lua/entity_api.h"
#include "engine/script/lua/lua_script.h"
#include "engine/script/scripts.h"

namespace diorama {

LuaSystem::LuaSystem(World& world) : world_(world) {
    world.observeTree(*this);
}

LuaSystem::~LuaSystem() = default;

Runtime& LuaSystem::runtime() {
    if (!runtime_) {
        runtime_ = std::make_unique<Runtime>(world_);
    }
    return *runtime_;
}

ScriptClass& LuaSystem::classOf(const std::string& path) {
    const auto [entry, isNew] = classes_.try_emplace(path);
    if (isNew) {
        entry->second = std::make_unique<LuaClass>(runtime(), path);
        entry->second->load();
    }
    return *entry->second;
}

std::vector<const ScriptClass*> LuaSystem::reload(const Names& paths) {
    std::vector<const ScriptClass*> reloaded;

    for (const std::string& path : runtime_ ? runtime_->forget(paths) : std::set<std::string>()) {
        if (const auto known = classes_.find(path); known != classes_.end()) {
            LuaClass& type = *known->second;
            const std::shared_ptr<const Fields> before = type.properties;

            type.load();
            reloaded.push_back(&type);
            if (type.fault) {
                world_.report(*type.fault);
            } else if (before) {
                upgradeScripts(type, *before);
            }
        }
    }
    return reloaded;
}

std::uint64_t LuaSystem::allocations() const {
    return runtime_ ? runtime_->allocations() : 0;
}

void LuaSystem::shuffle(std::uint64_t seed) {
    runtime().shuffler.emplace(seed);
}

void LuaSystem::listFiles(Names& out) const {
    if (runtime_) {
        for (const auto& [path, requirers] : runtime_->files()) {
            out.push_back(path);
        }
    }
}

void LuaSystem::check(Diagnostics& out) const {
    for (const auto& [path, type] : classes_) {
        out.insert(out.end(), type->warnings.begin(), type->warnings.end());
    }
}

void LuaSystem::onDestroyed(Entity entity) {
    if (runtime_) {
        runtime_->protect([&](lua_State* lua) { forgetEntity(lua, entity); });
    }
}

void LuaSystem::upgradeScripts(const LuaClass& type, const Fields& before) {
    const Scripts& scripts = *world_.system<Scripts>();

    for (Entity entity = world_.firstChild({}); entity; entity = world_.next(entity)) {
        for (const std::unique_ptr<Script>& script : scripts.on(entity)) {
            if (&script->type() == &type) {
                static_cast<LuaScript&>(*script).upgrade(before);
            }
        }
    }
}

} // namespace diorama
