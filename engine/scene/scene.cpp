#include "engine/scene/scene.h"

#include "engine/scene/value_edits.h"

#include <algorithm>
#include <ranges>
#include <unordered_set>

namespace diorama {

Scene::Scene(std::deque<SceneEntity> entities, std::span<const std::ptrdiff_t> parents, Extras extras,
             IdIndex ids)
    : entities_(std::move(entities)), nodes_(std::move(ids)), extras_(std::move(extras)) {
    entities_.emplace_front();
    const bool isIndexed = nodes_.size() > 0;
    nodes_.reserve(parents.size());
    tree_.reserve(parents.size());
    for (std::size_t i = 0; i < parents.size(); ++i) {
        const Node node = tree_.add(Tree::kTop);
        if (!isIndexed) {
            nodes_.add(entities_[node].id, node);
        }
    }

    // A parent may stand after its children, so all nodes must exist before any is linked.
    for (Node node = 1; node <= parents.size(); ++node) {
        tree_.move(node, static_cast<Node>(parents[node - 1] + 1));
    }
}

Result<Edit> Scene::apply(const Edit& edit) {
    if (const auto* insertion = std::get_if<InsertEntity>(&edit)) {
        return insert(*insertion);
    }

    if (const auto* set = std::get_if<SetValue>(&edit);
        set != nullptr && set->id.empty() && set->path.size() == 1 && set->path[0] != "entities") {
        return setAtTop(*set);
    }

    const Node node = nodeOf(subjectOf(edit));
    if (node == Tree::kTop) {
        return failure("there is no entity with the id '{}'", subjectOf(edit));
    }
    if (std::holds_alternative<RemoveEntity>(edit)) {
        return remove(node);
    }
    if (const auto* movement = std::get_if<MoveEntity>(&edit)) {
        return move(node, *movement);
    }
    return applyValueEdit(entities_[node], edit);
}

Result<Edits> Scene::apply(std::span<const Edit> edits) {
    Edits inverses;
    inverses.reserve(edits.size());
    for (std::size_t index = 0; index < edits.size(); ++index) {
        if (index + 1 < edits.size()) {
            nodes_.prefetch(subjectOf(edits[index + 1]));
        }

        Result<Edit> inverse = apply(edits[index]);
        if (!inverse) {
            for (const Edit& undo : inverses | std::views::reverse) {
                apply(undo).value();
            }
            return tl::unexpected(inverse.error());
        }
        inverses.push_back(std::move(*inverse));
    }

    std::ranges::reverse(inverses);
    return inverses;
}

Scene::Node Scene::nodeOf(std::string_view id) const {
    return nodes_.find(id, [this](Node node) { return std::string_view(entities_[node].id); });
}

const SceneEntity* Scene::find(std::string_view id) const {
    const Node node = nodeOf(id);
    return node != Tree::kTop ? &at(node) : nullptr;
}

std::vector<std::string> Scene::childrenOf(std::string_view id) const {
    const Node parent = nodeOf(id);
    if (parent == Tree::kTop && !id.empty()) {
        return {};
    }

    std::vector<std::string> children;
    for (Node child = tree_.firstChild(parent); child != Tree::kTop; child = tree_.nextSibling(child)) {
        children.push_back(at(child).id);
    }
    return children;
}

std::vector<PlacedEntity> Scene::subtree(Node root) const {
    std::vector<PlacedEntity> entities;
    for (Node node = root; node != Tree::kTop; node = tree_.next(node, root)) {
        entities.push_back({at(node), at(tree_.parent(node)).id});
    }
    return entities;
}

Edit Scene::setAtTop(const SetValue& edit) {
    const Value* old = extras_.members.find(edit.path[0]);
    SetValue inverse{{},
                     edit.path,
                     old != nullptr ? std::optional(*old) : std::nullopt,
                     keyAfter(extras_.members, edit.path[0])};
    extras_.members = withValueAt(extras_.members, edit.path, edit.value, edit.before);
    return inverse;
}

Result<Scene::Place> Scene::placeAt(std::string_view parent, std::string_view before) const {
    const Place place{nodeOf(parent), nodeOf(before)};
    if (!parent.empty() && place.parent == Tree::kTop) {
        return failure("there is no parent with the id '{}'", parent);
    }
    if (!before.empty() && (place.before == Tree::kTop || tree_.parent(place.before) != place.parent)) {
        return failure("there is no sibling with the id '{}'", before);
    }
    return place;
}

Result<Edit> Scene::insert(const InsertEntity& edit) {
    if (edit.subtree.empty()) {
        return failure("there is nothing to insert");
    }

    const Result<Place> place = placeAt(edit.subtree.front().parent, edit.before);
    if (!place) {
        return tl::unexpected(place.error());
    }

    std::unordered_set<std::string_view> earlier;
    for (const auto& [entity, parent] : edit.subtree) {
        if (!earlier.empty() && !earlier.contains(parent)) {
            return failure("the parent of '{}' is not inserted before it", entity.id);
        }
        if (entity.id.empty() || entity.id.find('/') != std::string::npos) {
            return failure("'{}' cannot be an id", entity.id);
        }
        if (nodeOf(entity.id) != Tree::kTop ||
            (edit.subtree.size() > 1 && !earlier.insert(entity.id).second)) {
            return failure("the id '{}' is taken", entity.id);
        }
    }

    Node before = place->before;
    for (const auto& [entity, parent] : edit.subtree) {
        const Node node = tree_.add(nodeOf(parent), std::exchange(before, Tree::kTop));
        entities_.resize(tree_.capacity());
        entities_[node] = entity;
        nodes_.add(entity.id, node);
    }
    return RemoveEntity{edit.subtree.front().entity.id};
}

Result<Edit> Scene::remove(Node node) {
    InsertEntity inverse{.before = at(tree_.nextSibling(node)).id};
    std::vector<Node> nodes;
    for (Node below = node; below != Tree::kTop; below = tree_.next(below, node)) {
        nodes.push_back(below);
    }

    inverse.subtree.resize(nodes.size());
    for (std::size_t i = nodes.size(); i-- > 0;) {
        const Node leaf = nodes[i];
        nodes_.remove(at(leaf).id, leaf);
        inverse.subtree[i] = {std::exchange(entities_[leaf], {}), at(tree_.parent(leaf)).id};
        tree_.removeLeaf(leaf);
    }
    return inverse;
}

Result<Edit> Scene::move(Node node, const MoveEntity& edit) {
    const Result<Place> place = placeAt(edit.parent, edit.before);
    if (!place) {
        return tl::unexpected(place.error());
    }
    if (tree_.isWithin(place->parent, node)) {
        return failure("'{}' cannot go inside itself", at(node).label());
    }

    MoveEntity inverse{edit.id, at(tree_.parent(node)).id, at(tree_.nextSibling(node)).id};
    tree_.move(node, place->parent, place->before);
    return inverse;
}

} // namespace diorama
