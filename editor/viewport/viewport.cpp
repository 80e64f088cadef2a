// glad must come before Qt's OpenGL headers.
#include "engine/render/gl/loader.h"

#include "editor/viewport/viewport.h"

#include "editor/viewport/scene_painter.h"
#include "editor/widgets/theme.h"
#include "engine/render/cameras.h"
#include "engine/render/meshes.h"

#include <QAction>
#include <QApplication>
#include <QMouseEvent>
#include <QOffscreenSurface>
#include <QOpenGLContext>

#include <algorithm>
#include <ranges>

namespace diorama {
namespace {

Result<void> loadFromCurrentContext() {
    return gl::load([](const char* name) { return QOpenGLContext::currentContext()->getProcAddress(name); });
}

} // namespace

void Viewport::chooseSurfaceFormat() {
    QSurfaceFormat format;
    format.setVersion(4, 1);
    format.setProfile(QSurfaceFormat::CoreProfile);
    QSurfaceFormat::setDefaultFormat(format);

    // With this, contexts survive when a dock floats.
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);
}

Result<void> Viewport::checkOpenGl() {
    QOffscreenSurface surface;
    surface.create();

    QOpenGLContext context;
    if (!context.create() || !context.makeCurrent(&surface)) {
        return failure("Diorama needs OpenGL 4.1, and this display offers no OpenGL");
    }
    return loadFromCurrentContext();
}

Viewport::Viewport(CurrentSource& source) : source_(source) {
    setFocusPolicy(Qt::ClickFocus);
    setMouseTracking(true);
    setMinimumSize(240, 180);
    setAccessibleName(tr("Viewport"));

    const auto makeAction = [this](const char* name, const QString& text, const QKeySequence& keys,
                                   std::optional<bool> checked) {
        auto* action = new QAction(theme::icon(name), text, this);
        action->setObjectName(name);
        action->setShortcut(keys);
        action->setCheckable(checked.has_value());
        action->setChecked(checked.value_or(false));
        connect(action, &QAction::toggled, this, qOverload<>(&QWidget::update));
        return action;
    };
    frame_ = makeAction("frame", tr("&Frame Selection"), Qt::Key_F, std::nullopt);
    gameView_ = makeAction("game-view", tr("Look Through the &Camera"), Qt::CTRL | Qt::Key_0, false);
    grid_ = makeAction("grid", tr("&Grid"), {}, true);
    statistics_ = makeAction("statistics", tr("&Statistics"), {}, true);

    connect(frame_, &QAction::triggered, this, &Viewport::frameSelection);
    connect(&source, &CurrentSource::reset, this, &Viewport::followPlaying);
    connect(&source, &CurrentSource::frameBegins, this, &Viewport::beginGameFrame);
    connect(&source, &CurrentSource::frameEnded, this, &Viewport::endGameFrame);
    connect(&source, &CurrentSource::changed, this, qOverload<>(&QWidget::update));
    connect(&source, &CurrentSource::selectionChanged, this, qOverload<>(&QWidget::update));
}

Viewport::~Viewport() {
    if (context() != nullptr) {
        context()->disconnect(this);
    }
    releasePainter();
}

void Viewport::setCamera(const OrbitCamera& camera) {
    camera_ = camera;
    update();
}

void Viewport::frameSelection() {
    const World& world = source_->world();
    auto* index = world.system<SpatialIndex>();
    if (index == nullptr) {
        return;
    }

    Aabb box = source_->selection().empty() ? index->liveBounds() : Aabb();
    for (const Entity entity : highlighted()) {
        box.add(index->boundsOf(entity));
    }
    for (const std::string& id : box.empty() ? source_->selection() : Ids()) {
        box.add(glm::vec3(worldMatrixOf(world, world.find(id))[3]));
    }

    gameView_->setChecked(false);
    camera_.frame(box, static_cast<float>(width()) / static_cast<float>(height()));
    update();
}

bool Viewport::event(QEvent* event) {
    Input* input = gameViewBeforePlay_ && showsGame() ? source_->world().system<Input>() : nullptr;
    return (input != nullptr && gameInput_.take(*event, *input)) || QOpenGLWidget::event(event);
}

void Viewport::followPlaying() {
    if (source_->isPlaying() && !gameViewBeforePlay_) {
        gameViewBeforePlay_ = gameView_->isChecked();
        gameView_->setChecked(true);
        setFocus();
    } else if (!source_->isPlaying() && gameViewBeforePlay_) {
        gameView_->setChecked(*std::exchange(gameViewBeforePlay_, std::nullopt));
    }
}

void Viewport::beginGameFrame() {
    auto* cameras = source_->world().system<Cameras>();
    gameFrameDrawn_ =
        cameras != nullptr && showsGame() && painter_ && !broken_ && painter_->hasSize(pixelSize());

    if (gameFrameDrawn_) {
        makeCurrent();
        cameras->setCanvas(&painter_->beginFrame(pixelSize()));
    }
}

