#pragma once

#include "editor/viewport/scene_controls.h"
#include <deque>

namespace diorama {

/// The parts of the viewport: the free camera's, and in a split view three more that look from the top, the
/// front and the side. It passes each event to the one that it is meant for.
class Panes final : public QObject {
    Q_OBJECT

public:
    struct Pane {
        Pane(CurrentSource& source, const ToolBar& tools, const EditorFeature& features, const QString& side)
            : controls(source, camera, tools, features, side) {}

        OrbitCamera camera;
        SceneControls controls;
    };

    Panes(const QWidget& viewport, CurrentSource& source, const ToolBar& tools,
          const EditorFeature& features);

    /// The three others start out looking at the free camera's pivot.
    void setSplit(bool isSplit);

    std::size_t count() const { return isSplit_ ? panes_.size() : 1; }
    Pane& operator[](std::size_t index) { return panes_[index]; }
    const Pane& operator[](std::size_t index) const { return panes_[index]; }

    /// In logical pixels.
    QRect areaOf(std::size_t index) const;
    Projector projectorOf(std::size_t index) const;
    std::size_t indexAt(QPoint pixel) const;

    bool take(QEvent& event);
    void abandon();

Q_SIGNALS:
    void needsRedraw();
    void menuRequested(QPoint pixel);

private:
    const QWidget& viewport_;
    std::deque<Pane> panes_;
    bool isSplit_ = false;
    std::size_t active_ = 0;
    QPoint pointer_;
};

} // namespace diorama
