#pragma once

#include "editor/shell/document_host.h"
#include "editor/shell/entity_menus.h"
#include "editor/shell/prefab_commands.h"
#include "editor/shell/project_assets.h"
#include "editor/shell/script_runner.h"
#include "editor/shell/shortcuts.h"
#include "editor/shell/view_memory.h"

#include "editor/shell/gltf_export_command.h"
#include <QMainWindow>

class QStackedWidget;

namespace diorama {

class AssetPanel;
class HierarchyPanel;
class Viewport;

/// Lays out the panels, the menus and the toolbar.
class MainWindow final : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(const Schema& schema);
    ~MainWindow() override;

    DocumentHost& host() { return host_; }
    PlayControls& play() { return play_; }
    ScriptRunner& scripts() { return scripts_; }
    ExportCommand& exporter() { return exporter_; }

protected:
    bool event(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    void addPanels();
    void addBottomPanels();
    QDockWidget* addAssetPanel();
    void markFocusedDock();

    /// Has it disabled while no scene is open.
    QAction* forScenes(QAction* action);
    QDockWidget* addDock(const char* name, QWidget* panel, Qt::DockWidgetArea area);
    void addFileMenu();
    void addEditMenu();
    void addViewMenu();
    void addHelpMenu();
    void addMenus();
    void fillCentre();
    void fillToolBar();
    void fillStatusBar();
    void restoreLayout();
    void showStartPageOrScene();
    void focusNextPanel(int step);
    void updateTitle();

    DocumentHost host_;
    PlayControls play_;
    ExportCommand exporter_{host_, *this};
    GltfExportCommand gltfExporter_{host_, *this};
    ScriptRunner scripts_;
    Viewport* viewport_;
    EntityMenus entityMenus_;
    HierarchyPanel* hierarchy_;
    AssetPanel* assets_ = nullptr;
    ProjectAssets projectAssets_{host_, *this};
    PrefabCommands prefabCommands_{host_, *this};
    ViewMemory viewMemory_;
    QList<QDockWidget*> docks_;
    QList<QAction*> sceneActions_;
    QStackedWidget* pages_ = nullptr;

    /// Where the docks go back to, while the start page has the window.
    QByteArray sceneLayout_;
    std::optional<Shortcuts> shortcuts_;
    QByteArray defaultLayout_;
};

} // namespace diorama
