// glad must come before Qt's OpenGL headers.
#include "engine/render/gl/loader.h"

#include "editor/viewport/viewport.h"

#include "editor/commands/operations.h"
#include "editor/viewport/guides.h"
#include "editor/viewport/open_gl.h"
#include "editor/viewport/scene_painter.h"
#include "editor/viewport/surfaces.h"
#include "editor/widgets/theme.h"
#include "engine/render/cameras.h"
#include "engine/render/meshes.h"

#include <QAction>
#include <QApplication>
#include <QMouseEvent>
#include <QOpenGLContext>

#include "editor/viewport/framing.h"
#include "editor/viewport/option_bar.h"
#include "engine/render/materials.h"
#include "engine/ui/gamepad/gamepads.h"
#include <QAbstractItemView>
#include <QMenu>
#include <QScopedValueRollback>
#include <QTimer>
#include <algorithm>
#include <ranges>

namespace diorama {

Viewport::Viewport(CurrentSource& source, const EditorFeature& features)
    : source_(source), tools_(*this, features.tools), panes_(*this, source, tools_, features),
      drops_(*this, source, panes_, tools_), actions_(*this, source), preview_(*this, source, features) {
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(240, 180);
    setAccessibleName(tr("Viewport"));
    connect(&actions_, &ViewActions::gameViewToggled, new OptionBar(*this, source, tools_, features),
            &OptionBar::setSuspended);

    connect(&tools_, &ToolBar::changed, this, qOverload<>(&QWidget::update));
    connect(&panes_, &Panes::needsRedraw, this, qOverload<>(&QWidget::update));
    connect(&actions_, &ViewActions::splitToggled, &panes_, &Panes::setSplit);
    connect(&source, &CurrentSource::assetChosen, &tools_, &ToolBar::setAsset);
    connect(&source, &CurrentSource::reset, this, [this] {
        panes_.abandon();
        tools_.renewTool();
    });

    connect(&source, &CurrentSource::reset, this, &Viewport::followPlaying);
    connect(&source, &CurrentSource::frameBegins, this, &Viewport::beginGameFrame);
    connect(&source, &CurrentSource::frameEnded, this, &Viewport::endGameFrame);
    connect(&source, &CurrentSource::redrawNeeded, this, qOverload<>(&QWidget::update));
    connect(&source, &CurrentSource::changed, this, qOverload<>(&QWidget::update));
    connect(&source, &CurrentSource::selectionChanged, this, qOverload<>(&QWidget::update));
    connect(&source, &CurrentSource::eyedropperToggled, this, [this](bool isOn) {
        setCursor(isOn ? Qt::CrossCursor : Qt::ArrowCursor);
        if (isOn) {
            setFocus();
        }
    });
    takesEvents_ = true;
}

Viewport::~Viewport() {
    takesEvents_ = false;
    delete findChild<OptionBar*>();
    if (context() != nullptr) {
        context()->disconnect(this);
    }
    releasePainter();
}

void Viewport::setCamera(const OrbitCamera& camera) {
    panes_[0].camera = camera;
    update();
}

bool Viewport::event(QEvent* event) {
    // Some come while the members are being made and destroyed.
    if (!takesEvents_) {
        return QOpenGLWidget::event(event);
    }

    Input* input = gameViewBeforePlay_ && !gameViewBeforePast_ && showsGame()
                       ? source_->world().system<Input>()
                       : nullptr;
    if (input != nullptr) {
        input->setScreenSize({width(), height()});
        return mouseLock_.take(*event, *input) || gameInput_.take(*event, *input, mouseLock_.isLocked()) ||
               QOpenGLWidget::event(event);
    }

    if (event->isInputEvent()) {
        mouseLock_.follow(nullptr);
    }

    // It takes the focus from a list, so that V snaps right after a row was clicked, but never from a text
    // field.
    if (event->type() == QEvent::Enter &&
        qobject_cast<QAbstractItemView*>(QApplication::focusWidget()) != nullptr && isActiveWindow()) {
        setFocus();
    }

    // Touching the picture takes over from the scene's camera.
    if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::Wheel) {
        leaveGameView();
    }
    return panes_.take(*event) || QOpenGLWidget::event(event);
}

void Viewport::followPlaying() {
    isWarm_ = false;
    mouseLock_.follow(nullptr);
    if (source_->isPlaying() && !gameViewBeforePlay_) {
        gameViewBeforePlay_ = actions_.looksThroughCameras();
        actions_.lookThroughCameras(true);
        setFocus();
    } else if (!source_->isPlaying() && gameViewBeforePlay_) {
        actions_.lookThroughCameras(*std::exchange(gameViewBeforePlay_, std::nullopt));
    }

    // An earlier frame is shown through the editor's camera, so that the user can look around.
    if (source_->isPast() && !gameViewBeforePast_) {
        gameViewBeforePast_ = actions_.looksThroughCameras();
        leaveGameView();
    } else if (!source_->isPast() && gameViewBeforePast_) {
        actions_.lookThroughCameras(*std::exchange(gameViewBeforePast_, std::nullopt));
        setFocus();
    }
}

