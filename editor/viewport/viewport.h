#pragma once

#include "editor/model/current_source.h"
#include "editor/viewport/effect_preview.h"
#include "editor/viewport/game_input.h"
#include "editor/viewport/mouse_lock.h"
#include "editor/viewport/orbit_camera.h"
#include "editor/viewport/panes.h"
#include "editor/viewport/tool_bar.h"
#include "editor/viewport/view_actions.h"
#include "editor/viewport/viewport_drops.h"

#include <QOpenGLWidget>

namespace diorama {

class ScenePainter;

/// The picture of the source's World, drawn when something changes.
class Viewport final : public QOpenGLWidget {
    Q_OBJECT

public:
    Viewport(CurrentSource& source, const EditorFeature& features);
    ~Viewport() override;

    ToolBar& tools() { return tools_; }
    const ViewActions& viewActions() const { return actions_; }

    const OrbitCamera& camera() const { return panes_[0].camera; }
    void setCamera(const OrbitCamera& camera);

    /// Frames the selection, or with none the whole scene.
    void frameSelection();

    /// For a first look. It frames the whole scene, unless that is far larger than what its camera looks at.
    void frameScene();

    /// Goes over to the editor's camera, from where the scene's camera is.
    void leaveGameView();

    /// On the surface where the context menu is open, or else on the one in the middle of the view. It is
    /// turned as the camera is.
    Transform spawnPoint() const;

    /// A right click opens it.
    void setContextMenu(QMenu& menu);

    bool isMouseLocked() const { return mouseLock_.isLocked(); }

protected:
    bool event(QEvent* event) override;
    void paintGL() override;
    void resizeEvent(QResizeEvent* event) override;

private:
    /// Whether the picture is the running game's, which then gets the keys and the mouse.
    bool showsGame() const { return source_->isPlaying() && actions_.looksThroughCameras(); }
    void followPlaying();
    void beginGameFrame();
    void endGameFrame();

    Sketch sketch(std::size_t pane, std::span<const std::vector<Entity>> selected) const;
    void paintScene();
    void tellOfFaults();
    glm::ivec2 pixelSize() const;
    std::vector<View> views() const;

    /// Each selected entity with its active descendants. Of very many, several share a list.
    std::vector<std::vector<Entity>> highlighted() const;

    /// What the current entity sees, if it is a camera.
    std::optional<View> cameraPreview() const;

    void releasePainter();

    CurrentSource& source_;

    /// Before the members that send it events as they are made.
    bool takesEvents_ = false;
    bool isResizing_ = false;

    ToolBar tools_;
    Panes panes_;
    ViewportDrops drops_;
    ViewActions actions_;
    EffectPreview preview_;
    std::unique_ptr<ScenePainter> painter_;

    bool broken_ = false;
    Diagnostics shaderFaults_;
    bool isWarm_ = false;

    GameInput gameInput_;
    MouseLock mouseLock_{*this};
    std::optional<QPoint> menuPixel_;

    /// While playing, whether it looked through the cameras before.
    std::optional<bool> gameViewBeforePlay_;
    std::optional<bool> gameViewBeforePast_;
    bool gameFrameDrawn_ = false;
};

} // namespace diorama
