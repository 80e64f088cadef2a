#pragma once

#include "engine/render/components.h"
#include "engine/render/view.h"
#include "engine/world/live_copies.h"

namespace diorama {

/// Has each live camera draw, by ascending priority. With none, it frames the whole scene.
class Cameras final : public System {
public:
    explicit Cameras(World& world) : world_(world), lenses_(world) {}

    /// Where `render` draws. With none, frames are not drawn.
    void setCanvas(Canvas* canvas) { canvas_ = canvas; }
    void render();

    /// What would be drawn on a canvas of this size, in order. It lasts until the next call.
    std::span<const View> views(glm::ivec2 size);

    std::span<const Entity> liveCameras() const { return lenses_.owners(); }

    void advise(Diagnostics& out) const override;

private:
    View overview(glm::ivec2 size) const;

    const World& world_;
    LiveCopies<Camera, Lens> lenses_;
    Canvas* canvas_ = nullptr;
    std::vector<std::size_t> order_;
    std::vector<View> views_;
};

} // namespace diorama
