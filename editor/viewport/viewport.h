#pragma once

#include "editor/source/current_source.h"
#include "editor/viewport/game_input.h"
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
    bool event(QEvent* event) override;
    void paintGL() override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    /// Whether the picture is the running game's, which then gets the keys and the mouse.
    bool showsGame() const { return source_->isPlaying() && gameView_->isChecked(); }
    void followPlaying();
    void beginGameFrame();
    void endGameFrame();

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

    GameInput gameInput_;
    /// While playing, whether it looked through the cameras before.
    std::optional<bool> gameViewBeforePlay_;
    bool gameFrameDrawn_ = false;
};

} // namespace diorama
