#pragma once

#include "engine/scene/id_map.h"
#include "engine/world/world.h"

namespace diorama {

/// The rows that stand for a World's entities. In a large scene a row gets its children only when they are
/// first asked for, so the rest cost nothing.
class EntityRows {
public:
    /// Qt lays out a tree by recursion, so what lies deeper has no row. A search finds it.
    static constexpr int kDeepest = 256;

    struct Row {
        std::string id;
        Row* parent = nullptr;
        int number = 0;

        /// From 1.
        int depth = 0;

        /// If not, its entity's children have no rows yet.
        bool isFilled = false;
        std::vector<Row*> children;
    };

    /// Starts again with the World's tree, or with a flat list of some of its entities.
    void showTree(const World& world);
    void showList(const World& world, std::span<const Entity> entities);

    /// Whether a small scene has entities that lie too deep.
    bool isCutOff() const { return isCutOff_; }
    std::size_t size() const { return rows_.size(); }

    Row& top() { return top_; }

    /// The top for an empty id, and null if there is no such row now.
    Row* find(std::string_view id);

    /// The same, after filling the rows that lead to it.
    Row* reach(const World& world, std::string_view id);

    static bool hasChildren(const World& world, const Row& row);
    const std::vector<Row*>& childrenOf(const World& world, Row& row);

    Row& add(const std::string& id, Row& parent, int place);
    void remove(Row& row);

    /// `before` is the sibling that it goes in front of, if any.
    static void move(Row& row, Row& parent, const Row* before);

private:
    void clear();
    void fillAll(const World& world, Row& row);
    static void attach(Row& row, Row& parent, int place);
    static void detach(Row& row);

    Row top_;
    IdMap<Row> rows_;

    /// Whether each row gets its children at once.
    bool isEager_ = true;
    bool isCutOff_ = false;
};

} // namespace diorama
