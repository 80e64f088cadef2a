#include "serialization/scripting/editor_plugins.h"

#include "engine/script/lua/binding.h"
#include "engine/script/lua/declared_fields.h"
#include "engine/script/lua/values.h"

namespace diorama {
namespace {

constexpr const char* kLoadingKey = "diorama.loading_editor_plugin";

struct Loading {
    EditorPlugins& plugins;
    std::string_view text;
};

Loading& loadingIn(lua_State* lua) {
    lua_getfield(lua, LUA_REGISTRYINDEX, kLoadingKey);
    auto* loading = static_cast<Loading*>(lua_touserdata(lua, -1));
    lua_pop(lua, 1);
    if (loading == nullptr) {
        reject("commands, tools and checks can be declared only at the top level of an editor plugin");
    }
    return *loading;
}

std::string textIn(lua_State* lua, const char* key) {
    const int type = lua_getfield(lua, 1, key);
    if (type != LUA_TSTRING && type != LUA_TNIL) {
        reject("{}: expected text, found {}", key, luaL_typename(lua, -1));
    }

    std::string text(textAt(lua, -1));
    lua_pop(lua, 1);
    return text;
}

/// Reads the table that is the first argument. It must have one of the `functions`.
EditorPlugins::Declared declare(lua_State* lua, const std::vector<EditorPlugins::Declared>& others,
                                Names keys, const Names& functions) {
    luaL_checktype(lua, 1, LUA_TTABLE);
    EditorPlugins::Declared declared{textIn(lua, "name"), textIn(lua, "help"), Sandbox::of(lua).place(lua)};
    if (declared.name.empty()) {
        reject("it needs a name");
    }
    if (std::ranges::count(others, declared.name, &EditorPlugins::Declared::name) > 0) {
        reject("the name '{}' is already taken", declared.name);
    }

    keys.insert(keys.end(), {"name", "help"});
    keys.insert(keys.end(), functions.begin(), functions.end());
    checkKeys(lua, 1, keys, declared.name);
    if (std::ranges::none_of(functions, [&](const std::string& key) {
            return lua_getfield(lua, 1, key.c_str()) == LUA_TFUNCTION;
        })) {
        reject("'{}' needs a function called {}", declared.name, functions.front());
    }

    declared.shortcut = textIn(lua, "shortcut");
    lua_settop(lua, 1);
    lua_pushvalue(lua, 1);
    declared.table = luaL_ref(lua, LUA_REGISTRYINDEX);
    return declared;
}

int declareCommand(lua_State* lua) {
    const Loading& loading = loadingIn(lua);
    EditorPlugins::Declared command =
        declare(lua, loading.plugins.commands, {"parameters", "shortcut"}, {"run"});

    if (const int type = lua_getfield(lua, 1, "parameters"); type == LUA_TTABLE) {
        const std::string_view text =
            loading.text.substr(std::min(loading.text.find(command.name), loading.text.size()));
        command.parameters = readDeclaredFields(lua, -1, text, {}, SceneLua::of(lua).world().schema());
    } else if (type != LUA_TNIL) {
        reject("'{}': parameters must be a table, as a script's properties are", command.name);
    }
    loading.plugins.commands.push_back(std::move(command));
    return 0;
}

int declareTool(lua_State* lua) {
    std::vector<EditorPlugins::Declared>& tools = loadingIn(lua).plugins.tools;
    tools.push_back(declare(lua, tools, {"shortcut", "guides", "cancel"}, {"press", "drag", "release"}));
    return 0;
}

int declareCheck(lua_State* lua) {
    std::vector<EditorPlugins::Declared>& checks = loadingIn(lua).plugins.checks;
    EditorPlugins::Declared check = declare(lua, checks, {"severity"}, {"run"});

    if (const std::string severity = textIn(lua, "severity"); severity == "warning") {
        check.severity = Severity::Warning;
    } else if (!severity.empty() && severity != "error") {
        reject("'{}': severity must be \"error\" or \"warning\"", check.name);
    }
    checks.push_back(std::move(check));
    return 0;
}

} // namespace

bool EditorPlugins::Declared::pushFunction(lua_State* lua, const char* key) const {
    lua_rawgeti(lua, LUA_REGISTRYINDEX, table);
    const bool hasIt = lua_getfield(lua, -1, key) != LUA_TNIL;
    lua_remove(lua, -2);
    if (!hasIt) {
        lua_pop(lua, 1);
    }
    return hasIt;
}

Diagnostic EditorPlugins::Declared::blame(const Diagnostic& fault) const {
    Diagnostic blamed = fault.file.empty() ? place : fault;
    blamed.message = name + ": " + fault.message;
    return blamed;
}

EditorPlugins loadEditorPlugins(SceneLua& sandbox, const Names& paths, void (*addCommands)(lua_State*)) {
    sandbox.protect([&](lua_State* lua) {
        lua_newtable(lua);
        addCommands(lua);
        addFunctions(lua, {{"command", guarded<declareCommand>},
                           {"tool", guarded<declareTool>},
                           {"check", guarded<declareCheck>}});
        lua_setglobal(lua, "editor");
    });

    EditorPlugins plugins;
    for (const std::string& path : paths) {
        const Result<std::string> text = sandbox.readSource(path);
        if (!text) {
            plugins.problems.push_back({.path = {"editor_plugins"}, .message = text.error()});
            continue;
        }

        Loading loading{plugins, *text};
        Sandbox::Fault fault = sandbox.protect([&](lua_State* lua) {
            lua_pushlightuserdata(lua, &loading);
            lua_setfield(lua, LUA_REGISTRYINDEX, kLoadingKey);
            sandbox.pushChunk(lua, path, *text);
            lua_call(lua, 0, 0);
        });
        sandbox.protect([](lua_State* lua) {
            lua_pushnil(lua);
            lua_setfield(lua, LUA_REGISTRYINDEX, kLoadingKey);
        });

        if (fault) {
            if (fault->file.empty()) {
                fault->file = sandbox.displayName(path);
            }
            plugins.problems.push_back(std::move(*fault));
        }
    }
    return plugins;
}

} // namespace diorama
