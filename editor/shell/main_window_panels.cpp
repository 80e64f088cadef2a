// The main window's docks, and the focus among them.
#include "editor/browser/asset_panel.h"
#include "editor/console/console_panel.h"
#include "editor/hierarchy/hierarchy_panel.h"
#include "editor/inspector/inspector_panel.h"
#include "editor/pipeline/pipeline_panel.h"
#include "editor/problems/problems_panel.h"
#include "editor/shell/actions.h"
#include "editor/shell/history_panel.h"
#include "editor/shell/main_window.h"
#include "editor/source/asset_drop.h"
#include "editor/viewport/offscreen_painter.h"
#include "editor/viewport/viewport.h"
#include "editor/widgets/theme.h"

#include <QApplication>
#include <QDockWidget>
#include <QScrollArea>

namespace diorama {
namespace {

QWidget* firstFocusableIn(const QWidget& page) {
    const QWidgetList widgets = page.findChildren<QWidget*>();
    const auto first = std::ranges::find_if(widgets, [](const QWidget* widget) {
        return widget->isVisible() && widget->isEnabled() && (widget->focusPolicy() & Qt::TabFocus) != 0;
    });
    return first != widgets.end() ? *first : nullptr;
}

} // namespace

void MainWindow::addPanels() {
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);

    QDockWidget* hierarchy = addDock("hierarchyDock", hierarchy_, Qt::LeftDockWidgetArea);
    QDockWidget* inspector =
        addDock("inspectorDock", new InspectorPanel(host_.source()), Qt::RightDockWidgetArea);
    addBottomPanels();
    resizeDocks({hierarchy, inspector}, {250, 370}, Qt::Horizontal);

    const auto revealedHierarchy = [this, hierarchy] {
        hierarchy->show();
        hierarchy->raise();
        hierarchy->activateWindow();
        return hierarchy_;
    };
    connect(&entityMenus_, &EntityMenus::renameRequested, this,
            [=] { revealedHierarchy()->renameCurrent(); });
    forScenes(makeAction(*this, "search", tr("&Find Entity"), {QKeySequence::Find},
                         [=] { revealedHierarchy()->startSearch(); }));
}

void MainWindow::addBottomPanels() {
    auto* console = new ConsolePanel;
    QDockWidget* assetsDock = addAssetPanel();
    QDockWidget* problemsDock =
        addDock("problemsDock", new ProblemsPanel(host_.source()), Qt::BottomDockWidgetArea);
    QDockWidget* consoleDock = addDock("consoleDock", console, Qt::BottomDockWidgetArea);
    QDockWidget* pipelineDock =
        addDock("pipelineDock", new PipelinePanel(host_.source()), Qt::BottomDockWidgetArea);

    tabifyDockWidget(assetsDock, problemsDock);
    tabifyDockWidget(problemsDock, consoleDock);
    tabifyDockWidget(consoleDock, pipelineDock);

    tabifyDockWidget(pipelineDock,
                     addDock("historyDock", new HistoryPanel(host_.history()), Qt::BottomDockWidgetArea));
    assetsDock->raise();
    resizeDocks({assetsDock}, {220}, Qt::Vertical);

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
    connect(&exporter_, &ExportCommand::reported, console, report);
    connect(&play_, &PlayControls::printed, console, &ConsolePanel::print);
    connect(&scripts_, &ScriptRunner::printed, console, &ConsolePanel::print);
    connect(&play_, &PlayControls::refused, problemsDock, [=] { reveal(problemsDock); });

    // A game brings the console to the front, where it stays only if the game had something to say.
    const auto covered = std::make_shared<QDockWidget*>();
    connect(&play_, &PlayControls::starting, console, [=] {
        console->clear();
        for (QDockWidget* dock : {problemsDock, assetsDock}) {
            if (!dock->visibleRegion().isEmpty() && !consoleDock->isHidden()) {
                *covered = dock;
                consoleDock->raise();
            }
        }
    });
    connect(&play_, &PlayControls::toggled, console, [=, this] {
        if (QDockWidget* dock = play_.isPlaying() ? nullptr : std::exchange(*covered, nullptr);
            dock != nullptr && console->isEmpty() && !consoleDock->visibleRegion().isEmpty()) {
            dock->raise();
        }
    });
}

QDockWidget* MainWindow::addAssetPanel() {
    assets_ = new AssetPanel(
        host_.source(), [painter = std::make_shared<OffscreenPainter>()](
                            const World& world, const View& view) { return painter->paint(world, view); });
    assets_->setEntityActions(entityMenus_.entityMenu().actions());

    connect(assets_, &AssetPanel::moveRequested, &projectAssets_, &ProjectAssets::move);
    connect(assets_, &AssetPanel::removalRequested, &projectAssets_, &ProjectAssets::remove);
    connect(assets_, &AssetPanel::openRequested, &projectAssets_, &ProjectAssets::open);
    connect(assets_, &AssetPanel::usagesRequested, this,
            [this](const std::string& path) { projectAssets_.showUsages(path, *assets_); });
    connect(assets_, &AssetPanel::placeRequested, this, [this](const std::string& path) {
        EntitySource& source = *host_.source();
        dropFiles(source, {source.world().assets().root() / path},
                  {source.current(), viewport_->camera().ground()});
    });
    return addDock("assetsDock", assets_, Qt::BottomDockWidgetArea);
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

void MainWindow::markFocusedDock() {
    for (QDockWidget* dock : docks_) {
        theme::setRole(*dock, dock->isAncestorOf(QApplication::focusWidget()) ? "focused" : "");
    }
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

    // A scroll area has nothing to do with the focus, so its first field gets it.
    const auto* area = qobject_cast<QScrollArea*>(next);
    QWidget* field = area != nullptr ? firstFocusableIn(*area->widget()) : nullptr;
    (field != nullptr ? field : next)->setFocus(Qt::TabFocusReason);
}

} // namespace diorama
