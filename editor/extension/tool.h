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
};

/// Where the pointer is, and what is held.
struct Pointer {
    glm::vec2 pixel{-1000};

    /// Ctrl, Shift and V.
    bool snapsToSteps = false;
    bool snapsToSurface = false;
    bool snapsToVertex = false;
};

struct SurfacePoint {
    /// None for the ground.
    Entity entity;
    glm::vec3 point;
    glm::vec3 normal{0, 1, 0};
};

/// What a tool works with.
struct ToolContext {
    EntitySource& source;
    const ToolSettings& settings;
    Projector projector;
    Pointer pointer;

    /// The visible mesh under the pointer, or else the ground at height 0.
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
};

} // namespace diorama
