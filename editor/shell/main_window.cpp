#include "editor/shell/main_window.h"

#include "editor/builtin_features.h"
#include "editor/commands/asset_drop.h"
#include "editor/project/conflict_bar.h"
#include "editor/project/relink_bar.h"
#include "editor/project/rewind/rewind_bar.h"
#include "editor/project/safety_bars.h"
#include "editor/shell/prefab_stage.h"
#include "editor/shell/scene_tabs.h"
#include "editor/shell/start_page.h"
#include "editor/shell/status_bar.h"
#include "editor/viewport/viewport.h"
#include "editor/widgets/actions.h"
#include "editor/widgets/file_drops.h"
#include "editor/widgets/text_field.h"
#include "editor/widgets/theme.h"

#include <QApplication>
#include <QCloseEvent>
#include <QDockWidget>
#include <QFileInfo>
#include <QMenu>
#include <QMenuBar>
#include <QScreen>
#include <QSettings>
#include <QStackedWidget>
#include <QToolBar>
#include <QVBoxLayout>

namespace diorama {

MainWindow::MainWindow(const Schema& schema, const EditorFeature& more)
    : features_(builtinEditorFeatures(more)), host_(schema, *this), play_(schema, host_, *this),
      scripts_(host_, play_, exporter_, *this), viewport_(new Viewport(host_.source(), features_)),
      entityMenus_(host_.source(), *this, features_, [this] { return viewport_->spawnPoint().position; }),

      viewMemory_(host_, *viewport_) {
    docks_.emplace(*this, features_);
    menus_.emplace(*this);
    fillCentre();
    setStatusBar(new StatusBar(host_.source(), rewind_, features_));
    restoreLayout();
    keepShortcutsFromTextFields(*this);

    connect(&entityMenus_, &EntityMenus::prefabRequested, &prefabCommands_,
            &PrefabCommands::makeFromSelection);
    connect(&entityMenus_, &EntityMenus::variantRequested, &prefabCommands_,
            &PrefabCommands::makeVariantOfCurrent);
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
    docks_.reset();
    delete centralWidget();
}

QAction* MainWindow::forScenes(QAction* action) {
    sceneActions_ << action;
    return action;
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

    auto* relinkBar = new RelinkBar(host_.source());
    connect(relinkBar, &RelinkBar::accepted, &projectAssets_, &ProjectAssets::relink);
    column->addWidget(relinkBar);
    column->addWidget(makeJournalBar(host_));
    column->addWidget(makeGitSetupBar(host_));
    column->addWidget(makeMarkersBar(host_));
    column->addWidget(new ConflictBar(host_));
    column->addWidget(new PrefabStage(host_, *viewport_));
    column->addWidget(viewport_, 1);
    column->addWidget(makeRewindBar(rewind_, host_.source()));

    auto* start = new StartPage({findChild<QAction*>("new-project"), findChild<QAction*>("new"),
                                 findChild<QAction*>("open"), findChild<QAction*>("tutorial")},
                                findChild<QMenu*>("examples")->actions());
    connect(start, &StartPage::chosen, &host_, &DocumentHost::open, Qt::QueuedConnection);

    // Or it would keep the window tall while a scene is shown, with the docks around it.
    start->setMinimumSize(1, 1);

    const auto isScene = [](const fs::path& file) {
        return isSceneFile(file) || QFileInfo(pathToQt(file)).isDir();
    };
    for (QWidget* page : std::initializer_list<QWidget*>{scene, start}) {
        acceptFileDrops(
            *page,
            [=](const Files& files, QPoint) { return isScene(files.front()) ? page->rect() : QRect(); },
            [this](const Files& files, QPoint) { host_.open(pathToQt(files.front())); });
    }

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
        std::ranges::for_each(docks_->all(), &QWidget::hide);
    }

    findChild<QToolBar*>("toolbar")->setVisible(hasScene);
    statusBar()->setVisible(hasScene);

    for (QAction* action : sceneActions_) {
        action->setEnabled(hasScene);
    }

    // A scene that opens is framed at once, for which the viewport needs its size.
    layout()->activate();
    pages_->currentWidget()->layout()->activate();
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
