#include "editor/shell/main_window.h"

#include "editor/console/console_panel.h"
#include "editor/hierarchy/hierarchy_panel.h"
#include "editor/inspector/inspector_panel.h"
#include "editor/pipeline/pipeline_panel.h"
#include "editor/problems/problems_panel.h"
#include "editor/shell/actions.h"
#include "editor/shell/command_palette.h"
#include "editor/shell/recent_files.h"
#include "editor/shell/scene_tabs.h"
#include "editor/shell/start_page.h"
#include "editor/viewport/viewport.h"
#include "editor/widgets/text_editor.h"
#include "editor/widgets/theme.h"

#include <QApplication>
#include <QCloseEvent>
#include <QDockWidget>
#include <QLabel>
#include <QMenuBar>
#include <QMessageBox>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QStatusBar>
#include <QToolBar>
#include <QToolButton>
#include <QUndoView>
#include <QVBoxLayout>

namespace diorama {
namespace {

constexpr int kNoticeMilliseconds = 10'000;

/// Where the user is looking, on the ground and in whole metres.
glm::vec3 groundAt(const OrbitCamera& camera) {
    return {std::round(camera.pivot.x), 0, std::round(camera.pivot.z)};
}

} // namespace

MainWindow::MainWindow(const Schema& schema)
    : host_(schema, *this), play_(schema, host_, *this), scripts_(host_, play_, *this),
      viewport_(new Viewport(host_.source())),
      entityMenus_(host_.source(), *this, [this] { return groundAt(viewport_->camera()); }),
      hierarchy_(new HierarchyPanel(host_.source(), entityMenus_.createMenu(), entityMenus_.entityMenu())),
      viewMemory_(host_, *viewport_) {
    addPanels();
    addMenus();
    fillCentre();
    fillToolBar();
    fillStatusBar();
    restoreLayout();
    keepShortcutsFromTextFields(*this);
    shortcuts_.emplace(commandsIn(*menuBar()));

    connect(&host_, &DocumentHost::opened, this, &MainWindow::showStartPageOrScene);
    connect(&host_, &DocumentHost::aboutToClose, this, &MainWindow::showStartPageOrScene);

    connect(&play_, &PlayControls::toggled, this, &MainWindow::updateTitle);
    connect(&host_, &DocumentHost::titlesChanged, this, &MainWindow::updateTitle);
    updateTitle();
    showStartPageOrScene();
}

MainWindow::~MainWindow() {
    // The panels refer to the document, which as a member would otherwise end before them.
    host_.history().disconnect();
    qDeleteAll(docks_);
    delete centralWidget();
}

bool MainWindow::event(QEvent* event) {
    // The user may have been away mending a missing file.
    if (event->type() == QEvent::WindowActivate) {
        host_.document().rescanFiles();
    }
    return QMainWindow::event(event);
}

void MainWindow::closeEvent(QCloseEvent* event) {
    finishTyping(*this);
    event->setAccepted(host_.mayCloseAll());

    QSettings settings;
    settings.setValue("window/geometry", saveGeometry());
    settings.setValue("window/layout", host_.documents().empty() ? sceneLayout_ : saveState());
    viewMemory_.storeAll();
}

void MainWindow::addPanels() {

    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);

    QDockWidget* hierarchy = addDock("hierarchyDock", hierarchy_, Qt::LeftDockWidgetArea);
    QDockWidget* inspector =
        addDock("inspectorDock", new InspectorPanel(host_.source()), Qt::RightDockWidgetArea);
    addBottomPanels();
    resizeDocks({hierarchy, inspector}, {250, 370}, Qt::Horizontal);

    const auto inHierarchy = [this, hierarchy](void (HierarchyPanel::*command)()) {
        return [this, hierarchy, command] {
            hierarchy->show();
            hierarchy->raise();
            hierarchy->activateWindow();
            (hierarchy_->*command)();
        };
    };
    connect(&entityMenus_, &EntityMenus::renameRequested, this, inHierarchy(&HierarchyPanel::renameCurrent));
    makeAction(*this, "search", tr("&Find Entity"), {QKeySequence::Find},
               inHierarchy(&HierarchyPanel::startSearch));
}

