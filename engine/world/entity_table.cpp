#include "engine/world/entity_table.h"

namespace diorama {

Entity EntityTable::find(std::string_view id) const {
    return at(byId_.find(id, [this](Tree::Node node) { return std::string_view(labels_[node].id); }));
}

Entity EntityTable::findNamed(std::string_view name) const {
    if (!byName_) {
        byName_.emplace();
        for (Entity entity = firstChild({}); entity; entity = next(entity)) {
            byName_->add(entity, this->name(entity));
        }
    }
    return name.empty() ? Entity() : byName_->find(name, [&](Entity entity) { return valid(entity); });
}

void EntityTable::reserve(std::size_t more) {
    byId_.reserve(size() + more);
    tree_.reserve(more);
    if (more > slots_.size()) {
        slots_.reserve(slots_.size() + more);
    }
}

int EntityTable::depth(Entity entity) const {
    int ancestors = 0;
    for (Entity above = parent(entity); above; above = parent(above)) {
        ++ancestors;
    }
    return ancestors;
}

void EntityTable::rename(Entity entity, std::string name) {
    if (byName_ && name != labels_[entity.index].name) {
        byName_->remove(entity);
        byName_->add(entity, name);
    }
    labels_[entity.index].name = std::move(name);
}

Entity EntityTable::allocate(std::string id, Entity parent, Entity before) {
    const Tree::Node node = tree_.add(parent.index, before.index);
    if (node == slots_.size()) {
        slots_.emplace_back();
        labels_.make(node);
    }

    const Entity entity = at(node);
    const auto idOf = [this](Tree::Node other) { return std::string_view(labels_[other].id); };
    while (id.empty() || !byId_.tryAdd(id, node, idOf)) {
        id = "#" + std::to_string(++inventedIds_);
    }
    labels_[node].id = std::move(id);
    if (byName_) {
        byName_->add(entity, {});
    }
    return entity;
}

void EntityTable::freeLeaf(Entity entity) {
    if (byName_) {
        byName_->remove(entity);
    }

    byId_.remove(labels_[entity.index].id, entity.index);
    labels_[entity.index] = {};
    slots_[entity.index] = {.generation = entity.generation + 1};
    tree_.removeLeaf(entity.index);
}

} // namespace diorama