void Viewport::beginGameFrame() {
    if (auto* input = source_->world().system<Input>(); input != nullptr && showsGame() && hasFocus()) {
        pollGamepads(*input);
    }

    auto* cameras = source_->world().system<Cameras>();
    gameFrameDrawn_ =
        cameras != nullptr && showsGame() && painter_ && !broken_ && painter_->hasSize(pixelSize());

    if (gameFrameDrawn_) {
        makeCurrent();
        cameras->setCanvas(&painter_->beginFrame(pixelSize()));
        if (!std::exchange(isWarm_, true)) {
            painter_->warmUp(source_->world());
        }
    }
}

void Viewport::endGameFrame() {
    if (auto* cameras = source_->world().system<Cameras>()) {
        cameras->setCanvas(nullptr);
    }
    mouseLock_.follow(showsGame() ? source_->world().system<Input>() : nullptr);
    update();
}

void Viewport::resizeEvent(QResizeEvent* event) {
    // Qt would draw a whole frame for each size that a layout passes through.
    const QScopedValueRollback resizing(isResizing_, true);
    QOpenGLWidget::resizeEvent(event);
    update();
}

void Viewport::paintGL() {
    if (isResizing_) {
        return;
    }

    const auto pixelRatio = static_cast<float>(devicePixelRatio());

    // An exception that reached Qt would end the program, and unsaved work with it.
    try {
        if (!broken_ && (!painter_ || painter_->pixelRatio() != pixelRatio)) {
            loadFromCurrentContext().or_else(
                [](const std::string& reason) { throw std::runtime_error(reason); });
            connect(context(), &QOpenGLContext::aboutToBeDestroyed, this, &Viewport::releasePainter,
                    Qt::UniqueConnection);
            painter_ = std::make_unique<ScenePainter>(pixelRatio);
        }
        if (!broken_) {
            paintScene();
            tellOfFaults();
        }
    } catch (const std::runtime_error& error) {
        broken_ = true;
        qWarning("The viewport cannot draw: %s", error.what());
        Q_EMIT source_.notice(tr("The viewport cannot draw: %1").arg(error.what()));
    }
}

void Viewport::tellOfFaults() {
    const std::optional<gl::DriverFault> fault = gl::takeDriverFault();
    if (fault && fault->isContextLost) {
        throw std::runtime_error(fault->message + ". Your work is safe: save it, and start the editor again");
    }
    if (fault) {
        Q_EMIT source_.notice(tr("In the viewport, %1.").arg(toQt(fault->message)));
    }

    // Only drawing finds these, so nobody else knows that the problems have changed.
    Diagnostics faults;
    if (const auto* materials = source_->world().system<Materials>()) {
        materials->check(faults);
    }
    if (std::exchange(shaderFaults_, faults) != faults && !faults.empty()) {
        Q_EMIT source_.notice(toQt(faults.front().text()));
        QMetaObject::invokeMethod(&*source_, &EntitySource::refreshed, Qt::QueuedConnection);
    }
}

void Viewport::paintScene() {
    const std::vector<View> shown = views();
    ScenePainter::Request request{.world = source_->world(),
                                  .views = shown,
                                  .size = pixelSize(),
                                  .framebuffer = defaultFramebufferObject(),
                                  .statistics = actions_.showsStatistics() && !showsGame(),
                                  .isDrawn = std::exchange(gameFrameDrawn_, false) && showsGame(),
                                  .hud = showsGame() ? source_->world().system<Hud>() : nullptr};

    std::vector<std::vector<Entity>> outlined;
    if (!actions_.looksThroughCameras()) {
        outlined = highlighted();
        request.outlined = outlined;
        request.inset = cameraPreview();
        request.backdrop = source_->backdrop();
        request.ghosts = drops_.ghosts() != nullptr ? drops_.ghosts() : tools_.tool()->ghosts();
        for (std::size_t pane = 0; pane < panes_.count(); ++pane) {
            request.aids.push_back({sketch(pane, outlined), actions_.showsGrid()
                                                                ? std::optional(panes_[pane].camera.distance)
                                                                : std::nullopt});
        }
    }

    if (showsGame() || (!request.aids.empty() && request.aids.front().sketch.showsGameUi())) {
        request.ui = source_->world().system<GameUi>();
    }

    if (request.ghosts != nullptr && request.ghosts->assets().loadingCount() > 0) {
        QTimer::singleShot(30, this, qOverload<>(&QWidget::update));
    }
    painter_->paint(request);
}

Sketch Viewport::sketch(std::size_t pane, std::span<const std::vector<Entity>> selected) const {
    const auto all = selected | std::views::join;
    const Projector projector = panes_.projectorOf(pane);

    Sketch sketch;
    drawGuides(sketch, *source_, projector, std::vector(all.begin(), all.end()), actions_.showsAllGuides());
    panes_[pane].controls.draw(sketch, projector.size());
    if (pane == 0 && source_->marks().hidden.isIsolating()) {
        sketch.text({projector.size().x / 2, 22}, tr("Isolated").toStdString(), theme::kWarning,
                    theme::plate(220));
    }
    return sketch;
}

