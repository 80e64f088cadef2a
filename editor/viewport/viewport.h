#pragma once

#include "editor/model/current_source.h"
#include "editor/viewport/game_input.h"
#include "editor/viewport/orbit_camera.h"
#include "editor/viewport/scene_controls.h"
#include "editor/viewport/tool_bar.h"

#include "editor/viewport/view_actions.h"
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

    const OrbitCamera& camera() const { return camera_; }
    void setCamera(const OrbitCamera& camera);

    /// Frames the selection, or with none the whole scene.
    void frameSelection();

    /// For a first look. It frames the whole scene, unless that is far larger than what its camera looks at.
    void frameScene();

    /// Goes over to the editor's camera, from where the scene's camera is.
    void leaveGameView();

protected:
    bool event(QEvent* event) override;
    void paintGL() override;

private:
    /// Whether the picture is the running game's, which then gets the keys and the mouse.
    bool showsGame() const { return source_->isPlaying() && actions_.looksThroughCameras(); }
    void followPlaying();
    void beginGameFrame();
    void endGameFrame();

    Sketch sketch(std::span<const Entity> selected) const;
    glm::ivec2 pixelSize() const;
    std::vector<View> views() const;

    /// The selected entities and their descendants, less those that are switched off below them.
    std::vector<Entity> highlighted() const;

    /// What the current entity sees, if it is a camera.
    std::optional<View> cameraPreview() const;

    void acceptDroppedFiles();

    void releasePainter();

    CurrentSource& source_;
    OrbitCamera camera_;
    ToolBar tools_;
    SceneControls controls_;
    ViewActions actions_;
    std::unique_ptr<ScenePainter> painter_;

    bool broken_ = false;

    GameInput gameInput_;
    /// While playing, whether it looked through the cameras before.
    std::optional<bool> gameViewBeforePlay_;
    bool gameFrameDrawn_ = false;
};

} // namespace diorama
