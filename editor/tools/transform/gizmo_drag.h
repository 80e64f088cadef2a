#pragma once

#include "editor/commands/motion.h"
#include "editor/extension/tool.h"
#include "editor/tools/transform/gizmo.h"

namespace diorama {

/// Turns the pointer's path, from a press on a handle, into a Motion.
class GizmoDrag {
public:
    GizmoDrag(Gizmo gizmo, Handle handle, glm::vec2 press);

    /// Without `snap`, amounts are rounded to what a pixel can tell apart.
    const Motion& follow(glm::vec2 pointer, const std::optional<SnapSteps>& snap);

    const Gizmo& gizmo() const { return gizmo_; }
    Handle handle() const { return handle_; }
    /// Whether the handle moves or scales along one of the gizmo's axes.
    bool actsOn(int axis) const;

private:
    void followMove(glm::vec2 pointer, const std::optional<SnapSteps>& snap);
    void followTurn(glm::vec2 pointer, const std::optional<SnapSteps>& snap);
    void followScale(glm::vec2 pointer, const std::optional<SnapSteps>& snap);
    glm::vec3 planeNormal() const;

    Gizmo gizmo_;
    Handle handle_;
    glm::vec2 press_;
    glm::vec2 last_;
    /// Before rounding, and counting whole turns.
    float degrees_ = 0;
    Motion motion_;
};

} // namespace diorama
