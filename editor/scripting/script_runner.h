#pragma once

#include "editor/project/export_command.h"
#include "editor/project/play_controls.h"
#include "editor/scripting/editor_script.h"
#include <QProgressDialog>

namespace diorama {

/// Runs editor scripts against the window.
class ScriptRunner final : public QObject, public EditorControls {
    Q_OBJECT

public:
    ScriptRunner(DocumentHost& host, PlayControls& play, ExportCommand& exporter, QWidget& window)
        : host_(host), play_(play), exporter_(exporter), window_(window) {}

    /// False if the script failed, which is also reported. If it calls `editor.quit`, or ends well and
    /// `quits`, the application exits.
    bool run(const fs::path& file, bool quits = false);

    /// For any other Lua that gives commands. If it takes long, the user is offered to stop it.
    void withProgress(const std::function<void()>& work);
    void askToRun();

Q_SIGNALS:
    void printed(const QString& text, const diorama::Diagnostic& place);
    void reported(const diorama::Diagnostic& diagnostic);

private:
    EntitySource& source() override { return *host_.source(); }
    void undo() override { host_.history().undo(); }
    void redo() override { host_.history().redo(); }
    Result<void> open(const fs::path& target) override;
    Result<void> newScene() override;
    Result<void> checkMayLeaveScene() const;
    Result<void> save(const fs::path& file) override;
    Result<void> exportTo(const fs::path& folder, const std::string& start) override;
    Result<void> play() override { return play_.play(); }
    void stop() override;
    bool mayGoOn() override;
    void waitOneFrame() override;
    Result<void> screenshot(const fs::path& file) override;
    void print(std::string_view text, const Diagnostic& place) override;

    DocumentHost& host_;
    PlayControls& play_;
    ExportCommand& exporter_;
    QWidget& window_;

    /// Whether the game that runs is one that the user started, whose changes are theirs to keep.
    bool playIsUsers_ = false;
    QElapsedTimer sinceLastLook_;
    std::unique_ptr<QProgressDialog> progress_;
};

} // namespace diorama
