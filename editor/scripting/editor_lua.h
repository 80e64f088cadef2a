#pragma once

#include "editor/scripting/editor_script.h"
#include "engine/script/lua/sandbox.h"

namespace diorama {

/// The Sandbox of one editor script.
class EditorLua final : public Sandbox {
public:
    EditorLua(const fs::path& folder, EditorControls& window)
        : Sandbox(folder,
                  [&window](std::string_view text, const Diagnostic& place) { window.print(text, place); }),
          controls(window) {}

    static EditorLua& of(lua_State* lua) { return static_cast<EditorLua&>(Sandbox::of(lua)); }

    /// After a command, whose time is the editor's and not the script's. Throws if the user has stopped it.
    void afterCommand();

    EditorControls& controls;
    bool wantsToQuit = false;
};

/// Adds the functions that read and change entities to the table on top of the stack.
void addEntityCommands(lua_State* lua);

} // namespace diorama
