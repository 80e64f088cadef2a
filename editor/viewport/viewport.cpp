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

#include "editor/viewport/picking.h"
#include "editor/widgets/file_drops.h"
#include <QAbstractItemView>
#include <algorithm>
#include <ranges>

namespace diorama {

Viewport::Viewport(CurrentSource& source, const EditorFeature& features)
    : source_(source), tools_(*this, features.tools), controls_(source, camera_, tools_, features),
      actions_(*this, source) {
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(240, 180);
    setAccessibleName(tr("Viewport"));
    acceptDroppedFiles();

    connect(&tools_, &ToolBar::changed, this, qOverload<>(&QWidget::update));
    connect(&controls_, &SceneControls::needsRedraw, this, qOverload<>(&QWidget::update));

    connect(&source, &CurrentSource::reset, this, &Viewport::followPlaying);
    connect(&source, &CurrentSource::frameBegins, this, &Viewport::beginGameFrame);
    connect(&source, &CurrentSource::frameEnded, this, &Viewport::endGameFrame);
    connect(&source, &CurrentSource::redrawNeeded, this, qOverload<>(&QWidget::update));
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

bool Viewport::event(QEvent* event) {
    // These also come while the members are being made and destroyed.
    if (event->type() == QEvent::ChildAdded || event->type() == QEvent::ChildRemoved ||
        event->type() == QEvent::ActionAdded || event->type() == QEvent::ActionRemoved ||
        event->type() == QEvent::ActionChanged) {
        return QOpenGLWidget::event(event);
    }

    Input* input = gameViewBeforePlay_ && showsGame() ? source_->world().system<Input>() : nullptr;
    if (input != nullptr) {
        input->setScreenSize({width(), height()});
        return gameInput_.take(*event, *input) || QOpenGLWidget::event(event);
    }

    // V must reach it straight after a row was clicked, but typing elsewhere goes on.
    if (event->type() == QEvent::Enter &&
        qobject_cast<QAbstractItemView*>(QApplication::focusWidget()) != nullptr && isActiveWindow()) {
        setFocus();
    }

    // Touching the picture takes over from the scene's camera.
    if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::Wheel) {
        leaveGameView();
    }
    return controls_.take(*event, {width(), height()}) || QOpenGLWidget::event(event);
}

void Viewport::followPlaying() {
    if (source_->isPlaying() && !gameViewBeforePlay_) {
        gameViewBeforePlay_ = actions_.looksThroughCameras();
        actions_.lookThroughCameras(true);
        setFocus();
    } else if (!source_->isPlaying() && gameViewBeforePlay_) {
        actions_.lookThroughCameras(*std::exchange(gameViewBeforePlay_, std::nullopt));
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
    const bool showsAids = !actions_.looksThroughCameras();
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
                             .inset = showsAids ? cameraPreview() : std::nullopt,
                             .sketch = showsAids ? sketch(outlined) : Sketch(),
                             .gridDistance = showsAids && actions_.showsGrid()
                                                 ? std::optional(camera_.distance)
                                                 : std::nullopt,
                             .statistics = actions_.showsStatistics() && !showsGame(),
                             .isDrawn = std::exchange(gameFrameDrawn_, false) && showsGame(),
                             .hud = showsGame() ? source_->world().system<Hud>() : nullptr});
        }
    } catch (const std::runtime_error& error) {
        broken_ = true;
        qWarning("The viewport cannot draw: %s", error.what());
        Q_EMIT source_.notice(tr("The viewport cannot draw: %1").arg(error.what()));
    }
}

Sketch Viewport::sketch(std::span<const Entity> selected) const {
    const glm::ivec2 size(width(), height());
    Sketch sketch;
    drawGuides(sketch, *source_, Projector(camera_.view(size), size), selected, actions_.showsAllGuides());
    controls_.draw(sketch, size);
    return sketch;
}

glm::ivec2 Viewport::pixelSize() const {
    const QSize pixels = size() * devicePixelRatio();
    return {pixels.width(), pixels.height()};
}

std::vector<View> Viewport::views() const {
    auto* cameras = source_->world().system<Cameras>();
    if (!actions_.looksThroughCameras() || cameras == nullptr) {
        View view = camera_.view(pixelSize());
        view.shading = actions_.shading();
        if (actions_.shading() == Shading::Wireframe) {
            view.background = Color{{0.11f, 0.12f, 0.14f, 1}};
        }
        if (!source_->marks().hidden.ids().empty()) {
            view.hides = [this](Entity entity) {
                return source_->marks().hidden.covers(source_->world(), entity);
            };
        }
        return {view};
    }

    const std::span<const View> seen = cameras->views(pixelSize());
    return {seen.begin(), seen.end()};
}

std::vector<Entity> Viewport::highlighted() const {
    const World& world = source_->world();
    std::vector<Entity> entities = withDescendants(world, topmostOf(world, source_->selection()));
    std::erase_if(entities, [&](Entity entity) { return source_->marks().hidden.covers(world, entity); });
    return entities;
}

std::optional<View> Viewport::cameraPreview() const {
    const World& world = source_->world();
    const Entity entity = world.find(source_->current());
    const Lens* lens = world.get<Lens>(entity);
    if (lens == nullptr) {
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
        camera_.lookFrom(shown.front());
    }
    actions_.lookThroughCameras(false);
}

void Viewport::releasePainter() {
    makeCurrent();
    painter_.reset();
    doneCurrent();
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
    if (box.empty()) {
        for (const std::string& id : source_->selection()) {
            box.add(glm::vec3(worldMatrixOf(world, world.find(id))[3]));
        }
    }

    actions_.lookThroughCameras(false);
    camera_.frame(box, static_cast<float>(width()) / static_cast<float>(height()));
    update();
}

void Viewport::frameScene() {
    constexpr float kFarLarger = 5;
    constexpr float kStepBack = 2;
    frameSelection();

    auto* cameras = source_->world().system<Cameras>();
    const std::span<const View> seen =
        cameras != nullptr ? cameras->views(pixelSize()) : std::span<const View>();
    const auto hit = seen.empty() || !source_->selection().empty()
                         ? std::nullopt
                         : pickSurface(source_->world(), seen.front().rayThrough({0, 0}), {});
    if (hit && hit->distance > 1 && hit->distance * kFarLarger < camera_.distance) {
        camera_.distance = hit->distance;
        camera_.lookFrom(seen.front());

        // Back and aside, so that the camera's own icon covers nothing.
        camera_.distance *= kStepBack;
        camera_.orbit({-100, 30});
    }
}

void Viewport::acceptDroppedFiles() {
    const auto placeAt = [this](QPoint pixel) {
        const glm::ivec2 size(width(), height());
        const std::vector<View> shown = views();
        return dropPlaceAt(*source_, Projector(shown.empty() ? camera_.view(size) : shown.back(), size),
                           {pixel.x(), pixel.y()}, camera_.pivot);
    };

    acceptFileDrops(
        *this,
        [=, this](const Files& files, QPoint pixel) {
            return canDrop(*source_, files, placeAt(pixel)) ? rect() : QRect();
        },
        [=, this](const Files& files, QPoint pixel) {
            setFocus();
            dropFiles(*source_, files, placeAt(pixel));
        });
}

} // namespace diorama
