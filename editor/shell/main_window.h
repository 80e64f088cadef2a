#pragma once

#include "editor/project/document_host.h"
#include "editor/project/gltf_export_command.h"
#include "editor/project/prefab_commands.h"
#include "editor/project/project_assets.h"
#include "editor/project/rewind/rewind.h"
#include "editor/scripting/project_plugins.h"
#include "editor/scripting/script_runner.h"
#include "editor/shell/docks.h"
#include "editor/shell/entity_menus.h"
#include "editor/shell/menus.h"
#include "editor/shell/view_memory.h"
#include "editor/viewport/open_gl.h"

#include <QMainWindow>

class QStackedWidget;

namespace diorama {

class Viewport;

/// Lays out the panels, the menus and the toolbar.
class MainWindow final : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(const Schema& schema, const EditorFeature& more = {});
    ~MainWindow() override;

    DocumentHost& host() { return host_; }
    PlayControls& play() { return play_; }
    Rewind& rewind() { return rewind_; }
    ScriptRunner& scripts() { return scripts_; }
    ExportCommand& exporter() { return exporter_; }
    GltfExportCommand& gltfExporter() { return gltfExporter_; }
    ProjectPlugins& plugins() { return plugins_; }
    ProjectAssets& projectAssets() { return projectAssets_; }
    EntityMenus& entityMenus() { return entityMenus_; }
    Viewport& viewport() { return *viewport_; }
    Docks& docks() { return *docks_; }
    ViewMemory& viewMemory() { return viewMemory_; }
    PrefabCommands& prefabCommands() { return prefabCommands_; }
    const EditorFeature& features() const { return features_; }

    /// Has it disabled while no scene is open.
    QAction* forScenes(QAction* action);
    void resetLayout() { restoreState(defaultLayout_); }

protected:
    bool event(QEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    void fillCentre();

    void restoreLayout();
    void showStartPageOrScene();

    void updateTitle();

    const EditorFeature features_;
    DocumentHost host_;
    PlayControls play_;
    Rewind rewind_{host_, play_};
    ExportCommand exporter_{host_, *this, checkShadersForWeb};
    GltfExportCommand gltfExporter_{host_, *this};
    ScriptRunner scripts_;
    ProjectPlugins plugins_{host_, scripts_, features_, *this};
    Viewport* viewport_;
    EntityMenus entityMenus_;

    ProjectAssets projectAssets_{host_, *this};
    PrefabCommands prefabCommands_{host_, *this};
    ViewMemory viewMemory_;
    std::optional<Docks> docks_;
    std::optional<Menus> menus_;
    QList<QAction*> sceneActions_;
    QStackedWidget* pages_ = nullptr;

    /// Where the docks go back to, while the start page has the window.
    QByteArray sceneLayout_;

    QByteArray defaultLayout_;
};

} // namespace diorama
