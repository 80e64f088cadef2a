#pragma once

#include "engine/history/history.h"

namespace diorama {

/// Makes a second World look as a History's did in an earlier frame.
class Past {
public:
    /// `shown` must be empty, have the same Schema and not play. The History's World must stand still
    /// meanwhile.
    Past(History& history, World& shown);

    /// One from the History's first frame to its last.
    void show(FrameNumber frame);

private:
    void moveTreeTo(FrameNumber frame);
    void move(const std::string& id, const std::optional<History::Move::Place>& to);
    void build(Entity entity, const EntityLog* log, FrameNumber frame);
    void showFields(Entity entity, const PartLog& part, FrameNumber frame);
    void showLog(Entity entity, const EntityLog& log, FrameNumber frame);

    const History& history_;
    World& shown_;

    /// How many of the History's moves the tree has had.
    std::size_t movesMade_;
    /// Those that have no components yet. Most that come on the way go again, so they are built last.
    std::vector<Entity> bare_;
};

} // namespace diorama
