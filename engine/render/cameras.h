#pragma once

#include "engine/render/components.h"
#include "engine/render/view.h"
#include "engine/world/live_copies.h"

namespace diorama {

/// Has each live camera draw, by ascending priority. With none, it frames the whole scene.
class Cameras final : public System {
public:
    explicit Cameras(World& world);

    /// Where `render` draws. With none, frames are not drawn.
    void setCanvas(Canvas* canvas) { canvas_ = canvas; }
    /// Announces onBeginRender and onEndRender on each camera, also when nothing is drawn.
    void render();

    /// Draws the World as it stands, and announces nothing.
    void draw(Canvas& canvas);

    /// What would be drawn on a canvas of this size, in order. It lasts until the next call.
    std::span<const View> views(glm::ivec2 size);

    std::span<const Entity> liveCameras() const { return lenses_.owners(); }

    void advise(Diagnostics& out) const override;
    void addToExport(Entity entity, ExportedEntity& out) override;

private:
    void drawCamera(Entity camera, Canvas& canvas);
    void listCameras(std::vector<Entity>& out) const;
    std::optional<View> viewOf(Entity camera, glm::ivec2 size) const;
    View overview(glm::ivec2 size) const;

    World& world_;
    const EventType& beginRender_;
    const EventType& endRender_;
    LiveCopies<Camera, Lens> lenses_;
    Canvas* canvas_ = nullptr;
    std::vector<Entity> turns_;
    std::vector<Entity> order_;
    std::vector<View> views_;
};

} // namespace diorama
