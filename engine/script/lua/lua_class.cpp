#include "engine/script/lua/lua_class.h"

#include "engine/script/lua/binding.h"
#include "engine/script/lua/declared_fields.h"
#include "engine/script/lua/lua_script.h"
#include <algorithm>

namespace diorama {
namespace {

constexpr const char* kClassKey = "class";

/// Null once the script is gone.
LuaScript* scriptOfSelf(lua_State* lua) {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, Runtime::of(lua).scriptTable);
    lua_pushvalue(lua, 1);
    lua_rawget(lua, -2);
    auto* script = static_cast<LuaScript*>(lua_touserdata(lua, -1));
    lua_pop(lua, 2);
    return script;
}

int destroyScript(lua_State* lua) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    Runtime::of(lua).worldToChange();

    if (LuaScript* script = scriptOfSelf(lua)) {
        script->destroy();
    }
    return 0;
}

int indexSelf(lua_State* lua) {
    const std::string_view key = textAt(lua, 2);

    if (key == kEnabledKey || key == "valid") {
        const LuaScript* script = scriptOfSelf(lua);
        lua_pushboolean(lua, static_cast<int>(script != nullptr && script->valid() &&
                                              (key == "valid" || script->enabled())));
    } else if (key == "destroy") {
        lua_pushcfunction(lua, guarded<destroyScript>);
    } else {
        lua_getfield(lua, lua_upvalueindex(1), kClassKey);
        lua_pushvalue(lua, 2);
        lua_gettable(lua, -2);
    }
    return 1;
}

int assignToSelf(lua_State* lua) {
    if (textAt(lua, 2) == "valid") {
        reject("a script's 'valid' cannot be assigned to; it says whether the script is still there");
    }
    if (textAt(lua, 2) != kEnabledKey) {
        lua_rawset(lua, 1);
        return 0;
    }

    Runtime::of(lua).worldToChange();
    const bool enabled = checkFlag(lua, 3, kEnabledKey);
    if (LuaScript* script = scriptOfSelf(lua)) {
        script->setEnabled(enabled);
    }
    return 0;
}

int lineOf(std::string_view text, std::size_t offset) {
    return offset == std::string_view::npos
               ? 1
               : static_cast<int>(std::ranges::count(text.substr(0, offset), '\n')) + 1;
}

/// A callback whose name is nearly right would otherwise just never run.
Diagnostics findMisspeltCallbacks(lua_State* lua, int table, const Schema& schema, std::string_view text) {
    Names known(kCallbackNames.begin(), kCallbackNames.end());
    for (const EventType& event : schema.events) {
        known.push_back(event.name);
    }

    Diagnostics warnings;
    for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) {
        const std::string name(textAt(lua, -2));
        const auto isMeant = [&](const std::string& callback) { return isSlipOf(name, callback); };

        if (const auto meant = std::ranges::find_if(known, isMeant);
            meant != known.end() && lua_isfunction(lua, -1)) {
            warnings.push_back({.severity = Severity::Warning,
                                .line = lineOf(text, text.find(name)),
                                .column = 1,
                                .message = fmt::format("'{}' is not a callback", name),
                                .fix = fmt::format("did you mean '{}'?", *meant)});
        }
    }
    return warnings;
}

} // namespace

void LuaClass::load() {
    const Result<std::string> source = runtime_.readSource(path_);
    if (!source) {
        // It has no place of its own, so it goes to whoever names the file.
        fault = Diagnostic{.message = source.error()};
        return;
    }

    const std::string& text = *source;
    std::size_t blamed = text.find_last_not_of(" \r\n");
    const Scoped restrained(runtime_.restraint, {"at the top level of a script"});
    const Scoped<LuaScript*> ownerless(runtime_.script, nullptr);

    fault = runtime_.protectLoading([&](lua_State* lua) {
        runtime_.pushChunk(lua, path_, text);
        lua_call(lua, 0, 1);

        if (!lua_istable(lua, -1)) {
            reject("a script must return a table of callbacks, but this returns {}", luaL_typename(lua, -1));
        }

        blamed = text.find("properties");
        adopt(lua, text);
    });

    if (fault && fault->line == 0) {
        fault->file = runtime_.displayName(path_);
        fault->line = lineOf(text, blamed);
        fault->column = 1;
    }
}

void LuaClass::adopt(lua_State* lua, std::string_view text) {
    const int table = lua_gettop(lua);

    Fields declared;
    if (const int type = lua_getfield(lua, table, "properties"); type == LUA_TTABLE) {
        declared =
            readDeclaredFields(lua, -1, text.substr(std::min(text.find("properties"), text.size())),
                               {"entity", "enabled", "valid", "destroy"}, Runtime::of(lua).world().schema());
    } else if (type != LUA_TNIL) {
        reject("'properties' must be a table, but is a {}", lua_typename(lua, type));
    }

    for (const char* name : {"destroy", "enabled", "valid"}) {
        if (lua_getfield(lua, table, name) != LUA_TNIL) {
            reject("every script has its own '{}', which would hide this one; give it another name", name);
        }
    }

    decltype(functions_) functions;
    for (std::size_t i = 0; i < functions.size(); ++i) {
        if (const int type = lua_getfield(lua, table, kCallbackNames[i]); type == LUA_TFUNCTION) {
            functions[i] = runtime_.keep(lua);
        } else if (type != LUA_TNIL) {
            reject("'{}' must be a function, but is a {}", kCallbackNames[i], lua_typename(lua, type));
        }
    }

    if (!metatable_) {
        lua_newtable(lua);
        addFunctions(lua, {{"__newindex", guarded<assignToSelf>}});
        lua_pushvalue(lua, -1);
        lua_pushcclosure(lua, indexSelf, 1);
        lua_setfield(lua, -2, "__index");
        lua_pushliteral(lua, "script");
        lua_setfield(lua, -2, "__metatable");
        metatable_ = runtime_.keep(lua);
    }

    lua_rawgeti(lua, LUA_REGISTRYINDEX, *metatable_);
    lua_pushvalue(lua, table);
    lua_setfield(lua, -2, kClassKey);
    lua_pushvalue(lua, table);
    table_ = runtime_.keep(lua);

    warnings = findMisspeltCallbacks(lua, table, runtime_.world().schema(), text);
    for (Diagnostic& warning : warnings) {
        warning.file = runtime_.displayName(path_);
    }

    hearsAll = std::ranges::any_of(runtime_.world().schema().events, [&](const EventType& event) {
        const bool isDefined = lua_getfield(lua, table, event.name.c_str()) == LUA_TFUNCTION;
        lua_pop(lua, 1);
        return event.isForAll && isDefined;
    });

    properties = std::make_shared<const Fields>(std::move(declared));
    functions_ = std::move(functions);
    timeouts_ = 0;
    for (std::size_t i = 0; i < functions_.size(); ++i) {
        callbacks[i] = functions_[i] != nullptr;
    }
}

std::unique_ptr<Script> LuaClass::instantiate() {
    return std::make_unique<LuaScript>(*this);
}

void LuaClass::pushNewSelf(lua_State* lua, int entity) const {
    entity = lua_absindex(lua, entity);
    lua_createtable(lua, 0, properties ? static_cast<int>(properties->size()) + 1 : 1);
    lua_pushvalue(lua, entity);
    lua_setfield(lua, -2, "entity");

    if (metatable_) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, *metatable_);
        lua_setmetatable(lua, -2);
    }
}

} // namespace diorama
