#pragma once

#include "assets/result.h"
#include "engine/scene/edit.h"
#include "engine/scene/id_index.h"
#include "engine/scene/id_map.h"
#include "engine/scene/tree.h"

#include <deque>

namespace diorama {

/// What an author wrote: plain data that can hold things which this build does not understand.
class Scene {
public:
    using Node = Tree::Node;

    /// What a file held besides its entities.
    struct Extras {
        /// Unknown keys, and a format version that is not ours.
        Value members;
        /// Items of "entities" that are not entities, by the index that each had.
        std::vector<Member> strays;
    };

    Scene() = default;

    /// Takes entities in file order; `parents` are indices into them, or -1.
    /// The ids must be unique and the parents free of cycles. `ids` may have them already, numbered from 1.
    Scene(std::deque<SceneEntity> entities, std::span<const std::ptrdiff_t> parents, Extras extras,
          IdIndex ids = {});

    /// Makes a change and returns its inverse. A refused edit changes nothing.
    Result<Edit> apply(const Edit& edit);

    /// All or nothing. The inverses come in the order in which to apply them.
    Result<Edits> apply(std::span<const Edit> edits);

    std::size_t size() const { return nodes_.size(); }
    const Tree& tree() const { return tree_; }
    const Extras& extras() const { return extras_; }

    /// Tree::kTop if there is none. The entity there has an empty id.
    Node nodeOf(std::string_view id) const;
    const SceneEntity& at(Node node) const { return entities_[node]; }
    const SceneEntity* find(std::string_view id) const;

    /// Empty for a root.
    const std::string& parentOf(std::string_view id) const { return at(tree_.parent(nodeOf(id))).id; }

    /// With an empty id, the roots. None for an entity that it lacks.
    std::vector<std::string> childrenOf(std::string_view id) const;

    /// An entity and its descendants, depth first.
    std::vector<PlacedEntity> subtree(Node root) const;

    /// Visits every entity, depth first.
    template <class Visit>
    void forEach(Visit visit) const {
        for (Node node = tree_.firstChild(Tree::kTop); node != Tree::kTop;
             node = tree_.next(node, Tree::kTop)) {
            visit(node, at(node));
        }
    }

private:
    struct Place {
        Node parent;
        Node before;
    };

    Result<Place> placeAt(std::string_view parent, std::string_view before) const;
    Result<Edit> insert(const InsertEntity& edit);
    Result<Edit> remove(Node node);
    Edit setAtTop(const SetValue& edit);
    Result<Edit> move(Node node, const MoveEntity& edit);

    Tree tree_;
    std::deque<SceneEntity> entities_ = std::deque<SceneEntity>(1);
    IdIndex nodes_;
    Extras extras_;
};

} // namespace diorama
