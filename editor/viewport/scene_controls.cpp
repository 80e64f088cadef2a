#include "editor/viewport/scene_controls.h"

#include "editor/viewport/key_names.h"
#include "editor/viewport/markers.h"
#include "editor/viewport/orientation_cube.h"
#include "editor/viewport/picking.h"
#include "editor/viewport/surfaces.h"
#include "editor/widgets/theme.h"

#include <QMouseEvent>
#include <utility>

namespace diorama {
namespace {

/// A hand wobbles this many pixels in a click.
constexpr float kClickSlack = 4;

} // namespace

SceneControls::SceneControls(CurrentSource& source, OrbitCamera& camera, const ToolBar& tools,
                             const EditorFeature& features)
    : source_(source), camera_(camera), tools_(tools), features_(features), flight_(camera) {
    connect(&flight_, &Flight::moved, this, &SceneControls::needsRedraw);
    connect(&source, &CurrentSource::reset, this, &SceneControls::abandon);
}

bool SceneControls::take(QEvent& event, glm::vec2 size) {
    size_ = size;
    const glm::vec2 before = pointer_.pixel;

    if (event.isSinglePointEvent() && event.isInputEvent()) {
        const auto& point = static_cast<const QSinglePointEvent&>(event);
        pointer_.pixel = {point.position().x(), point.position().y()};
        pointer_.snapsToSteps = point.modifiers().testFlag(Qt::ControlModifier);
        pointer_.snapsToSurface = point.modifiers().testFlag(Qt::ShiftModifier);
    }

    switch (event.type()) {
    case QEvent::ShortcutOverride:
        // An undo or a change of tool in the middle of a drag would pull the ground from under it.
        event.setAccepted(drag_ != Drag::None);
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
        pointer_.pixel = drag_ == Drag::None ? Pointer().pixel : pointer_.pixel;
        hover();
        return false;
    default:
        return false;
    }
}

void SceneControls::draw(Sketch& sketch, glm::vec2 size) const {
    const Projector seen = projector(size);
    drawMarkers(sketch, *source_, features_, seen);

    const ToolContext shown{*source_, tools_.settings(), seen,
                            drag_ == Drag::None || drag_ == Drag::Tool ? pointer_ : Pointer()};
    tools_.tool()->draw(sketch, shown);
    handles_->draw(sketch, shown);
    OrientationCube(seen).draw(sketch, drag_ == Drag::None ? pointer_.pixel : Pointer().pixel);

    if (drag_ == Drag::Box) {
        const Sketch::Points box{
            pressedAt_, {pointer_.pixel.x, pressedAt_.y}, pointer_.pixel, {pressedAt_.x, pointer_.pixel.y}};
        sketch.fill(box, QColor(76, 141, 246, 50));
        sketch.line(box, theme::kAccent, 1, true);
    }
}

bool SceneControls::takeKey(QKeyEvent& event) {
    const bool down = event.type() == QEvent::KeyPress;

    if (flight_.isOn()) {
        flight_.takeKey(event);
    } else if (event.key() == Qt::Key_Escape && down) {
        if (drag_ == Drag::None) {
            source_->select({});
        } else {
            abandon();
        }
    } else if (keyNameOf(event) == "v" && !event.isAutoRepeat()) {
        pointer_.snapsToVertex = down;
        // Letting go of V just before the button must not undo the snap.
        if (down) {
            move({0, 0});
        }
        Q_EMIT needsRedraw();
    } else if (drag_ == Drag::Tool && (event.key() == Qt::Key_Control || event.key() == Qt::Key_Shift)) {
        (event.key() == Qt::Key_Control ? pointer_.snapsToSteps : pointer_.snapsToSurface) = down;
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

    if (event.modifiers().testFlag(Qt::ShiftModifier)) {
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
    const OrientationCube cube(projector(size_));

    if (button_ == Qt::RightButton) {
        drag_ = Drag::Fly;
        flight_.setOn(true);
    } else if (button_ == Qt::MiddleButton) {
        drag_ = event.modifiers().testFlag(Qt::ShiftModifier) ? Drag::Orbit : Drag::Pan;
    } else if (event.modifiers().testFlag(Qt::AltModifier)) {
        drag_ = event.modifiers().testFlag(Qt::ShiftModifier) ? Drag::Pan : Drag::Orbit;
    } else if (const std::optional<std::size_t> part = cube.partAt(pointer_.pixel)) {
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
            drag_ = grab == Tool::Grab::Yes ? Drag::Tool : Drag::Click;
            return;
        }
    }
}

void SceneControls::move(glm::vec2 moved) {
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
    } else if (drag_ == Drag::Fly) {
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
        if (picked || !grabber_) {
            select({source_->world().id(picked)}, adds, true);
        }
    }
    abandon();
}

void SceneControls::zoom(const QWheelEvent& event) {
    if (drag_ == Drag::Tool) {
        return;
    }

    const Projector seen = projector(size_);
    const Ray ray = seen.rayAt(pointer_.pixel);
    const World& world = source_->world();
    const auto hit = camera_.orthographic ? std::nullopt : pickSurface(world, ray, [&](Entity entity) {
        return source_->marks().hidden.covers(world, entity);
    });

    camera_.zoom(
        static_cast<float>(event.angleDelta().y()) / float{QWheelEvent::DefaultDeltasPerStep},
        hit ? ray.origin + ray.direction * hit->distance
            : seen.onPlane(pointer_.pixel, camera_.pivot, seen.view().pose[2]).value_or(camera_.pivot));
    Q_EMIT needsRedraw();
}

void SceneControls::select(Ids picked, bool adds, bool toggles) {
    // An instance is picked whole. Once it is selected, a click picks within it.
    const std::string current = source_->current();
    std::set<std::string> fresh;
    for (std::string& id : picked) {
        id = toggles && instanceIdOf(id) == instanceIdOf(current) ? id : std::string(instanceIdOf(id));
    }
    std::erase_if(picked, [&](const std::string& id) { return !fresh.insert(id).second; });

    Ids selection = adds ? source_->selection() : Ids();

    if (std::erase_if(selection, [&](const std::string& id) { return fresh.contains(id); }) == 0 ||
        !toggles) {
        selection.insert(selection.end(), picked.begin(), picked.end());
    }
    source_->select(std::move(selection));
}

void SceneControls::hover() {
    const Projector seen = projector(size_);
    const decltype(hovered_) now{tools_.tool()->partUnder(context()), handles_->partUnder(context()),
                                 OrientationCube(seen).partAt(pointer_.pixel)};

    if (std::exchange(hovered_, now) != now || !std::get<0>(now) || pointer_.snapsToVertex) {
        Q_EMIT needsRedraw();
    }
}

void SceneControls::abandon() {
    if (grabber_) {
        std::exchange(grabber_, nullptr)->cancel(*source_);
    }
    flight_.setOn(false);

    if (std::exchange(drag_, Drag::None) != Drag::None) {
        Q_EMIT needsRedraw();
    }
}

} // namespace diorama
