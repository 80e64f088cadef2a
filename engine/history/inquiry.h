#pragma once

#include "engine/history/history.h"
#include "engine/world/liveness.h"

namespace diorama {

struct FieldChange {
    FrameNumber frame = 0;
    Value value;
    const Cause* cause = nullptr;

    /// "in frame 17 by lever.lua:3 on 'Lever'"
    std::string text() const { return fmt::format("in frame {} {}", frame, cause->text()); }
};

/// Asks a History what had happened by the end of one frame. What it gives lasts until the World changes.
class Inquiry {
public:
    Inquiry(const History& history, FrameNumber frame) : history_(&history), frame_(frame) {}

    /// The latest first, back to the frame `since`. The path is as in a scene, such as {"active"}.
    std::vector<FieldChange> changesOf(std::string_view id, PathView path, std::size_t most,
                                       FrameNumber since = 0) const;
    std::optional<FieldChange> lastChangeOf(std::string_view id, PathView path) const;

    /// The change that put a flag in the way of the component or the item at that path, unless it has always
    /// been so.
    std::optional<FieldChange> originOf(const Obstacle& obstacle, const World& world,
                                        const Path& component) const;

    /// "its ancestor 'Gate' was deactivated in frame 17 by lever.lua:3 on 'Lever'"
    std::string textOf(const Obstacle& obstacle, const World& world, const Path& component) const;

    /// "created in frame 3 by gun.lua:9 on 'Gun'", and the same for its end. Empty for one that was there all
    /// along.
    std::string lifeOf(std::string_view id) const;

    /// Each frame in which anything about it changed, also after this one, in no order.
    std::vector<FrameNumber> framesOfChanges(std::string_view id) const;

private:
    const History* history_;
    FrameNumber frame_;
};

} // namespace diorama
