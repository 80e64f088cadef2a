#pragma once

#include "editor/source/current_source.h"
#include "editor/viewport/orbit_camera.h"

#include <QOpenGLWidget>

namespace diorama {

class ScenePainter;

/// The picture of the source's World, drawn when something changes.
class Viewport final : public QOpenGLWidget {
    Q_OBJECT

public:
    /// Asks for a context that can draw it. Call it before there is an application.
    static void chooseSurfaceFormat();

    /// Whether this machine gives such a context.
    static Result<void> checkOpenGl();

    explicit Viewport(CurrentSource& source);
    ~Viewport() override;

    /// Frame the selection, look through the cameras, show the grid, show statistics.
    QList<QAction*> viewActions() const { return {frame_, gameView_, grid_, statistics_}; }

    const OrbitCamera& camera() const { return camera_; }
    void setCamera(const OrbitCamera& camera);

    /// Frames the selection, or with none the whole scene.
    void frameSelection();

protected:
    void paintGL() override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    glm::ivec2 pixelSize() const;
    std::vector<View> views() const;

    /// The selected entities and their descendants, less those that are switched off below them.
    std::vector<Entity> highlighted() const;

    Entity entityAt(QPointF point) const;
    void click(const QMouseEvent& event);
    void leaveGameView();
    void releasePainter();

    CurrentSource& source_;
    OrbitCamera camera_;
    std::unique_ptr<ScenePainter> painter_;

    QAction* frame_;
    QAction* gameView_;
    QAction* grid_;
    QAction* statistics_;

    QPointF lastPoint_;
    bool dragging_ = false;
    bool broken_ = false;
};

} // namespace diorama
