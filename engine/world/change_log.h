#pragma once

#include "engine/scene/edit.h"
#include "engine/world/world.h"

namespace diorama {

/// What has happened to a World's entities, as the edits that would do it. Inserted entities have only their
/// ids.
class ChangeLog {
public:
    explicit ChangeLog(World& world) : world_(world) {}

    void add(Edit edit) { edits_.push_back(std::move(edit)); }

    /// For a subtree that is there already. One that `isLast` is logged as if nothing followed it.
    void addInsertion(Entity root, bool isLast = false);

    /// Moves the entity and logs that, unless it is there already.
    void move(Entity entity, Entity parent, Entity before);

    Edits take() { return std::exchange(edits_, {}); }

private:
    World& world_;
    Edits edits_;
};

} // namespace diorama
