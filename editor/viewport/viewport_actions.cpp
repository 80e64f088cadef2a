// What the commands of a Viewport do, and files that are dropped on it.
#include "editor/commands/keep_placement.h"
#include "editor/viewport/picking.h"
#include "editor/viewport/surfaces.h"
#include "editor/viewport/viewport.h"
#include "editor/widgets/file_drops.h"
#include "editor/widgets/theme.h"
#include "engine/render/cameras.h"
#include "engine/render/meshes.h"

#include <QActionGroup>
#include <algorithm>

namespace diorama {

QAction* Viewport::makeAction(const char* name, const QString& text, const QKeySequence& keys,
                              std::optional<bool> checked) {
    auto* action = new QAction(theme::icon(name), text, this);
    action->setObjectName(name);
    action->setShortcut(keys);
    action->setCheckable(checked.has_value());
    action->setChecked(checked.value_or(false));
    connect(action, &QAction::triggered, this, qOverload<>(&QWidget::update));
    return action;
}

void Viewport::addLookActions() {
    const auto addLook = [&](const char* name, const QString& text, const QKeySequence& keys,
                             const auto& change) {
        lookActions_ << makeAction(name, text, keys);
        connect(lookActions_.back(), &QAction::triggered, this, [this, change] {
            leaveGameView();
            change(camera_);
        });
    };

    addLook("look-front", tr("Fr&ont"), Qt::Key_1, [](OrbitCamera& camera) { camera.lookAlong(2, true); });
    addLook("look-right", tr("R&ight"), Qt::Key_3, [](OrbitCamera& camera) { camera.lookAlong(0, true); });
    addLook("look-top", tr("&Top"), Qt::Key_7, [](OrbitCamera& camera) { camera.lookAlong(1, true); });
    addLook("look-orthographic", tr("Perspective or Ort&hographic"), Qt::Key_5,
            [](OrbitCamera& camera) { camera.orthographic = !camera.orthographic; });

    lookActions_ << new QAction(this);
    lookActions_.back()->setSeparator(true);

    auto* shadings = new QActionGroup(this);
    const auto addShading = [&](const char* name, const QString& text, const QKeySequence& keys,
                                Shading shading) {
        lookActions_ << shadings->addAction(makeAction(name, text, keys, shading == shading_));
        connect(lookActions_.back(), &QAction::triggered, this, [this, shading] { shading_ = shading; });
    };

    addShading("shade-lit", tr("&Lit"), Qt::ALT | Qt::Key_1, Shading::Lit);
    addShading("shade-unlit", tr("&Unlit"), Qt::ALT | Qt::Key_2, Shading::Unlit);
    addShading("shade-wireframe", tr("&Wireframe"), Qt::ALT | Qt::Key_3, Shading::Wireframe);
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

    gameView_->setChecked(false);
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

void Viewport::alignWithView() {
    const World& world = source_->world();
    Entity entity = world.find(source_->current());

    // With nothing selected, the camera that the player sees through is meant.
    if (const auto* cameras = world.system<Cameras>();
        !entity && cameras != nullptr && !cameras->liveCameras().empty()) {
        entity = std::ranges::max(cameras->liveCameras(), {},
                                  [&](Entity each) { return world.get<Camera>(each)->priority; });
    }

    const auto* old = world.get<Transform>(entity);
    const glm::mat4 parent = frameOf(world, entity);
    if (old == nullptr || glm::determinant(parent) == 0 || hasWrongTransform(*source_, entity) ||
        source_->marks().locked.covers(world, entity)) {
        Q_EMIT source_.notice(tr("Select a camera, or another entity that can be moved."));
        return;
    }

    const Transform wanted = Transform::fromMatrix(glm::inverse(parent) * camera_.view(pixelSize()).pose);
    Edits edits;
    setTransform(source_->authored(world.id(entity)), *old, {wanted.position, wanted.rotation, old->scale},
                 edits);
    source_->submit(
        {tr("Align %1 with the View").arg(QString::fromStdString(world.label(entity))), std::move(edits)});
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
