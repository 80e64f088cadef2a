#include "editor/shell/menus.h"

#include "editor/panels/assets/asset_panel.h"
#include "editor/project/recent_files.h"
#include "editor/project/rewind/replay_commands.h"
#include "editor/shell/command_palette.h"
#include "editor/shell/main_window.h"
#include "editor/shell/manual.h"
#include "editor/shell/project_settings.h"
#include "editor/viewport/viewport.h"
#include "editor/widgets/actions.h"
#include "editor/widgets/text_editor.h"
#include "editor/widgets/text_field.h"
#include "editor/widgets/theme.h"

#include <QDockWidget>
#include <QMenuBar>
#include <QMessageBox>
#include <QToolBar>
#include <QToolButton>

namespace diorama {

void Menus::addFileMenu() {
    auto* recent = new RecentFiles(&window_);
    connect(recent, &RecentFiles::chosen, this, [this](const QString& file) {
        finishTyping(window_);
        window_.host().open(file);
    });

    QMenu* file = window_.menuBar()->addMenu(tr("&File"));
    file->addAction(makeAction(window_, "new", tr("&New Scene"), {QKeySequence::New},
                               [this] { window_.host().newScene(); }));
    file->addAction(makeAction(window_, "new-project", tr("New &Project…"), {},
                               [this] { window_.host().askForNewProject(); }));
    file->addAction(makeAction(window_, "open", tr("&Open…"), {QKeySequence::Open},
                               [this] { window_.host().askToOpen(); }));
    file->addMenu(recent);

    QMenu* examples = file->addMenu(tr("Open E&xample"));
    examples->setObjectName("examples");
    for (const std::string& name : exampleNames()) {
        examples->addAction(makeAction(window_, "example." + toQt(name),
                                       QCoreApplication::translate("Example", titleOf(name).toUtf8()), {},
                                       [this, name] { window_.host().openExample(toQt(name)); }));
        examples->actions().back()->setIcon(theme::icon("scene"));
    }
    examples->setEnabled(!examples->isEmpty());
    file->addSeparator();
    const qsizetype general = file->actions().size();
    file->addAction(makeAction(window_, "save", tr("&Save"), {QKeySequence::Save},
                               [this] { window_.host().saver().save(); }));
    file->addAction(makeAction(window_, "save-as", tr("Save &As…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_S},
                               [this] { window_.host().saver().saveAs(); }));
    file->addAction(makeAction(window_, "save-all", tr("Save A&ll"), {Qt::CTRL | Qt::ALT | Qt::Key_S},
                               [this] { window_.host().saver().saveAll(); }));
    file->addAction(makeAction(window_, "export", tr("&Export…"), {Qt::CTRL | Qt::Key_E},
                               [this] { window_.exporter().ask(); }));
    file->addAction(makeAction(window_, "export-gltf", tr("Export as &glTF…"), {},
                               [this] { window_.gltfExporter().ask(false); }));
    file->addAction(makeAction(window_, "export-selection", tr("Expo&rt Selection as glTF…"), {},
                               [this] { window_.gltfExporter().ask(true); }));
    file->addSeparator();
    file->addActions(window_.docks().assets().creationActions());
    file->addAction(makeAction(window_, "project-settings", tr("Pro&ject Settings…"),
                               {Qt::CTRL | Qt::Key_Comma},
                               [this] { editProjectSettings(window_, window_.host(), window_.features()); }));
    file->addAction(makeAction(window_, "run-script", tr("Run Editor Scr&ipt…"), {},
                               [this] { window_.scripts().askToRun(); }));
    file->addSeparator();
    file->addAction(makeAction(window_, "close-scene", tr("&Close Scene"), {Qt::CTRL | Qt::Key_W},
                               [this] { window_.host().close(window_.host().document()); }));
    for (QAction* action : file->actions().mid(general)) {
        window_.forScenes(action);
    }
    file->addAction(
        makeAction(window_, "quit", tr("&Quit"), {Qt::CTRL | Qt::Key_Q}, [this] { window_.close(); }));
}

void Menus::addEditMenu() {
    QMenu* edit = window_.menuBar()->addMenu(tr("&Edit"));
    const auto addHistoryAction = [&](QAction* action, const char* name, const QList<QKeySequence>& keys) {
        action->setObjectName(name);
        action->setIcon(theme::icon(name));
        action->setShortcuts(keys);
        edit->addAction(action);
    };
    addHistoryAction(window_.host().history().createUndoAction(&window_, tr("&Undo")), "undo",
                     {Qt::CTRL | Qt::Key_Z});
    addHistoryAction(window_.host().history().createRedoAction(&window_, tr("&Redo")), "redo",
                     {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
    edit->addSeparator();
    edit->addAction(window_.findChild<QAction*>("search"));
    edit->addAction(window_.findChild<QAction*>("collapse-all"));
    edit->addAction(makeAction(window_, "palette", tr("&Command Palette…"), {Qt::CTRL | Qt::Key_K},
                               [this] { showCommandPalette(window_, window_.host().source()); }));

    edit->addSeparator();
    edit->addAction(makeAction(window_, "shortcuts", tr("&Keyboard Shortcuts…"), {},
                               [this] { shortcuts_->showDialog(window_); }));
    edit->addAction(makeAction(window_, "text-editor", tr("Choose &Text Editor…"), {},
                               [this] { askForTextEditor(window_); }));

    QAction* light = makeAction(window_, "light-theme", tr("Light Th&eme"), {},
                                [] { theme::setLight(!theme::isLight()); });
    light->setCheckable(true);
    light->setChecked(theme::isLight());
    edit->addAction(light);
}

void Menus::addViewMenu() {
    QMenu* view = window_.menuBar()->addMenu(tr("&View"));
    window_.forScenes(view->menuAction());
    view->addActions(window_.viewport().viewActions().mainActions());
    view->addSeparator();
    view->addActions(window_.viewport().viewActions().lookActions());
    addBookmarks(*view);
    view->addSeparator();
    for (const QDockWidget* dock : window_.docks().all()) {
        view->addAction(dock->toggleViewAction());
    }
    view->addAction(
        makeAction(window_, "reset-layout", tr("&Reset Layout"), {}, [this] { window_.resetLayout(); }));

    view->addSeparator();
    view->addActions({makeAction(window_, "next-scene", tr("Next Scene"),
                                 {Qt::CTRL | Qt::Key_Tab, Qt::CTRL | Qt::Key_PageDown},
                                 [this] { window_.host().cycle(1); }),
                      makeAction(window_, "previous-scene", tr("Previous Scene"),
                                 {Qt::CTRL | Qt::SHIFT | Qt::Key_Tab, Qt::CTRL | Qt::Key_PageUp},
                                 [this] { window_.host().cycle(-1); }),
                      makeAction(window_, "next-panel", tr("Next Panel"), {Qt::Key_F6},
                                 [this] { window_.docks().focusNextPanel(1); }),
                      makeAction(window_, "previous-panel", tr("Previous Panel"), {Qt::SHIFT | Qt::Key_F6},
                                 [this] { window_.docks().focusNextPanel(-1); })});
}

Menus::Menus(MainWindow& window) : window_(window) {
    addFileMenu();
    addEditMenu();
    window_.forScenes(window_.menuBar()->addMenu(&window_.entityMenus().entityMenu()));
    addToolsMenu();
    addGameMenu();

    addViewMenu();

    addHelpMenu();
    fillToolBar();
    shortcuts_.emplace(commandsIn(*window_.menuBar()));
}

void Menus::addToolsMenu() {
    QMenu* tools = window_.menuBar()->addMenu(tr("&Tools"));
    window_.forScenes(tools->menuAction());
    tools->addActions(window_.viewport().tools().actions());
    tools->addActions(window_.viewport().tools().stepActions());
    tools->addSeparator();
    tools->addActions(window_.viewport().viewActions().placementActions());
    tools->addSeparator();

    connect(&window_.plugins(), &ProjectPlugins::loaded, tools, [this, tools] {
        const QList<QAction*> own = window_.viewport().tools().setProjectTools(window_.plugins().tools()) +
                                    window_.plugins().commands();
        tools->addActions(own);
        shortcuts_->yieldTo(own);
    });
}

void Menus::addGameMenu() {
    QAction* fromHere = makeAction(window_, "play-from-here", tr("Pla&y From Here"), {Qt::CTRL | Qt::Key_F5},
                                   [this] { window_.play().playFrom(window_.viewport().spawnPoint()); });
    QMenu* game = window_.menuBar()->addMenu(tr("&Game"));
    window_.forScenes(game->menuAction());
    game->addActions(window_.play().actions());
    game->addSeparator();
    game->addAction(makeAction(window_, "play-in-browser", tr("Play in &Browser"), {},
                               [this] { window_.exporter().playInBrowser(); }));
    game->addAction(makeAction(window_, "open-recording", tr("Open a &Recording…"), {},
                               [this] { openRecording(window_.host(), window_.play(), window_); }));
    game->addAction(makeAction(window_, "run-tests", tr("Run &Tests…"), {},
                               [this] { runProjectTests(window_.host(), window_.play(), window_); }));
    game->addAction(makeAction(window_, "clear-storage", tr("&Clear Storage…"), {},
                               [this] { window_.play().clearStorage(); }));
    game->insertAction(game->actions().at(1), fromHere);

    auto* inViewport = new QMenu(&window_);
    inViewport->setObjectName("viewportMenu");
    inViewport->addActions({fromHere, window_.viewport().findChild<QAction*>("frame")});
    inViewport->addSeparator();
    inViewport->addActions(window_.entityMenus().entityMenu().actions());
    window_.viewport().setContextMenu(*inViewport);
}

void Menus::addBookmarks(QMenu& view) {
    constexpr int kBookmarks = 5;
    QMenu* menu = view.addMenu(tr("&Bookmarks"));
    const auto add = [&](const QString& name, const QString& text, Qt::KeyboardModifiers held,
                         void (ViewMemory::*act)(int)) {
        for (int number = 1; number <= kBookmarks; ++number) {
            menu->addAction(makeAction(window_, name.arg(number), text.arg(number),
                                       {QKeyCombination(held, static_cast<Qt::Key>(Qt::Key_0 + number))},
                                       [this, act, number] { (window_.viewMemory().*act)(number); }));
        }
    };

    add("visit-bookmark-%1", tr("Go to Bookmark %1"), Qt::ControlModifier, &ViewMemory::visitBookmark);
    menu->addSeparator();
    add("keep-bookmark-%1", tr("Keep This View as %1"), Qt::ControlModifier | Qt::AltModifier,
        &ViewMemory::keepBookmark);
}

void Menus::addHelpMenu() {
    const auto showing = [this](const char* page) {
        return [this, page] {
            auto* manual = window_.findChild<Manual*>();
            if (manual == nullptr) {
                manual = new Manual(sharedFolder(), window_);
            }
            manual->showPage(page);
        };
    };

    QMenu* help = window_.menuBar()->addMenu(tr("&Help"));
    help->addAction(makeAction(window_, "manual", tr("&Manual"), {Qt::Key_F1}, showing("README.md#docs")));
    help->addAction(makeAction(window_, "tutorial", tr("&Tutorial"), {}, showing("docs/tutorial.md")));
    help->addSeparator();
    help->addAction(makeAction(window_, "about", tr("&About Diorama"), {}, [this] {
        QMessageBox::about(
            &window_, tr("About Diorama"),
            tr("<h3>Diorama %1</h3><p>A 3D scene editor and runtime.</p>").arg(DIORAMA_VERSION));
    }));
}

void Menus::fillToolBar() {
    QToolBar* bar = window_.addToolBar(tr("Toolbar"));
    bar->setObjectName("toolbar");
    bar->setMovable(false);
    bar->setIconSize({18, 18});
    bar->toggleViewAction()->setVisible(false);

    const auto addGroup = [&](std::initializer_list<const char*> names) {
        for (const char* name : names) {
            bar->addAction(window_.findChild<QAction*>(name));
        }
        bar->addSeparator();
    };

    auto* create = new QToolButton;
    create->setText(tr("Create"));
    create->setIcon(theme::icon("add"));
    theme::attachMenu(*create, window_.entityMenus().createMenu());
    create->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);

    addGroup({"new", "open", "save", "export"});
    addGroup({"undo", "redo"});
    bar->addWidget(create);
    addGroup({"duplicate", "delete"});
    addGroup({"play", "pause", "step", "stop"});
    window_.viewport().tools().fill(*bar);
    bar->addSeparator();
    bar->addActions(window_.viewport().viewActions().mainActions());

    connect(&window_.play(), &PlayControls::toggled, bar,
            [this, bar] { theme::setRole(*bar, window_.play().isPlaying() ? "playing" : ""); });
}

} // namespace diorama
