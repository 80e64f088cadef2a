#pragma once

#include "editor/viewport/gizmo/gizmo_drag.h"

namespace diorama {

struct ToolSettings {
    Tool tool = Tool::Move;
    bool localAxes = false;
    /// In the middle of the selection, not at the current entity's origin.
    bool atCentre = false;
    SnapSteps steps;
};

/// Where the pointer is, and what is held.
struct Pointer {
    glm::vec2 pixel{-1000};
    bool snapsToSteps = false;
    bool snapsToSurface = false;
    bool snapsToVertex = false;
};

/// The gizmo of a selection, and one drag of it. A drag is previewed, and enters the history when it ends.
class TransformTool {
public:
    /// False if nothing is there to grab.
    bool press(EntitySource& source, const ToolSettings& settings, const Projector& projector,
               const Pointer& pointer);
    void drag(EntitySource& source, const ToolSettings& settings, const Pointer& pointer);
    void release(EntitySource& source);
    void cancel(EntitySource& source);

    bool isDragging() const { return active_.has_value(); }

    static std::optional<Handle> handleUnder(const EntitySource& source, const ToolSettings& settings,
                                             const Projector& projector, const Pointer& pointer);
    void draw(Sketch& sketch, const EntitySource& source, const ToolSettings& settings,
              const Projector& projector, const Pointer& pointer) const;

private:
    struct Active {
        GizmoDrag drag;
        Movers movers;
        /// Sorted, with their descendants.
        std::vector<Entity> moving;
        Motion motion;
        Edits edits;
    };

    /// Where the gizmo's origin must go to meet the vertex or the surface under the pointer.
    std::optional<glm::vec3> snapTarget(const EntitySource& source, const Pointer& pointer) const;

    std::optional<Active> active_;
};

} // namespace diorama
