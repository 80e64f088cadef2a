#include "engine/world/change_log.h"

namespace diorama {

void ChangeLog::addInsertion(Entity root, bool isLast) {
    InsertEntity insert{.before = isLast ? "" : world_.id(world_.nextSibling(root))};
    for (Entity entity = root; entity; entity = world_.next(entity, root)) {
        insert.subtree.push_back({{.id = world_.id(entity)}, world_.id(world_.parent(entity))});
    }
    edits_.emplace_back(std::move(insert));
}

void ChangeLog::move(Entity entity, Entity parent, Entity before) {
    if (world_.parent(entity) != parent || world_.nextSibling(entity) != before) {
        world_.setParent(entity, parent, before);
        edits_.emplace_back(
            MoveEntity{world_.id(entity), world_.id(parent), world_.id(world_.nextSibling(entity))});
    }
}

} // namespace diorama
