#include "engine/spatial/box_tree.h"

#include <algorithm>

namespace diorama {

BoxTree::BoxTree(std::span<const Aabb> boxes) {
    std::vector<Node> leaves;
    for (std::size_t index = 0; index < boxes.size(); ++index) {
        if (!boxes[index].empty()) {
            leaves.push_back({boxes[index], index});
        }
    }
    build(leaves);
}

void BoxTree::build(std::span<Node> leaves) {
    if (leaves.size() < 2) {
        nodes_.insert(nodes_.end(), leaves.begin(), leaves.end());
        return;
    }

    Aabb box;
    for (const Node& leaf : leaves) {
        box.add(leaf.box);
    }
    nodes_.push_back({box, 0, 2 * leaves.size() - 1});

    // A game's levels are wide rather than high, so Y is never split.
    const int axis = box.size().x > box.size().z ? 0 : 2;
    const std::size_t half = leaves.size() / 2;
    std::ranges::nth_element(
        leaves, leaves.begin() + static_cast<std::ptrdiff_t>(half), {},
        [&](const Node& leaf) { return std::pair(leaf.box.centre()[axis], leaf.index); });
    build(leaves.first(half));
    build(leaves.subspan(half));
}

} // namespace diorama
