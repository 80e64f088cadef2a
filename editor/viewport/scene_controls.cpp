#include "editor/viewport/scene_controls.h"

#include "editor/viewport/key_names.h"
#include "editor/viewport/markers.h"
#include "editor/viewport/orientation_cube.h"
#include "editor/viewport/picking.h"
#include "editor/viewport/surfaces.h"
#include "editor/widgets/theme.h"
#include "editor/widgets/wheel.h"

#include <QMouseEvent>
#include <utility>

namespace diorama {
namespace {

/// A hand wobbles this many pixels in a click.
constexpr float kClickSlack = 4;

} // namespace

SceneControls::SceneControls(CurrentSource& source, OrbitCamera& camera, const ToolBar& tools,
                             const EditorFeature& features, QString side)
    : source_(source), camera_(camera), tools_(tools), features_(features), side_(std::move(side)),
      flight_(camera) {
    connect(&flight_, &Flight::moved, this, &SceneControls::needsRedraw);
    connect(&tools, &ToolBar::aboutToChoose, this, &SceneControls::abandon);
}

bool SceneControls::take(QEvent& event, const QRect& area) {
    size_ = {area.width(), area.height()};
    const glm::vec2 before = pointer_.pixel;

    if (event.isSinglePointEvent() && event.isInputEvent()) {
        const auto& point = static_cast<const QSinglePointEvent&>(event);
        pointer_.pixel = {point.position().x() - area.x(), point.position().y() - area.y()};
        takeModifiers(point.modifiers());
    }

    switch (event.type()) {
    case QEvent::ShortcutOverride:
        // An undo or a change of tool in the middle of a drag would change what is being dragged.
        event.setAccepted(isBusy());
        return event.isAccepted();
    case QEvent::KeyPress:
    case QEvent::KeyRelease:
        return takeKey(static_cast<QKeyEvent&>(event));
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
        press(static_cast<QMouseEvent&>(event));
        return true;
    case QEvent::MouseMove:
        move(pointer_.pixel - before);
        return true;
    case QEvent::MouseButtonRelease:
        release(static_cast<QMouseEvent&>(event));
        return true;
    case QEvent::Wheel:
        zoom(static_cast<QWheelEvent&>(event));
        return true;
    case QEvent::FocusOut:
        pointer_.snapsToVertex = false;
        abandon();
        return false;
    case QEvent::Leave:
        if (!isBusy()) {
            pointer_.pixel = Pointer().pixel;
        }
        hover();
        return false;
    default:
        return false;
    }
}

void SceneControls::takeModifiers(Qt::KeyboardModifiers modifiers) {
    pointer_.holdsCtrl = modifiers.testFlag(Qt::ControlModifier);
    pointer_.snapsToSteps = pointer_.holdsCtrl != tools_.settings().latchesSnap;
    pointer_.snapsToSurface = modifiers.testFlag(Qt::ShiftModifier);
    pointer_.duplicates = modifiers.testFlag(Qt::AltModifier);
}

void SceneControls::draw(Sketch& sketch, glm::vec2 size) const {
    const Projector seen = projector(size);
    drawMarkers(sketch, *source_, features_, seen);

    const ToolContext shown{*source_, tools_.settings(), seen,
                            drag_ == Drag::None || drag_ == Drag::Tool ? pointer_ : Pointer()};
    tools_.tool()->draw(sketch, shown);
    handles_->draw(sketch, shown);
    if (side_.isEmpty()) {
        OrientationCube(seen).draw(sketch, drag_ == Drag::None ? pointer_.pixel : Pointer().pixel);
    } else {
        sketch.text({size.x - 36, 20}, side_.toStdString(), theme::kText, theme::plate(170));
        sketch.line(Sketch::rectangle({0, 0}, size), theme::plate(), 2, true);
    }

    if (drag_ == Drag::Box) {
        const Sketch::Points box = Sketch::rectangle(pressedAt_, pointer_.pixel);
        sketch.fill(box, QColor(76, 141, 246, 50));
        sketch.line(box, theme::kAccent, 1, true);
    }
}

bool SceneControls::takeKey(QKeyEvent& event) {
    const bool down = event.type() == QEvent::KeyPress;

    if (flight_.isOn()) {
        hasMovedSincePress_ = true;
        flight_.takeKey(event);
    } else if (event.key() == Qt::Key_Escape && down) {
        if (isBusy()) {
            abandon();
        } else {
            source_.pick({});
        }
    } else if (keyNameOf(event) == "enter" && down && drag_ == Drag::None && tools_.tool()->isUnderway()) {
        tools_.tool()->finish(context());
        Q_EMIT needsRedraw();
    } else if (keyNameOf(event) == "v" && !event.isAutoRepeat()) {
        pointer_.snapsToVertex = down;
        // Letting go of V just before the button must not undo the snap.
        if (down) {
            move({0, 0});
        }
        Q_EMIT needsRedraw();
    } else if (event.key() == Qt::Key_Control || event.key() == Qt::Key_Shift) {
        Qt::KeyboardModifiers held = event.modifiers();
        takeModifiers(
            held.setFlag(event.key() == Qt::Key_Control ? Qt::ControlModifier : Qt::ShiftModifier, down));
        move({0, 0});
    } else {
        return down && drag_ == Drag::None && navigateByKey(event);
    }
    return true;
}

bool SceneControls::navigateByKey(const QKeyEvent& event) {
    const auto axis = [&](int more, int less) {
        return static_cast<float>(event.key() == more) - static_cast<float>(event.key() == less);
    };
    const glm::vec2 way(axis(Qt::Key_Left, Qt::Key_Right), axis(Qt::Key_Up, Qt::Key_Down));
    const float notches = axis(Qt::Key_Plus, Qt::Key_Minus);
    if (way == glm::vec2(0) && notches == 0) {
        return false;
    }

    if (event.modifiers().testFlag(Qt::ShiftModifier) || !side_.isEmpty()) {
        camera_.pan(way * 0.05f);
    } else {
        camera_.orbit(way * 25.0f);
    }
    camera_.zoom(notches, camera_.pivot);
    Q_EMIT needsRedraw();
    return true;
}

void SceneControls::press(const QMouseEvent& event) {
    if (drag_ != Drag::None) {
        return;
    }

    button_ = event.button();
    pressedAt_ = pointer_.pixel;
    hasMovedSincePress_ = false;

    const OrientationCube cube(projector(size_));
    const bool orbits = pointer_.duplicates &&
                        (button_ != Qt::LeftButton || tools_.tool()->partUnder(context()).value_or(-1) < 0);
    if (!side_.isEmpty() && (button_ != Qt::LeftButton || orbits)) {
        drag_ = Drag::Pan;
    } else if (button_ == Qt::RightButton) {
        drag_ = Drag::Fly;
        flight_.setOn(true);
    } else if (button_ == Qt::MiddleButton) {
        drag_ = event.modifiers().testFlag(Qt::ShiftModifier) ? Drag::Orbit : Drag::Pan;
    } else if (orbits) {
        drag_ = event.modifiers().testFlag(Qt::ShiftModifier) ? Drag::Pan : Drag::Orbit;
    } else if (const std::optional<std::size_t> part = cube.partAt(pointer_.pixel); part && side_.isEmpty()) {
        cube.click(*part, camera_);
        Q_EMIT needsRedraw();
    } else if (button_ == Qt::LeftButton) {
        offerPress();
    }
}

void SceneControls::offerPress() {
    drag_ = Drag::Click;
    for (const std::shared_ptr<Tool>& tool : {handles_, tools_.tool()}) {
        if (const Tool::Grab grab = tool->press(context()); grab != Tool::Grab::No) {
            grabber_ = tool;
            Q_EMIT needsRedraw();
            drag_ = grab == Tool::Grab::Yes ? Drag::Tool : Drag::Click;
            return;
        }
    }
}

void SceneControls::move(glm::vec2 moved) {
    hasMovedSincePress_ |= glm::distance(pointer_.pixel, pressedAt_) > kClickSlack;
    if (drag_ == Drag::Click && glm::distance(pointer_.pixel, pressedAt_) > kClickSlack) {
        drag_ = grabber_ ? Drag::Tool : Drag::Box;
    }

    if (drag_ == Drag::None || drag_ == Drag::Click) {
        hover();
        return;
    }

    if (drag_ == Drag::Tool) {
        grabber_->drag(context());
    } else if (drag_ == Drag::Orbit) {
        camera_.orbit(moved);
    } else if (drag_ == Drag::Pan) {
        camera_.pan(moved / size_.y);
    } else if (drag_ == Drag::Fly && hasMovedSincePress_) {
        camera_.lookAround(moved);
    }
    Q_EMIT needsRedraw();
}

void SceneControls::release(const QMouseEvent& event) {
    if (event.button() != button_) {
        return;
    }

    const bool adds = event.modifiers().testAnyFlags(Qt::ControlModifier | Qt::ShiftModifier);
    if (drag_ == Drag::Tool) {
        std::exchange(grabber_, nullptr)->release(context());
    } else if (drag_ == Drag::Box) {
        select(entitiesIn(*source_, features_, projector(size_), pressedAt_, pointer_.pixel), adds, false);
    } else if (drag_ == Drag::Click) {
        // A click that misses everything but the gizmo was meant for the gizmo.
        const Entity picked = entityAt(*source_, features_, projector(size_), pressedAt_);
        if (picked || !grabber_ || tools_.tool()->isUnderway()) {
            select({source_->world().id(picked)}, adds, true);
        }
    }

    const bool wantsMenu = drag_ != Drag::None && button_ == Qt::RightButton && !hasMovedSincePress_;
    endDrag();
    if (wantsMenu) {
        offerMenu();
    }
}

void SceneControls::offerMenu() {
    if (tools_.tool()->isUnderway()) {
        abandon();
        return;
    }

    const std::string id = source_->world().id(entityAt(*source_, features_, projector(size_), pressedAt_));
    const auto isIt = [&](const std::string& selected) {
        return selected == id || selected == instanceIdOf(id);
    };
    if (!id.empty() && std::ranges::none_of(source_->selection(), isIt)) {
        select({id}, false, false);
    }
    Q_EMIT menuRequested();
}

void SceneControls::zoom(const QWheelEvent& event) {
    const float notches = notchesOf(event);
    if ((drag_ == Drag::None && tools_.tool()->turnWheel(context(), notches)) || drag_ == Drag::Tool) {
        Q_EMIT needsRedraw();
        return;
    }

    const Projector seen = projector(size_);
    const Ray ray = seen.rayAt(pointer_.pixel);
    const World& world = source_->world();
    const auto hit = camera_.orthographic ? std::nullopt : pickSurface(world, ray, [&](Entity entity) {
        return source_->marks().hidden.covers(world, entity);
    });

    camera_.zoom(
        notches,
        hit ? ray.origin + ray.direction * hit->distance
            : seen.onPlane(pointer_.pixel, camera_.pivot, seen.view().pose[2]).value_or(camera_.pivot));
    Q_EMIT needsRedraw();
}

void SceneControls::select(Ids picked, bool adds, bool toggles) {
    // An instance is picked whole. Once it is selected, a click picks within it.
    const std::string current = source_->current();
    std::set<std::string> fresh;
    for (std::string& id : picked) {
        if (!toggles || instanceIdOf(id) != instanceIdOf(current)) {
            id = std::string(instanceIdOf(id));
        }
    }
    std::erase_if(picked, [&](const std::string& id) { return !fresh.insert(id).second; });

    Ids selection = adds ? source_->selection() : Ids();

    if (std::erase_if(selection, [&](const std::string& id) { return fresh.contains(id); }) == 0 ||
        !toggles) {
        selection.insert(selection.end(), picked.begin(), picked.end());
    }
    source_.pick(std::move(selection));
}

void SceneControls::hover() {
    tools_.tool()->hover(context());
    const Projector seen = projector(size_);
    const decltype(hovered_) now{tools_.tool()->partUnder(context()), handles_->partUnder(context()),
                                 OrientationCube(seen).partAt(pointer_.pixel)};

    if (std::exchange(hovered_, now) != now || !std::get<0>(now) || pointer_.snapsToVertex) {
        Q_EMIT needsRedraw();
    }
}

void SceneControls::abandon() {
    endDrag();
    if (tools_.tool() && tools_.tool()->isUnderway()) {
        tools_.tool()->cancel(*source_);
        Q_EMIT needsRedraw();
    }
}

void SceneControls::endDrag() {
    if (grabber_) {
        std::exchange(grabber_, nullptr)->cancel(*source_);
    }
    flight_.setOn(false);

    if (std::exchange(drag_, Drag::None) != Drag::None) {
        Q_EMIT needsRedraw();
    }
}

} // namespace diorama
