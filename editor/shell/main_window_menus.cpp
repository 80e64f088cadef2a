// The main window's menus and toolbar.
#include "editor/browser/asset_panel.h"
#include "editor/shell/actions.h"
#include "editor/shell/command_palette.h"
#include "editor/shell/main_window.h"
#include "editor/shell/manual.h"
#include "editor/shell/recent_files.h"
#include "editor/viewport/viewport.h"
#include "editor/widgets/text_editor.h"
#include "editor/widgets/text_field.h"
#include "editor/widgets/theme.h"

#include <QDockWidget>
#include <QMenuBar>
#include <QMessageBox>
#include <QToolBar>
#include <QToolButton>

namespace diorama {

QAction* MainWindow::forScenes(QAction* action) {
    sceneActions_ << action;
    return action;
}

void MainWindow::addFileMenu() {
    auto* recent = new RecentFiles(this);
    connect(recent, &RecentFiles::chosen, this, [this](const QString& file) {
        finishTyping(*this);
        host_.open(file);
    });

    QMenu* file = menuBar()->addMenu(tr("&File"));
    file->addAction(
        makeAction(*this, "new", tr("&New Scene"), {QKeySequence::New}, [this] { host_.newScene(); }));
    file->addAction(
        makeAction(*this, "new-project", tr("New &Project…"), {}, [this] { host_.askForNewProject(); }));
    file->addAction(
        makeAction(*this, "open", tr("&Open…"), {QKeySequence::Open}, [this] { host_.askToOpen(); }));
    file->addMenu(recent);

    QMenu* examples = file->addMenu(tr("Open E&xample"));
    examples->setObjectName("examples");
    for (const std::string& name : exampleNames()) {
        examples->addAction(makeAction(*this, "example." + toQt(name),
                                       QCoreApplication::translate("Example", titleOf(name).toUtf8()), {},
                                       [this, name] { host_.openExample(toQt(name)); }));
        examples->actions().back()->setIcon(theme::icon("scene"));
    }
    examples->setEnabled(!examples->isEmpty());
    file->addSeparator();
    const qsizetype general = file->actions().size();
    file->addAction(makeAction(*this, "save", tr("&Save"), {QKeySequence::Save}, [this] { host_.save(); }));
    file->addAction(makeAction(*this, "save-as", tr("Save &As…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_S},
                               [this] { host_.saveAs(); }));
    file->addAction(makeAction(*this, "save-all", tr("Save A&ll"), {Qt::CTRL | Qt::ALT | Qt::Key_S},
                               [this] { host_.saveAll(); }));
    file->addAction(
        makeAction(*this, "export", tr("&Export…"), {Qt::CTRL | Qt::Key_E}, [this] { exporter_.ask(); }));
    file->addAction(
        makeAction(*this, "export-gltf", tr("Export as &glTF…"), {}, [this] { gltfExporter_.ask(false); }));
    file->addAction(makeAction(*this, "export-selection", tr("Expo&rt Selection as glTF…"), {},
                               [this] { gltfExporter_.ask(true); }));
    file->addSeparator();
    file->addActions(assets_->creationActions());
    file->addAction(
        makeAction(*this, "run-script", tr("Run Editor Scr&ipt…"), {}, [this] { scripts_.askToRun(); }));
    file->addSeparator();
    file->addAction(makeAction(*this, "close-scene", tr("&Close Scene"), {Qt::CTRL | Qt::Key_W},
                               [this] { host_.close(host_.document()); }));
    sceneActions_ << file->actions().mid(general);
    file->addAction(makeAction(*this, "quit", tr("&Quit"), {Qt::CTRL | Qt::Key_Q}, [this] { close(); }));
}

void MainWindow::addEditMenu() {
    QMenu* edit = menuBar()->addMenu(tr("&Edit"));
    const auto addHistoryAction = [&](QAction* action, const char* name, const QList<QKeySequence>& keys) {
        action->setObjectName(name);
        action->setIcon(theme::icon(name));
        action->setShortcuts(keys);
        edit->addAction(action);
    };
    addHistoryAction(host_.history().createUndoAction(this, tr("&Undo")), "undo", {Qt::CTRL | Qt::Key_Z});
    addHistoryAction(host_.history().createRedoAction(this, tr("&Redo")), "redo",
                     {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    edit->addSeparator();
    edit->addAction(findChild<QAction*>("search"));
    edit->addAction(makeAction(*this, "palette", tr("&Command Palette…"), {Qt::CTRL | Qt::Key_K},
                               [this] { showCommandPalette(*this, host_.source()); }));

    edit->addSeparator();
    edit->addAction(makeAction(*this, "shortcuts", tr("&Keyboard Shortcuts…"), {},
                               [this] { shortcuts_->showDialog(*this); }));
    edit->addAction(makeAction(*this, "text-editor", tr("Choose &Text Editor…"), {},
                               [this] { askForTextEditor(*this); }));

    QAction* light =
        makeAction(*this, "light-theme", tr("Light Th&eme"), {}, [] { theme::setLight(!theme::isLight()); });
    light->setCheckable(true);
    light->setChecked(theme::isLight());
    edit->addAction(light);
}

void MainWindow::addViewMenu() {
    QMenu* view = menuBar()->addMenu(tr("&View"));
    forScenes(view->menuAction());
    view->addActions(viewport_->viewActions());
    view->addSeparator();
    view->addActions(viewport_->lookActions());
    view->addSeparator();
    for (const QDockWidget* dock : docks_) {
        view->addAction(dock->toggleViewAction());
    }
    view->addAction(
        makeAction(*this, "reset-layout", tr("&Reset Layout"), {}, [this] { restoreState(defaultLayout_); }));

    view->addSeparator();
    view->addActions(
        {makeAction(*this, "next-scene", tr("Next Scene"),
                    {Qt::CTRL | Qt::Key_Tab, Qt::CTRL | Qt::Key_PageDown}, [this] { host_.cycle(1); }),
         makeAction(*this, "previous-scene", tr("Previous Scene"),
                    {Qt::CTRL | Qt::SHIFT | Qt::Key_Tab, Qt::CTRL | Qt::Key_PageUp},
                    [this] { host_.cycle(-1); }),
         makeAction(*this, "next-panel", tr("Next Panel"), {Qt::Key_F6}, [this] { focusNextPanel(1); }),
         makeAction(*this, "previous-panel", tr("Previous Panel"), {Qt::SHIFT | Qt::Key_F6},
                    [this] { focusNextPanel(-1); })});
}

void MainWindow::addMenus() {
    addFileMenu();
    addEditMenu();
    forScenes(menuBar()->addMenu(&entityMenus_.entityMenu()));
    QMenu* tools = menuBar()->addMenu(tr("&Tools"));
    forScenes(tools->menuAction());
    tools->addActions(viewport_->tools().actions());
    tools->addSeparator();
    tools->addActions(viewport_->placementActions());

    QMenu* game = menuBar()->addMenu(tr("&Game"));
    forScenes(game->menuAction());
    game->addActions(play_.actions());

    addViewMenu();

    addHelpMenu();
}

void MainWindow::addHelpMenu() {
    const auto showing = [this](const char* page) {
        return [this, page] {
            auto* manual = findChild<Manual*>();
            (manual != nullptr ? manual : new Manual(sharedFolder(), *this))->showPage(page);
        };
    };

    QMenu* help = menuBar()->addMenu(tr("&Help"));
    help->addAction(makeAction(*this, "manual", tr("&Manual"), {Qt::Key_F1}, showing("README.md#docs")));
    help->addAction(makeAction(*this, "tutorial", tr("&Tutorial"), {}, showing("docs/tutorial.md")));
    help->addSeparator();
    help->addAction(makeAction(*this, "about", tr("&About Diorama"), {}, [this] {
        QMessageBox::about(
            this, tr("About Diorama"),
            tr("<h3>Diorama %1</h3><p>A 3D scene editor and runtime.</p>").arg(DIORAMA_VERSION));
    }));
}

void MainWindow::fillToolBar() {
    QToolBar* bar = addToolBar(tr("Toolbar"));
    bar->setObjectName("toolbar");
    bar->setMovable(false);
    bar->setIconSize({18, 18});
    bar->toggleViewAction()->setVisible(false);

    const auto addGroup = [&](std::initializer_list<const char*> names) {
        for (const char* name : names) {
            bar->addAction(findChild<QAction*>(name));
        }
        bar->addSeparator();
    };

    auto* create = new QToolButton;
    create->setText(tr("Create"));
    create->setIcon(theme::icon("add"));
    theme::attachMenu(*create, entityMenus_.createMenu());
    create->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);

    addGroup({"new", "open", "save", "export"});
    addGroup({"undo", "redo"});
    bar->addWidget(create);
    addGroup({"duplicate", "delete"});
    addGroup({"play", "pause", "step", "stop"});
    viewport_->tools().fill(*bar);
    bar->addSeparator();
    bar->addActions(viewport_->viewActions());

    connect(&play_, &PlayControls::toggled, bar,
            [this, bar] { theme::setRole(*bar, play_.isPlaying() ? "playing" : ""); });
}

} // namespace diorama