std::vector<View> Viewport::views() const {
    if (auto* cameras = source_->world().system<Cameras>();
        actions_.looksThroughCameras() && cameras != nullptr) {
        const std::span<const View> seen = cameras->views(pixelSize());
        return {seen.begin(), seen.end()};
    }

    std::vector<View> all;
    for (std::size_t pane = 0; pane < panes_.count(); ++pane) {
        const QRect area = panes_.areaOf(pane);
        const QPoint corner = area.topLeft() * devicePixelRatio();
        const QSize size = area.size() * devicePixelRatio();

        View& view = all.emplace_back(panes_[pane].camera.view({size.width(), size.height()}));
        view.area = {corner.x(), pixelSize().y - corner.y() - size.height(), size.width(), size.height()};
        view.shading = actions_.shading();
        if (view.shading == Shading::Wireframe) {
            view.background = Color{{0.11f, 0.12f, 0.14f, 1}};
        }
        if (!source_->marks().hidden.isEmpty()) {
            view.hides = [this](Entity entity) {
                return source_->marks().hidden.covers(source_->world(), entity);
            };
        }
    }
    return all;
}

std::vector<std::vector<Entity>> Viewport::highlighted() const {
    // Each list is drawn by itself. It is a prime, so that neighbours in a grid seldom share one.
    constexpr std::size_t kMostLists = 61;

    const World& world = source_->world();
    const std::vector<Entity> roots = topmostOf(world, source_->selectedEntities());
    std::vector<std::vector<Entity>> lists(std::min(roots.size(), kMostLists));
    for (std::size_t index = 0; index < roots.size(); ++index) {
        std::ranges::copy_if(withDescendants(world, {&roots[index], 1}),
                             std::back_inserter(lists[index % kMostLists]),
                             [&](Entity entity) { return !source_->marks().hidden.covers(world, entity); });
    }
    return lists;
}

void Viewport::frameSelection() {
    const Aabb box = boundsToFrame(*source_);
    for (std::size_t pane = 0; pane < panes_.count(); ++pane) {
        const glm::vec2 size = panes_.projectorOf(pane).size();
        panes_[pane].camera.frame(box, size.x / size.y);
    }

    actions_.lookThroughCameras(false);
    update();
}

void Viewport::frameScene() {
    frameSelection();
    if (source_->selection().empty()) {
        closeInOnAction(source_->world(), panes_[0].camera, pixelSize());
    }
}

Transform Viewport::spawnPoint() const {
    const QPoint pixel = menuPixel_.value_or(panes_.areaOf(0).center());
    const std::size_t pane = panes_.indexAt(pixel);
    const Projector projector = panes_.projectorOf(pane);
    const QPoint corner = panes_.areaOf(pane).topLeft();
    const glm::vec2 within =
        menuPixel_ ? glm::vec2(pixel.x() - corner.x(), pixel.y() - corner.y()) : projector.size() / 2.0f;

    const std::optional<glm::vec3> ground =
        menuPixel_ ? projector.onPlane(within, glm::vec3(0), {0, 1, 0}) : std::nullopt;
    return {standingPlaceAt(*source_, projector, within)
                .value_or(ground ? glm::round(*ground) : camera().ground()),
            {0, camera().yaw, 0}};
}

void Viewport::setContextMenu(QMenu& menu) {
    connect(&panes_, &Panes::menuRequested, &menu, [this, &menu](QPoint pixel) {
        menuPixel_ = pixel;
        menu.popup(mapToGlobal(pixel));
    });

    // Later, since its action is triggered after it has closed.
    connect(
        &menu, &QMenu::aboutToHide, this, [this] { menuPixel_.reset(); }, Qt::QueuedConnection);
}

glm::ivec2 Viewport::pixelSize() const {
    const QSize pixels = size() * devicePixelRatio();
    return {pixels.width(), pixels.height()};
}

std::optional<View> Viewport::cameraPreview() const {
    const World& world = source_->world();
    const Entity entity = world.find(source_->current());
    const Lens* lens = world.get<Lens>(entity);
    if (lens == nullptr || panes_.count() > 1) {
        return std::nullopt;
    }

    const int margin = static_cast<int>(12 * devicePixelRatio());
    const glm::ivec2 size(pixelSize().x * 3 / 10, pixelSize().x * 27 / 160);
    return View{poseOf(worldMatrixOf(world, entity)),
                lens->projection(16.0f / 9),
                {pixelSize().x - size.x - margin, margin, size},
                lens->settings.background};
}

void Viewport::leaveGameView() {
    if (const std::vector<View> shown = views(); actions_.looksThroughCameras() && !shown.empty()) {
        panes_[0].camera.lookFrom(shown.front());
    }
    actions_.lookThroughCameras(false);
}

void Viewport::releasePainter() {
    makeCurrent();
    painter_.reset();
    doneCurrent();
}

} // namespace diorama
