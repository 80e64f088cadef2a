#pragma once

#include "editor/model/current_source.h"
#include "editor/viewport/flight.h"
#include "editor/viewport/handle_tool.h"
#include "editor/viewport/orbit_camera.h"
#include "editor/viewport/tool_bar.h"

class QMouseEvent;
class QWheelEvent;

namespace diorama {

/// What the mouse and keys do through the editor's camera: move it, select, and work the chosen tool.
class SceneControls final : public QObject {
    Q_OBJECT

public:
    /// With a `side`, which it shows as a caption, the camera keeps the way in which it looks.
    SceneControls(CurrentSource& source, OrbitCamera& camera, const ToolBar& tools,
                  const EditorFeature& features, QString side = {});

    /// `area` is its part of the viewport. False for an event that means nothing here.
    bool take(QEvent& event, const QRect& area);

    /// Whether it must get the next events, wherever the pointer goes.
    bool isBusy() const { return drag_ != Drag::None || tools_.tool()->isUnderway(); }
    void abandon();

    /// Icons, the tool, handles, the selection box and the orientation cube.
    void draw(Sketch& sketch, glm::vec2 size) const;

Q_SIGNALS:
    void needsRedraw();

    /// After a right click that moved nothing.
    void menuRequested();

private:
    enum class Drag : unsigned char { None, Click, Box, Tool, Orbit, Pan, Fly };

    Projector projector(glm::vec2 size) const { return {camera_.view(glm::ivec2(size)), size}; }

    ToolContext context() const { return {*source_, tools_.settings(), projector(size_), pointer_}; }

    void offerPress();
    bool takeKey(QKeyEvent& event);
    bool navigateByKey(const QKeyEvent& event);
    void press(const QMouseEvent& event);
    void move(glm::vec2 moved);
    void release(const QMouseEvent& event);
    void zoom(const QWheelEvent& event);
    void select(Ids picked, bool adds, bool toggles);
    void hover();
    void endDrag();
    void takeModifiers(Qt::KeyboardModifiers modifiers);
    void offerMenu();

    CurrentSource& source_;
    OrbitCamera& camera_;
    const ToolBar& tools_;
    const EditorFeature& features_;
    const QString side_;
    std::shared_ptr<Tool> handles_ = std::make_shared<HandleTool>(features_.handles, tools_);

    /// The one that has taken the press, until it is released or cancelled.
    std::shared_ptr<Tool> grabber_;
    Flight flight_;

    glm::vec2 size_{1};
    Pointer pointer_;
    Drag drag_ = Drag::None;
    Qt::MouseButton button_ = Qt::NoButton;
    glm::vec2 pressedAt_{0};
    bool hasMovedSincePress_ = false;
    /// What is lit under the pointer. Moving the pointer redraws only when this changes.
    std::tuple<std::optional<int>, std::optional<int>, std::optional<std::size_t>> hovered_;
};

} // namespace diorama
