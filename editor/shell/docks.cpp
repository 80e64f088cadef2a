#include "editor/shell/docks.h"

#include "editor/commands/asset_drop.h"
#include "editor/extension/thumbnails.h"
#include "editor/panels/assets/asset_panel.h"
#include "editor/panels/console/console_panel.h"
#include "editor/panels/hierarchy/hierarchy_panel.h"
#include "editor/shell/main_window.h"
#include "editor/viewport/offscreen_painter.h"
#include "editor/viewport/viewport.h"
#include "editor/widgets/actions.h"
#include "editor/widgets/platform.h"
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

Docks::Docks(MainWindow& window, const EditorFeature& features) : window_(window) {
    window_.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window_.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);

    const auto paint = [painter = std::make_shared<OffscreenPainter>()](
                           const World& world, const View& view) { return painter->paint(world, view); };
    thumbnails_ = std::make_unique<Thumbnails>(window.host().source(), features, paint, &window);

    const PanelContext context{window.host().source(),
                               features,
                               window.host().history(),
                               window.entityMenus().createMenu(),
                               window.entityMenus().entityMenu(),
                               *thumbnails_};
    QDockWidget* lastAtBottom = nullptr;
    for (const PanelType& type : features.panels) {
        QDockWidget* dock = addDock(type.name + "Dock", type.make(context), type.area);
        if (type.area != Qt::BottomDockWidgetArea) {
            continue;
        }

        if (lastAtBottom != nullptr) {
            window.tabifyDockWidget(lastAtBottom, dock);
        }
        lastAtBottom = dock;
    }

    named("assets")->raise();
    window.resizeDocks({named("assets")}, {250}, Qt::Vertical);
    window.resizeDocks({named("hierarchy"), named("inspector")}, {250, 370}, Qt::Horizontal);

    connectHierarchy();
    connectConsole();
    connectAssets();
    connect(qApp, &QApplication::focusChanged, this, &Docks::markFocusedDock);
}

Docks::~Docks() {
    qApp->disconnect(this);
    qDeleteAll(docks_);
}

QDockWidget* Docks::named(const QString& name) const {
    return *std::ranges::find(docks_, name + "Dock", &QObject::objectName);
}

AssetPanel& Docks::assets() const {
    return dynamic_cast<AssetPanel&>(*named("assets")->widget());
}

void Docks::connectHierarchy() {
    const auto revealedHierarchy = [hierarchy = named("hierarchy")] {
        hierarchy->show();
        hierarchy->raise();
        hierarchy->activateWindow();
        return dynamic_cast<HierarchyPanel*>(hierarchy->widget());
    };
    connect(&window_.entityMenus(), &EntityMenus::renameRequested, this,
            [=] { revealedHierarchy()->renameCurrent(); });
    window_.forScenes(makeAction(window_, "collapse-all", tr("Collapse &All"),
                                 {Qt::CTRL | Qt::SHIFT | Qt::Key_Left},
                                 [=] { revealedHierarchy()->collapseAll(); }));
    window_.forScenes(makeAction(window_, "search", tr("&Find Entity"), {QKeySequence::Find},
                                 [=] { revealedHierarchy()->startSearch(); }));
}

void Docks::connectConsole() {
    QDockWidget* assetsDock = named("assets");
    QDockWidget* problemsDock = named("problems");
    QDockWidget* consoleDock = named("console");
    auto* console = dynamic_cast<ConsolePanel*>(consoleDock->widget());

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

    console->countFramesWith([this] { return window_.play().frame(); });
    connect(console, &ConsolePanel::frameChosen, &window_.rewind(), &Rewind::show);
    connect(&window_.play(), &PlayControls::reported, console, report);
    connect(&window_.scripts(), &ScriptRunner::reported, console, report);
    connect(&window_.exporter(), &ExportCommand::reported, console, report);
    connect(&window_.exporter(), &ExportCommand::served, console,
            [=](const QString& text) { console->print(text, {}); });
    connect(&window_.play(), &PlayControls::printed, console, &ConsolePanel::print);
    connect(&window_.scripts(), &ScriptRunner::printed, console, &ConsolePanel::print);
    connect(&window_.play(), &PlayControls::refused, problemsDock, [=] { reveal(problemsDock); });

    // A game brings the console to the front, where it stays only if the game had something to say.
    const auto covered = std::make_shared<QDockWidget*>();
    connect(&window_.play(), &PlayControls::starting, console, [=] {
        console->clear();
        for (QDockWidget* dock : {problemsDock, assetsDock}) {
            if (!dock->visibleRegion().isEmpty() && !consoleDock->isHidden()) {
                *covered = dock;
                consoleDock->raise();
            }
        }
    });
    connect(&window_.play(), &PlayControls::toggled, console, [=, this] {
        if (QDockWidget* dock = window_.play().isPlaying() ? nullptr : std::exchange(*covered, nullptr);
            dock != nullptr && console->isEmpty() && !consoleDock->visibleRegion().isEmpty()) {
            dock->raise();
        }
    });
}

void Docks::connectAssets() {
    const AssetPanel* panel = &assets();

    connect(panel, &AssetPanel::moveRequested, &window_.projectAssets(), &ProjectAssets::move);
    connect(panel, &AssetPanel::removalRequested, &window_.projectAssets(), &ProjectAssets::remove);
    connect(panel, &AssetPanel::prefabRequested, &window_.prefabCommands(), &PrefabCommands::makeFrom);
    connect(panel, &AssetPanel::openRequested, &window_.projectAssets(), &ProjectAssets::open);
    connect(panel, &AssetPanel::usagesRequested, this,
            [this](const std::string& path) { window_.projectAssets().showUsages(path, assets()); });
    connect(panel, &AssetPanel::placeRequested, this, [this](const std::string& path) {
        EntitySource& source = *window_.host().source();
        dropFiles(source, {source.world().assets().root() / path},
                  {source.current(), window_.viewport().spawnPoint().position});
    });
}

QDockWidget* Docks::addDock(const QString& name, QWidget* panel, Qt::DockWidgetArea area) {
    auto* dock = new QDockWidget(panel->windowTitle(), &window_);
    dock->setObjectName(name);
    dock->setWidget(panel);
    connect(panel, &QWidget::windowTitleChanged, dock, &QWidget::setWindowTitle);

    // On Wayland a floating panel cannot be dragged back, so closing it returns it to its place.
    if (isNativeWayland()) {
        const auto dockIfClosed = [dock] {
            if (dock->isHidden()) {
                dock->setFloating(false);
            }
        };
        connect(dock, &QDockWidget::visibilityChanged, dock, dockIfClosed, Qt::QueuedConnection);
    }

    window_.addDockWidget(area, dock);
    docks_ << dock;
    return dock;
}

void Docks::markFocusedDock() {
    for (QDockWidget* dock : docks_) {
        theme::setRole(*dock, dock->isAncestorOf(QApplication::focusWidget()) ? "focused" : "");
    }
}

void Docks::focusNextPanel(int step) {
    QWidgetList panels{&window_.viewport()};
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
    QWidget* target = field != nullptr ? field : next;
    target->setFocus(Qt::TabFocusReason);
}

} // namespace diorama
