#pragma once

#include "editor/source/current_source.h"
#include "editor/viewport/flight.h"
#include "editor/viewport/gizmo/transform_tool.h"

class QMouseEvent;
class QWheelEvent;

namespace diorama {

/// What the mouse and keys do through the editor's camera: move it, select, and drag gizmos.
class SceneControls final : public QObject {
    Q_OBJECT

public:
    SceneControls(CurrentSource& source, OrbitCamera& camera, const ToolSettings& settings);

    /// `size` is the viewport's, in logical pixels. False for an event that means nothing here.
    bool take(QEvent& event, glm::vec2 size);

    /// Icons, the gizmo, the selection box and the orientation cube.
    void draw(Sketch& sketch, glm::vec2 size) const;

Q_SIGNALS:
    void needsRedraw();

private:
    enum class Drag : unsigned char { None, Click, Box, Gizmo, Orbit, Pan, Fly };

    Projector projector(glm::vec2 size) const { return {camera_.view(glm::ivec2(size)), size}; }

    bool takeKey(QKeyEvent& event);
    bool navigateByKey(const QKeyEvent& event);
    void press(const QMouseEvent& event);
    void move(glm::vec2 moved);
    void release(const QMouseEvent& event);
    void zoom(const QWheelEvent& event);
    void select(Ids picked, bool adds, bool toggles);
    void hover();
    void abandon();

    CurrentSource& source_;
    OrbitCamera& camera_;
    const ToolSettings& settings_;
    TransformTool tool_;
    Flight flight_;

    glm::vec2 size_{1};
    Pointer pointer_;
    Drag drag_ = Drag::None;
    Qt::MouseButton button_ = Qt::NoButton;
    glm::vec2 pressedAt_{0};
    /// What is lit under the pointer. Moving the pointer redraws only when this changes.
    std::pair<std::optional<Handle>, std::optional<std::size_t>> hovered_;
};

} // namespace diorama
