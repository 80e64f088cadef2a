#include "engine/script/lua/lua_system.h"

#include "assets/asset_cache.h"
#include "engine/script/lua/entity_api.h"
#include "engine/script/lua/lua_script.h"
#include "engine/script/native_script.h"
#include "engine/script/scripts.h"

namespace diorama {

LuaSystem::LuaSystem(World& world) : world_(world) {
    world.observeTree(*this);
}

LuaSystem::~LuaSystem() = default;

Runtime& LuaSystem::runtime() {
    if (!runtime_) {
        runtime_ = std::make_unique<Runtime>(world_);
        world_.findScriptsWith([this] { return runtime_->doer(); });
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
    for (const std::string& path : paths) {
        literalPaths_.erase(path);
    }

    std::vector<const ScriptClass*> reloaded;

    if (runtime_) {
        for (const std::string& path : runtime_->forget(paths)) {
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
    }
    return reloaded;
}

std::uint64_t LuaSystem::allocations() const {
    return runtime_ ? runtime_->allocations() : 0;
}

void LuaSystem::advanceTimers() {
    if (runtime_) {
        LuaScript::advanceTimers(*runtime_);
    }
}

void LuaSystem::refresh() {
    if (runtime_) {
        runtime_->endLoading();
    }
}

std::optional<Diagnostic> LuaSystem::runningLine() const {
    return runtime_ ? std::optional(runtime_->place(runtime_->state())) : std::nullopt;
}

void LuaSystem::shuffle(std::uint64_t seed) {
    runtime().shuffler.emplace(seed);
}

Names LuaSystem::files() const {
    Names paths;
    if (runtime_) {
        for (const auto& [path, requirers] : runtime_->files()) {
            paths.push_back(path);
        }
    }
    return paths;
}

void LuaSystem::check(Diagnostics& out) const {
    for (const auto& [path, type] : classes_) {
        out.insert(out.end(), type->warnings.begin(), type->warnings.end());
    }
    checkLiteralPaths(out);
}

void LuaSystem::checkLiteralPaths(Diagnostics& out) const {
    Names scripts = files();
    std::set<std::string> seen(scripts.begin(), scripts.end());

    // The list grows by the scripts that these would load later.
    for (std::size_t index = 0; index < scripts.size(); ++index) {
        const std::string script = scripts[index];
        for (const auto& [call, path, line] : literalPathsOf(script)) {
            // One that has been asked for has had its error.
            if (path.starts_with(kNativePrefix) || runtime_->files().contains(path)) {
                continue;
            }

            if (const Result<void>& found = world_.assets().checkFile(path); !found) {
                out.push_back(
                    {.severity = Severity::Warning,
                     .file = runtime_->displayName(script),
                     .line = line,
                     .column = 1,
                     .message = fmt::format("{} will not find '{}': {}", call, path, found.error())});
            } else if (path.ends_with(".lua") && seen.insert(path).second) {
                scripts.push_back(path);
            }
        }
    }
}

const std::vector<LiteralPath>& LuaSystem::literalPathsOf(const std::string& script) const {
    const auto [entry, isNew] = literalPaths_.try_emplace(script);
    if (isNew) {
        entry->second = literalPathsIn(world_.assets().readSource(script).value_or(""));
    }
    return entry->second;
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