void MainWindow::addBottomPanels() {
    auto* console = new ConsolePanel;
    QDockWidget* problemsDock =
        addDock("problemsDock", new ProblemsPanel(host_.source()), Qt::BottomDockWidgetArea);
    QDockWidget* consoleDock = addDock("consoleDock", console, Qt::BottomDockWidgetArea);
    QDockWidget* pipelineDock =
        addDock("pipelineDock", new PipelinePanel(host_.source()), Qt::BottomDockWidgetArea);

    tabifyDockWidget(problemsDock, consoleDock);
    tabifyDockWidget(consoleDock, pipelineDock);

    auto* history = new QUndoView(&host_.history());
    history->setWindowTitle(tr("History"));
    history->setAccessibleName(tr("History"));
    history->setEmptyLabel(tr("The beginning"));
    tabifyDockWidget(pipelineDock, addDock("historyDock", history, Qt::BottomDockWidgetArea));
    problemsDock->raise();
    resizeDocks({problemsDock}, {160}, Qt::Vertical);

    const auto reveal = [](QDockWidget* dock) {
        dock->show();
        dock->raise();
    };
    const auto report = [=](const Diagnostic& diagnostic) {
        console->report(diagnostic);
        if (diagnostic.severity == Severity::Error) {
            // Later, since a frame is no place to lay out the window.
            QTimer::singleShot(0, consoleDock, [=] { reveal(consoleDock); });
        }
    };

    connect(&play_, &PlayControls::reported, console, report);
    connect(&scripts_, &ScriptRunner::reported, console, report);
    connect(&play_, &PlayControls::printed, console, &ConsolePanel::print);
    connect(&scripts_, &ScriptRunner::printed, console, &ConsolePanel::print);
    connect(&play_, &PlayControls::refused, problemsDock, [=] { reveal(problemsDock); });
    connect(&play_, &PlayControls::starting, console, [=] {
        console->clear();
        if (!problemsDock->visibleRegion().isEmpty() && !consoleDock->isHidden()) {
            consoleDock->raise();
        }
    });
}

