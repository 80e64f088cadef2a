#include "engine/spatial/growing_tree.h"

namespace diorama {

std::size_t GrowingTree::halve(std::span<Item> items) {
    Aabb centres;
    for (const Item& item : items) {
        centres.add(item.centre);
    }

    const glm::vec3 spread = centres.size();
    const int wider = spread.y > spread.x ? 1 : 0;
    const int axis = spread.z > spread[wider] ? 2 : wider;
    std::ranges::nth_element(items, items.begin() + std::ssize(items) / 2, {},
                             [axis](const Item& item) { return item.centre[axis]; });
    return items.size() / 2;
}

void GrowingTree::grow(std::uint16_t leaf, const Aabb& box) {
    const float size = sizeOf(box);
    const auto holdsIt = [&](const Node& node) { return node.box.encloses(box) && node.largest >= size; };

    growths_ += holdsIt(nodes_[leaf]) ? 0 : 1;
    for (std::uint16_t node = leaf; !holdsIt(nodes_[node]); node = nodes_[node].parent) {
        add(nodes_[node], box, size);
    }
}

void GrowingTree::build(std::span<Item> items, std::uint16_t parent) {
    constexpr std::size_t kLeafSize = 8;
    const auto self = static_cast<std::uint16_t>(nodes_.size());
    nodes_.push_back({.parent = parent, .firstMember = static_cast<std::uint16_t>(members_.size())});

    if (items.size() > kLeafSize) {
        const std::size_t half = halve(items);
        build(items.first(half), self);
        build(items.subspan(half), self);
    } else {
        nodes_[self].memberCount = static_cast<std::uint16_t>(items.size());
        std::ranges::transform(items, std::back_inserter(members_), &Item::number);
    }
    nodes_[self].afterSubtree = static_cast<std::uint16_t>(nodes_.size());
}

} // namespace diorama
