#pragma once

#include "assets/files.h"
#include "editor/model/entity_source.h"

namespace diorama {

/// What an editor script can ask of the window, beyond edits.
class EditorControls {
public:
    virtual ~EditorControls() = default;

    virtual EntitySource& source() = 0;
    virtual void undo() = 0;
    virtual void redo() = 0;
    virtual Result<void> open(const fs::path& target) = 0;
    /// An empty one, in the present project.
    virtual Result<void> newScene() = 0;
    /// With an empty path, to the scene's own file.
    virtual Result<void> save(const fs::path& file) = 0;
    virtual Result<void> exportTo(const fs::path& folder, const std::string& start) = 0;
    virtual Result<void> play() = 0;
    virtual void stop() = 0;
    /// Steps the game if it plays, and lets the window catch up.
    virtual void waitOneFrame() = 0;
    virtual Result<void> screenshot(const fs::path& file) = 0;
    /// Lets the user see that a script is still at work. False once they have asked to stop it.
    virtual bool mayGoOn() = 0;
    virtual void print(std::string_view text, const Diagnostic& place) = 0;
};

struct ScriptOutcome {
    std::optional<Diagnostic> fault;
    bool wantsToQuit = false;
};

/// Runs a Lua file to its end, with the global `editor`.
ScriptOutcome runEditorScript(const fs::path& file, EditorControls& controls);

} // namespace diorama