QDockWidget* MainWindow::addDock(const char* name, QWidget* panel, Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(panel->windowTitle(), this);
    dock->setObjectName(name);
    dock->setWidget(panel);
    connect(panel, &QWidget::windowTitleChanged, dock, &QWidget::setWindowTitle);
    addDockWidget(area, dock);
    docks_ << dock;
    return dock;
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
    file->addSeparator();
    file->addAction(makeAction(*this, "save", tr("&Save"), {QKeySequence::Save}, [this] { host_.save(); }));
    file->addAction(makeAction(*this, "save-as", tr("Save &As…"), {Qt::CTRL | Qt::SHIFT | Qt::Key_S},
                               [this] { host_.saveAs(); }));
    file->addAction(
        makeAction(*this, "export", tr("&Export…"), {Qt::CTRL | Qt::Key_E}, [this] { host_.exportScene(); }));
    file->addSeparator();
    file->addAction(
        makeAction(*this, "run-script", tr("Run Editor Scr&ipt…"), {}, [this] { scripts_.askToRun(); }));
    file->addSeparator();
    file->addAction(makeAction(*this, "close-scene", tr("&Close Scene"), {Qt::CTRL | Qt::Key_W},
                               [this] { host_.close(host_.document()); }));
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
    menuBar()->addMenu(&entityMenus_.entityMenu());
    QMenu* tools = menuBar()->addMenu(tr("&Tools"));
    tools->addActions(viewport_->tools().actions());
    tools->addSeparator();
    tools->addActions(viewport_->placementActions());

    menuBar()->addMenu(tr("&Game"))->addActions(play_.actions());

    addViewMenu();

    menuBar()->addMenu(tr("&Help"))->addAction(makeAction(*this, "about", tr("&About Diorama"), {}, [this] {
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

void MainWindow::fillStatusBar() {
    const QString editing =
        tr("Alt+drag orbits  ·  middle drag pans  ·  right drag and WASD fly  ·  F frames  ·  a gizmo snaps "
           "to steps with Ctrl, to a vertex with V, to a surface with Shift");
    const QString playing = tr("Playing: changes last until you stop, unless you keep them  ·  Ctrl+0 "
                               "switches to the editor's camera  ·  F5 stops");
    QLabel* hint = theme::label(editing, "dim");
    connect(&play_, &PlayControls::toggled, hint,
            [=, this] { hint->setText(play_.isPlaying() ? playing : editing); });
    hint->setMinimumWidth(1);
    hint->setWordWrap(false);
    hint->setContentsMargins(6, 0, 0, 0);
    statusBar()->addWidget(hint);
    statusBar()->setSizeGripEnabled(false);

    connect(&host_.source(), &CurrentSource::notice, this,
            [this](const QString& message) { statusBar()->showMessage(message, kNoticeMilliseconds); });
}

void MainWindow::restoreLayout() {
    resize(QSize(1440, 900).boundedTo(screen()->availableSize() - QSize(0, 32)));
    defaultLayout_ = saveState();

    const QSettings settings;
    restoreGeometry(settings.value("window/geometry").toByteArray());
    restoreState(settings.value("window/layout").toByteArray());
}

void MainWindow::fillCentre() {
    auto* scene = new QWidget;
    auto* column = new QVBoxLayout(scene);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(new SceneTabs(host_));
    column->addWidget(viewport_, 1);

    auto* start = new StartPage(
        {findChild<QAction*>("new-project"), findChild<QAction*>("new"), findChild<QAction*>("open")});
    connect(start, &StartPage::chosen, &host_, &DocumentHost::open, Qt::QueuedConnection);

    pages_ = new QStackedWidget;
    pages_->addWidget(scene);
    pages_->addWidget(start);
    setCentralWidget(pages_);
}

void MainWindow::showStartPageOrScene() {
    const bool hasScene = !host_.documents().empty();
    if (hasScene == (pages_->currentIndex() == 0)) {
        return;
    }

    pages_->setCurrentIndex(hasScene ? 0 : 1);
    if (hasScene) {
        restoreState(sceneLayout_);
        viewport_->setFocus();
    } else {
        sceneLayout_ = saveState();
        std::ranges::for_each(docks_, &QWidget::hide);
    }

    findChild<QToolBar*>("toolbar")->setVisible(hasScene);
    statusBar()->setVisible(hasScene);

    // File, Edit and Help have something to offer without a scene.
    const QList<QAction*> menus = menuBar()->actions();
    for (QAction* menu : menus.mid(2, menus.size() - 3)) {
        menu->setEnabled(hasScene);
    }
    for (const char* name : {"save", "save-as", "export", "run-script", "close-scene", "search"}) {
        findChild<QAction*>(name)->setEnabled(hasScene);
    }

    // A scene that opens is framed at once, for which the viewport needs its size.
    layout()->activate();
    pages_->currentWidget()->layout()->activate();
}

void MainWindow::focusNextPanel(int step) {
    QWidgetList panels{viewport_};
    for (const QDockWidget* dock : docks_) {
        if (!dock->isHidden()) {
            panels << dock->widget();
        }
    }

    const auto focused = std::ranges::find_if(
        panels, [](const QWidget* panel) { return panel->isAncestorOf(QApplication::focusWidget()); });
    QWidget* next = panels[(focused - panels.begin() + panels.size() + step) % panels.size()];
    next->parentWidget()->raise();
    next->activateWindow();
    next->setFocus(Qt::TabFocusReason);
}

void MainWindow::updateTitle() {
    const Project& project = host_.document().project();
    const QString owner = project.hasFile ? " – " + pathToQt(project.root.filename()) : QString();
    const QString scene =
        (play_.isPlaying() ? tr("Playing %1") : QString("%1")).arg(host_.document().title());
    setWindowTitle(host_.documents().empty() ? tr("Diorama[*]") : tr("%1[*]%2 – Diorama").arg(scene, owner));
    setWindowModified(host_.document().isModified());
}

} // namespace diorama
