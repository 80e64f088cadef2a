#include "editor/viewport/viewport_drops.h"

#include "assets/importable.h"
#include "editor/viewport/picking.h"
#include "editor/widgets/wheel.h"
#include "engine/spatial/loaded_model.h"
#include <QApplication>
#include <QDropEvent>

namespace diorama {

ViewportDrops::ViewportDrops(QWidget& viewport, CurrentSource& source, const Panes& panes,
                             const ToolBar& tools)
    : viewport_(viewport), source_(source), panes_(panes), tools_(tools) {
    acceptFileDrops(
        viewport,
        [this](const Files& files, QPoint pixel) {
            return follow(files, pixel) ? viewport_.rect() : QRect();
        },
        [this](const Files& files, QPoint /*pixel*/) {
            end();
            viewport_.setFocus();
            dropFiles(*source_, files, place_);
        });
    viewport.installEventFilter(this);
    connect(&source, &CurrentSource::reset, this, &ViewportDrops::end);
}

bool ViewportDrops::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() == QEvent::Wheel && placer_) {
        placer_->turn(notchesOf(static_cast<QWheelEvent&>(*event)), tools_.settings());
        aim();
        return true;
    }

    if (watched == &viewport_ && event->type() == QEvent::DragLeave) {
        end();
    } else if (const auto* drag = watched == &viewport_ ? dynamic_cast<QDropEvent*>(event) : nullptr) {
        modifiers_ = drag->modifiers();
    }
    return false;
}

bool ViewportDrops::follow(const Files& files, QPoint pixel) {
    const World& world = source_->world();
    if (!dragged_) {
        dragged_ = pathInProject(world.assets().root(), files.front());
        if (std::optional<SceneEntity> entity =
                needsConverting(*dragged_) ? std::nullopt : entityShowing(world, *dragged_)) {
            placer_.emplace(*source_, std::move(*entity));

            // Qt's drag swallows the wheel, unless a filter that was installed later takes it first.
            qApp->installEventFilter(this);
        }
    }

    pixel_ = pixel;
    aim();
    return canDrop(*source_, files, place_);
}

void ViewportDrops::aim() {
    const std::size_t pane = panes_.indexAt(pixel_);
    const QPoint within = pixel_ - panes_.areaOf(pane).topLeft();
    const bool holdsShift = modifiers_.testFlag(Qt::ShiftModifier);
    const ToolContext context{
        *source_,
        tools_.settings(),
        panes_.projectorOf(pane),
        {.pixel = {within.x(), within.y()},
         .snapsToSteps = modifiers_.testFlag(Qt::ControlModifier) != tools_.settings().latchesSnap}};

    source_->preview({});
    place_ = dropPlaceAt(context, panes_[pane].camera.pivot);
    viewport_.update();

    if (placer_) {
        const Transform placed =
            placer_->aim(context, holdsShift ? Placer::Alignment::Surface : Placer::Alignment::Walls)
                .value_or(Transform{*place_.point});
        place_.point = placed.position;
        place_.rotation = placed.rotation;
        placer_->show({&placed, 1});
        return;
    }

    const World& world = source_->world();
    const auto* loaded = world.get<LoadedModel>(world.find(place_.entity));
    if (holdsShift || loaded == nullptr || slotsOf(*loaded->model, loaded->variant).size() < 2) {
        place_.slot.clear();
    }

    if (const AssetKind* kind = assetKindOf(world, *dragged_); kind != nullptr && kind->component) {
        source_->preview(editsGiving(*source_, *dragged_, place_));
    }
}

void ViewportDrops::end() {
    if (std::exchange(dragged_, std::nullopt)) {
        qApp->removeEventFilter(this);
        placer_.reset();
        source_->preview({});
        viewport_.update();
    }
}

} // namespace diorama
