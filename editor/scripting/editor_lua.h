#pragma once

#include "editor/scripting/editor_script.h"
#include "serialization/scripting/scene_lua.h"
#include <QPointer>

namespace diorama {

/// The Sandbox of one editor script, or of a project's editor plugins.
class EditorLua final : public SceneLua {
public:
    EditorLua(const fs::path& folder, EditorControls& window)
        : SceneLua(folder,
                   [&window](std::string_view text, const Diagnostic& place) { window.print(text, place); }),
          controls(window) {}

    static EditorLua& of(lua_State* lua) { return static_cast<EditorLua&>(Sandbox::of(lua)); }

    const World& world() const override { return controls.source().world(); }
    SceneEntity authored(std::string_view id) const override { return controls.source().authored(id); }

    /// After a command, whose time is the editor's and not the script's. Throws if the user has stopped it.
    void afterCommand();

    EditorControls& controls;
    bool wantsToQuit = false;
    int openGroups = 0;

    /// While it is set, commands are refused. It says where the code runs.
    const char* readOnlyWhere = nullptr;

    /// The ids that `editor.create` has given.
    std::set<std::string> created;
};

/// The commands that run while it lives are one undo step, which is taken back unless it is kept.
class UndoGroup {
public:
    UndoGroup(EditorLua& lua, const QString& label) : lua_(lua), source_(&lua.controls.source()) {
        ++lua_.openGroups;
        source_->beginGroup(label);
    }
    UndoGroup(const UndoGroup&) = delete;
    UndoGroup& operator=(const UndoGroup&) = delete;

    ~UndoGroup() {
        --lua_.openGroups;
        if (source_) {
            source_->endGroup(isKept_);
        }
    }

    void keep() { isKept_ = true; }

private:
    EditorLua& lua_;
    QPointer<EntitySource> source_;
    bool isKept_ = false;
};

/// Adds the functions that read and change entities to the table on top of the stack.
void addEntityCommands(lua_State* lua);

} // namespace diorama
