#pragma once

#include "serialization/scripting/scene_lua.h"

namespace diorama {

/// What the files under "editor_plugins" have declared in one Lua state.
struct EditorPlugins {
    struct Declared {
        std::string name;
        std::string help;
        Diagnostic place;

        /// The registry index of the table that was declared, which has its functions.
        int table = LUA_NOREF;

        /// For a command.
        Fields parameters;

        /// For a command or a tool.
        std::string shortcut;

        /// For a check.
        Severity severity = Severity::Error;

        /// Pushes one of its functions and gives true, or pushes nothing.
        bool pushFunction(lua_State* lua, const char* key) const;

        /// A fault in one of those, with its name and a place.
        Diagnostic blame(const Diagnostic& fault) const;
    };

    std::vector<Declared> commands;
    std::vector<Declared> tools;
    std::vector<Declared> checks;

    /// One that is missing is reported without a place, under the path "editor_plugins".
    Diagnostics problems;
};

/// `addCommands` fills the global `editor`, which is on top of the stack.
EditorPlugins loadEditorPlugins(SceneLua& sandbox, const Names& paths, void (*addCommands)(lua_State*));

} // namespace diorama
