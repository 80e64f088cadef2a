#pragma once

#include "editor/extension/tool.h"
#include "editor/tools/paint/raster_stroke.h"

namespace diorama {

/// Drags a round brush over a raster. Dabs follow the distance that the pointer goes, so a stroke does the
/// same at any frame rate.
class PaintTool : public Tool {
public:
    Grab press(const ToolContext& context) override;
    void drag(const ToolContext& context) override;
    void release(const ToolContext& context) override;
    void cancel(EntitySource& source) override;

protected:
    /// Starts a stroke at the point that `aim` has given, or says why it cannot.
    virtual Result<RasterStroke> begin(const ToolContext& context, const SurfacePoint& point,
                                       Gesture gesture) = 0;

    /// What is under the pointer.
    virtual std::optional<SurfacePoint> aim(const ToolContext& context) const = 0;

    /// `point` is in the world.
    virtual void dab(const ToolContext& context, const glm::vec3& point, RasterStroke& stroke) = 0;

    /// As in "Undo Sculpt Terrain".
    virtual QString labelOf(const ToolContext& context) const = 0;

    /// What to tell the user after a stroke, if anything.
    virtual QString remarkOn(bool hasChanged) const = 0;

    virtual void onCancelled(EntitySource& /*source*/) {}

    bool isPainting() const { return stroke_.has_value(); }

    static float radiusIn(const ToolContext& context) {
        return static_cast<float>(context.settings.options["radius"].number());
    }
    static float strengthIn(const ToolContext& context) {
        return static_cast<float>(context.settings.options["strength"].number());
    }

    /// Shift has a brush do the opposite.
    static bool isReversed(const ToolContext& context) { return context.pointer.snapsToSurface; }

private:
    std::optional<RasterStroke> stroke_;
    Gesture gesture_ = Gesture::None;

    /// Nothing while the pointer is off the surface.
    std::optional<glm::vec3> lastDab_;
};

/// `radius` and `strength`, which every such tool has.
Fields brushOptions(float radius);

} // namespace diorama
