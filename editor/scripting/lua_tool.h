#pragma once

#include "editor/extension/tool.h"
#include "editor/scripting/editor_lua.h"
#include "serialization/scripting/editor_plugins.h"

namespace diorama {

/// The Lua state of a project's editor plugins. Whoever is running one of them keeps it alive.
struct LoadedPlugins {
    LoadedPlugins(const fs::path& root, const Names& paths, EditorControls& controls);

    /// Calls one of a declaration's functions, if it has it. False after a fault, which is reported.
    bool call(const EditorPlugins::Declared& owner, const char* function, const Value& argument,
              const std::function<void(const Value&)>& takeResult = {});

    EditorLua lua;
    EditorPlugins declared;
    std::function<void(const std::function<void()>&)> withProgress;
    std::function<void(const Diagnostic&)> report;
};

/// All that it does from a press to the release is one undo step.
std::unique_ptr<Tool> makeLuaTool(std::shared_ptr<LoadedPlugins> plugins,
                                  const EditorPlugins::Declared& declared);

} // namespace diorama
