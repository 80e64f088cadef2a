#pragma once

#include "editor/extension/sketch.h"
#include "editor/model/entity_source.h"
#include <QKeySequence>

namespace diorama {

struct SnapSteps {
    float distance = 1;
    float degrees = 15;
    float scale = 0.25f;
};

/// What the toolbar sets for all tools.
struct ToolSettings {
    bool localAxes = false;
    /// In the middle of the selection, not at the current entity's origin.
    bool atCentre = false;
    SnapSteps steps;

    /// Snapping is on, and Ctrl turns it off.
    bool latchesSnap = false;

    /// The values of the chosen tool's options, with their defaults.
    Value options;

    /// The file that was chosen last in the Assets panel.
    std::string asset;
};

/// Where the pointer is, and what is held.
struct Pointer {
    glm::vec2 pixel{-1000};

    /// Ctrl or the latch, Shift and V.
    bool snapsToSteps = false;
    bool snapsToSurface = false;
    bool snapsToVertex = false;
    bool holdsCtrl = false;

    /// Alt, which reaches a tool only over one of its parts.
    bool duplicates = false;

    bool isInView() const { return pixel != Pointer().pixel; }
};

struct SurfacePoint {
    /// None for the ground.
    Entity entity;
    glm::vec3 point;
    glm::vec3 normal{0, 1, 0};

    /// The material of the model there, or the face of the brush.
    std::string slot;
};

/// What a tool works with.
struct ToolContext {
    EntitySource& source;
    const ToolSettings& settings;
    Projector projector;
    Pointer pointer;

    /// The visible mesh under the pointer, or else the grid.
    std::optional<SurfacePoint> surface(const EntityFilter& ignores = {}) const;
};

/// What the left button does in the viewport.
class Tool {
public:
    enum class Grab : unsigned char {
        /// The viewport selects, as it does without a tool.
        No,
        /// A drag is the tool's, but a click selects.
        IfDragged,
        Yes
    };

    virtual ~Tool() = default;

    /// After a grab there are any number of drags, and then one release or one cancel, as by Esc.
    virtual Grab press(const ToolContext& context) = 0;
    virtual void drag(const ToolContext& /*context*/) {}
    virtual void release(const ToolContext& /*context*/) {}
    virtual void cancel(EntitySource& /*source*/) {}

    /// Whether it is between two clicks of one action. It then gets the next press, Enter as `finish` and Esc
    /// as `cancel`, and no shortcut works.
    virtual bool isUnderway() const { return false; }
    virtual void finish(const ToolContext& /*context*/) {}

    /// The pointer has moved without a button, or has left.
    virtual void hover(const ToolContext& /*context*/) {}

    /// False lets the wheel zoom.
    virtual bool turnWheel(const ToolContext& /*context*/, float /*notches*/) { return false; }

    /// Meshes to draw that are not in the scene yet, or null.
    virtual const World* ghosts() { return nullptr; }

    virtual void draw(Sketch& /*sketch*/, const ToolContext& /*context*/) {}

    /// A number for what would light up under the pointer. A move redraws only if it changes, or if there
    /// is none.
    virtual std::optional<int> partUnder(const ToolContext& /*context*/) { return std::nullopt; }
};

struct ToolType {
    /// It also names the action, and the icon if there is one.
    QString name;
    QString title;
    QKeySequence shortcut;
    std::function<std::unique_ptr<Tool>()> make;

    /// It works along each entity's own axes, whatever the toolbar says.
    bool hasOwnAxes = false;

    /// While it is chosen, a bar in the viewport has these.
    QString hint;
    Fields options;

    /// The selected entity's handles would be in its way.
    bool hidesHandles = false;
};

} // namespace diorama
