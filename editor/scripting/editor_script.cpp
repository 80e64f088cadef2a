#include "editor/scripting/editor_script.h"

#include "editor/scripting/editor_lua.h"
#include "engine/script/lua/binding.h"

namespace diorama {
namespace {

template <void (*Command)(lua_State*, EditorControls&)>
int windowCommand(lua_State* lua) {
    EditorLua& self = EditorLua::of(lua);
    if (self.openGroups > 0) {
        reject("within editor.group, only entities can be changed");
    }

    Command(lua, self.controls);
    self.afterCommand();
    return 0;
}

/// Only a file of the expected kind is ever replaced.
fs::path checkFileName(lua_State* lua, std::string_view suffix) {
    const std::string_view name = luaL_checkstring(lua, 1);
    if (!name.ends_with(suffix)) {
        reject("the name '{}' must end in {}", name, suffix);
    }
    return name;
}

void undoStep(lua_State* /*lua*/, EditorControls& controls) {
    controls.undo();
}

void redoStep(lua_State* /*lua*/, EditorControls& controls) {
    controls.redo();
}

void openScene(lua_State* lua, EditorControls& controls) {
    insist(controls.open(checkPath(lua, 1)));
}

void startNewScene(lua_State* /*lua*/, EditorControls& controls) {
    insist(controls.newScene());
}

void saveScene(lua_State* lua, EditorControls& controls) {
    insist(controls.save(lua_isnoneornil(lua, 1) ? fs::path() : checkFileName(lua, ".json")));
}

void exportFolder(lua_State* lua, EditorControls& controls) {
    insist(controls.exportTo(luaL_checkstring(lua, 1), luaL_optstring(lua, 2, "")));
}

void startPlaying(lua_State* /*lua*/, EditorControls& controls) {
    insist(controls.play());
}

void stopPlaying(lua_State* /*lua*/, EditorControls& controls) {
    controls.stop();
}

void waitFrames(lua_State* lua, EditorControls& controls) {
    for (lua_Integer left = luaL_optinteger(lua, 1, 1); left > 0; --left) {
        controls.waitOneFrame();
        EditorLua::of(lua).afterCommand();
    }
}

void takeScreenshot(lua_State* lua, EditorControls& controls) {
    insist(controls.screenshot(checkFileName(lua, ".png")));
}

int quitEditor(lua_State* lua) {
    EditorLua::of(lua).wantsToQuit = true;
    return luaL_error(lua, "the editor is quitting");
}

} // namespace

void EditorLua::afterCommand() {
    if (!controls.mayGoOn()) {
        reject("the script was stopped; what it did so far can be undone");
    }
    watchdog().excuse();
}

ScriptOutcome runEditorScript(const fs::path& file, EditorControls& controls) {
    const Result<std::string> text = readFile(file);
    if (!text) {
        return {Diagnostic{.file = file.string(), .message = "cannot read it: " + text.error()}};
    }

    EditorLua sandbox(fs::absolute(file).parent_path(), controls);
    std::optional<Diagnostic> fault = sandbox.protect([&](lua_State* lua) {
        lua_newtable(lua);
        addEntityCommands(lua);
        addFunctions(lua, {{"undo", guarded<windowCommand<undoStep>>},
                           {"redo", guarded<windowCommand<redoStep>>},
                           {"open", guarded<windowCommand<openScene>>},
                           {"new", guarded<windowCommand<startNewScene>>},
                           {"save", guarded<windowCommand<saveScene>>},
                           {"export", guarded<windowCommand<exportFolder>>},
                           {"play", guarded<windowCommand<startPlaying>>},
                           {"stop", guarded<windowCommand<stopPlaying>>},
                           {"wait", guarded<windowCommand<waitFrames>>},
                           {"screenshot", guarded<windowCommand<takeScreenshot>>},
                           {"quit", quitEditor}});
        lua_setglobal(lua, "editor");

        sandbox.pushChunk(lua, file.filename().string(), *text);
        lua_call(lua, 0, 0);
    });

    if (fault && fault->file.empty()) {
        fault->file = file.string();
    }
    return {sandbox.wantsToQuit ? std::nullopt : std::move(fault), sandbox.wantsToQuit};
}

} // namespace diorama
