#pragma once

#include "engine/scene/id_index.h"
#include "engine/scene/tree.h"
#include "engine/schema/column.h"
#include "engine/schema/entity.h"
#include "engine/schema/recipe.h"
#include "engine/world/name_index.h"
#include <deque>

namespace diorama {

/// Which entities exist, with their tree, flags and names. Reading a stale handle gives defaults.
class EntityTable {
public:
    bool exists(Entity entity) const {
        return entity && entity.index < slots_.size() && slots_[entity.index].generation == entity.generation;
    }
    /// Whether the entity exists and is not being destroyed.
    bool valid(Entity entity) const { return exists(entity) && !slots_[entity.index].dying; }

    bool active(Entity entity) const { return slot(entity).active; }
    bool activeInHierarchy(Entity entity) const { return slot(entity).activeInHierarchy; }

    const std::string& id(Entity entity) const { return labels_[nodeOf(entity)].id; }
    const std::string& name(Entity entity) const { return labels_[nodeOf(entity)].name; }

    /// The name, or else the id.
    const std::string& label(Entity entity) const { return name(entity).empty() ? id(entity) : name(entity); }

    const Recipe& recipe(Entity entity) const {
        return slot(entity).recipe ? *slot(entity).recipe : emptyRecipe_;
    }

    Entity find(std::string_view id) const;
    /// Of several, the one that has had the name longest. The first call indexes all names.
    Entity findNamed(std::string_view name) const;
    std::size_t size() const { return byId_.size(); }

    /// For whoever is about to create so many more. It only saves time.
    void reserve(std::size_t more);

    /// For whoever is about to find or create that id. It only saves time.
    void prefetch(std::string_view id) const { byId_.prefetch(id); }

    Entity parent(Entity entity) const { return at(tree_.parent(nodeOf(entity))); }
    Entity nextSibling(Entity entity) const { return at(tree_.nextSibling(nodeOf(entity))); }

    /// With no entity, the first root.
    Entity firstChild(Entity entity) const {
        return entity && !exists(entity) ? Entity() : at(tree_.firstChild(entity.index));
    }

    /// The next entity of a depth-first walk below `root`, or of the whole World.
    Entity next(Entity entity, Entity root = {}) const { return at(tree_.next(entity.index, root.index)); }

    Entity nextSkippingChildren(Entity entity, Entity root = {}) const {
        return at(tree_.nextSkippingChildren(entity.index, root.index));
    }

    /// How many ancestors it has.
    int depth(Entity entity) const;

    /// Whether `entity` is `root` or lies below it.
    bool isWithin(Entity entity, Entity root) const {
        return exists(root) && tree_.isWithin(nodeOf(entity), root.index);
    }

protected:
    EntityTable() { labels_.make(Tree::kTop); }

    friend class Activeness;
    friend class Composer;
    friend class Lifetimes;
    struct Slot {
        const Recipe* recipe = nullptr;
        std::uint32_t generation = 0;
        bool active = false;
        bool activeInHierarchy = false;
        bool held = false;
        bool dying = false;
    };

    Slot& writableSlot(Entity entity) { return slots_[entity.index]; }

    /// An empty or taken id is replaced by a counter.
    Entity allocate(std::string id, Entity parent, Entity before);
    void freeLeaf(Entity entity);
    void relink(Entity entity, Entity parent, Entity before) {
        tree_.move(entity.index, parent.index, before.index);
    }
    void rename(Entity entity, std::string name);

private:
    struct Labels {
        std::string id;
        std::string name;
    };

    Tree::Node nodeOf(Entity entity) const { return exists(entity) ? entity.index : Tree::kTop; }
    const Slot& slot(Entity entity) const { return slots_[nodeOf(entity)]; }
    Entity at(Tree::Node node) const { return {node, slots_[node].generation}; }

    Tree tree_;
    std::vector<Slot> slots_ = std::vector<Slot>(1);
    Column<Labels> labels_;
    IdIndex byId_;
    mutable std::optional<NameIndex> byName_;
    Recipe emptyRecipe_;
    std::uint64_t inventedIds_ = 0;
};

} // namespace diorama