void Viewport::endGameFrame() {
    if (auto* cameras = source_->world().system<Cameras>()) {
        cameras->setCanvas(nullptr);
    }
    update();
}

void Viewport::paintGL() {
    const auto pixelRatio = static_cast<float>(devicePixelRatio());
    const bool showsAids = !gameView_->isChecked();
    const std::vector<View> shown = views();
    const std::vector<Entity> outlined = showsAids ? highlighted() : std::vector<Entity>();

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
            painter_->paint({.world = source_->world(),
                             .views = shown,
                             .size = pixelSize(),
                             .framebuffer = defaultFramebufferObject(),
                             .outlined = outlined,
                             .marked = showsAids ? source_->world().find(source_->current()) : Entity(),
                             .gridDistance = showsAids && grid_->isChecked() ? std::optional(camera_.distance)
                                                                             : std::nullopt,
                             .statistics = statistics_->isChecked() && !showsGame(),
                             .isDrawn = std::exchange(gameFrameDrawn_, false) && showsGame(),
                             .hud = showsGame() ? source_->world().system<Hud>() : nullptr});
        }
    } catch (const std::runtime_error& error) {
        broken_ = true;
        qWarning("The viewport cannot draw: %s", error.what());
        Q_EMIT source_.notice(tr("The viewport cannot draw: %1").arg(error.what()));
    }
}

void Viewport::mousePressEvent(QMouseEvent* event) {
    lastPoint_ = event->position();
    dragging_ = false;
}

void Viewport::mouseMoveEvent(QMouseEvent* event) {
    const QPointF moved = event->position() - lastPoint_;
    if (event->buttons() == Qt::NoButton || (!dragging_ && moved.manhattanLength() < 5)) {
        return;
    }

    dragging_ = true;
    lastPoint_ = event->position();
    leaveGameView();

    const glm::vec2 pixels(moved.x(), moved.y());
    if (event->buttons().testFlag(Qt::MiddleButton) || event->modifiers().testFlag(Qt::ShiftModifier)) {
        camera_.pan(pixels / static_cast<float>(height()));
    } else {
        camera_.orbit(pixels);
    }
    update();
}

void Viewport::mouseReleaseEvent(QMouseEvent* event) {
    if (!dragging_ && event->button() == Qt::LeftButton) {
        click(*event);
    }
}

void Viewport::wheelEvent(QWheelEvent* event) {
    leaveGameView();
    camera_.zoom(static_cast<float>(event->angleDelta().y()) / float{QWheelEvent::DefaultDeltasPerStep});
    update();
}

glm::ivec2 Viewport::pixelSize() const {
    const QSize pixels = size() * devicePixelRatio();
    return {pixels.width(), pixels.height()};
}

std::vector<View> Viewport::views() const {
    auto* cameras = source_->world().system<Cameras>();
    if (!gameView_->isChecked() || cameras == nullptr) {
        return {camera_.view(pixelSize())};
    }

    const std::span<const View> seen = cameras->views(pixelSize());
    return {seen.begin(), seen.end()};
}

std::vector<Entity> Viewport::highlighted() const {
    const World& world = source_->world();
    std::vector<Entity> entities;
    std::vector<bool> listed;

    for (const std::string& id : source_->selection()) {
        const Entity root = world.find(id);
        for (Entity entity = root; entity;) {
            listed.resize(std::max<std::size_t>(listed.size(), entity.index + 1));
            if (listed[entity.index] || (entity != root && !world.active(entity))) {
                entity = world.nextSkippingChildren(entity, root);
            } else {
                listed[entity.index] = true;
                entities.push_back(entity);
                entity = world.next(entity, root);
            }
        }
    }
    return entities;
}

Entity Viewport::entityAt(QPointF point) const {
    const Meshes* meshes = source_->world().system<Meshes>();
    const glm::vec2 pixel =
        glm::vec2(point.x(), height() - point.y()) * static_cast<float>(devicePixelRatio());
    const std::vector<View> shown = views();

    for (const View& view : shown | std::views::reverse) {
        const glm::vec2 place =
            (pixel - glm::vec2(view.area)) / glm::vec2(view.area.z, view.area.w) * 2.0f - 1.0f;
        if (meshes != nullptr && std::abs(place.x) <= 1 && std::abs(place.y) <= 1) {
            const auto hit = meshes->pick(view.rayThrough(place));
            return hit ? hit->entity : Entity();
        }
    }
    return {};
}

void Viewport::click(const QMouseEvent& event) {
    const std::string& id = source_->world().id(entityAt(event.position()));
    Ids selection = event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier)
                        ? source_->selection()
                        : Ids();
    if (std::erase(selection, id) == 0) {
        selection.push_back(id);
    }
    source_->select(std::move(selection));
}

void Viewport::leaveGameView() {
    if (const std::vector<View> shown = views(); gameView_->isChecked() && !shown.empty()) {
        camera_.lookFrom(shown.front());
    }
    gameView_->setChecked(false);
}

void Viewport::releasePainter() {
    makeCurrent();
    painter_.reset();
    doneCurrent();
}

} // namespace diorama
