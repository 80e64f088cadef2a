#include "editor/panels/hierarchy/entity_rows.h"

#include <ranges>

namespace diorama {

namespace {

constexpr std::size_t kMostEagerRows = 5000;

void renumberFrom(std::vector<EntityRows::Row*>& siblings, int first) {
    for (int number = first; number < std::ssize(siblings); ++number) {
        siblings[number]->number = number;
    }
}

void settleDepth(EntityRows::Row& row) {
    row.depth = row.parent->depth + 1;
    for (EntityRows::Row* child : row.children) {
        settleDepth(*child);
    }
}

} // namespace

void EntityRows::showTree(const World& world) {
    clear();
    isEager_ = world.size() <= kMostEagerRows;
    if (isEager_) {
        fillAll(world, top_);
    } else {
        childrenOf(world, top_);
    }
}

void EntityRows::showList(const World& world, std::span<const Entity> entities) {
    clear();
    isEager_ = true;
    top_.isFilled = true;
    rows_.reserve(entities.size());
    for (const Entity entity : entities) {
        add(world.id(entity), top_, static_cast<int>(top_.children.size()));
    }
}

EntityRows::Row* EntityRows::find(std::string_view id) {
    const auto found = rows_.find(id);
    if (found == rows_.end()) {
        return id.empty() ? &top_ : nullptr;
    }
    return &found->second;
}

EntityRows::Row* EntityRows::reach(const World& world, std::string_view id) {
    if (Row* known = find(id); known != nullptr || isEager_) {
        return known;
    }

    std::vector<Entity> ancestors;
    for (Entity above = world.parent(world.find(id)); above && std::ssize(ancestors) < kDeepest;
         above = world.parent(above)) {
        ancestors.push_back(above);
    }
    for (const Entity ancestor : ancestors | std::views::reverse) {
        if (Row* row = find(world.id(ancestor))) {
            childrenOf(world, *row);
        }
    }
    return find(id);
}

bool EntityRows::hasChildren(const World& world, const Row& row) {
    if (row.isFilled || row.depth >= kDeepest) {
        return !row.children.empty();
    }

    const Entity entity = world.find(row.id);
    return entity && world.firstChild(entity);
}

const std::vector<EntityRows::Row*>& EntityRows::childrenOf(const World& world, Row& row) {
    if (row.depth >= kDeepest || std::exchange(row.isFilled, true)) {
        return row.children;
    }

    const Entity entity = world.find(row.id);
    if (!entity && &row != &top_) {
        return row.children;
    }

    for (Entity child = world.firstChild(entity); child; child = world.nextSibling(child)) {
        // One that has just moved here keeps its old row until the model has followed that edit.
        if (!rows_.contains(world.id(child))) {
            add(world.id(child), row, static_cast<int>(row.children.size())).isFilled =
                !world.firstChild(child);
        }
    }
    return row.children;
}

EntityRows::Row& EntityRows::add(const std::string& id, Row& parent, int place) {
    Row& row = rows_.emplace(id, Row{.id = id, .isFilled = isEager_}).first->second;
    attach(row, parent, place);
    return row;
}

void EntityRows::remove(Row& row) {
    detach(row);
    std::vector<Row*> doomed{&row};
    for (std::size_t next = 0; next < doomed.size(); ++next) {
        const auto entry = rows_.find(doomed[next]->id);
        doomed.insert(doomed.end(), entry->second.children.begin(), entry->second.children.end());
        rows_.erase(entry);
    }
}

void EntityRows::move(Row& row, Row& parent, const Row* before) {
    detach(row);
    attach(row, parent, before != nullptr ? before->number : static_cast<int>(parent.children.size()));
}

void EntityRows::clear() {
    top_ = {};
    rows_ = IdMap<Row>();
    isCutOff_ = false;
}

void EntityRows::fillAll(const World& world, Row& row) {
    for (Row* child : childrenOf(world, row)) {
        fillAll(world, *child);
    }
    isCutOff_ |= row.depth == kDeepest && world.firstChild(world.find(row.id));
    row.isFilled = true;
}

void EntityRows::attach(Row& row, Row& parent, int place) {
    row.parent = &parent;
    settleDepth(row);
    parent.children.insert(parent.children.begin() + place, &row);
    renumberFrom(parent.children, place);
}

void EntityRows::detach(Row& row) {
    row.parent->children.erase(row.parent->children.begin() + row.number);
    renumberFrom(row.parent->children, row.number);
}

} // namespace diorama
