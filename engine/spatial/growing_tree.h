#pragma once

#include "assets/aabb.h"
#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace diorama {

/// A tree of boxes over some numbered things that move. Its boxes only grow, so in time it needs building
/// again.
class GrowingTree {
public:
    struct Item {
        glm::vec3 centre;
        std::uint32_t number;
    };

    /// Nodes are in pre-order. A leaf holds a run of the members.
    struct Node {
        Aabb box;
        /// The size of the largest thing within. Things that fill a node together count as one.
        float largest = 0;
        bool isFilled = false;
        std::uint16_t parent = 0;
        std::uint16_t afterSubtree = 0;
        std::uint16_t firstMember = 0;
        std::uint16_t memberCount = 0;
    };

    /// Building one of this size takes well under a millisecond.
    static constexpr std::size_t kMostMembers = 2048;

    static constexpr float kAnySize = std::numeric_limits<float>::max();

    GrowingTree() = default;

    /// It reorders the items. Its boxes are empty until they are grown.
    explicit GrowingTree(std::span<Item> items) { build(items, 0); }

    /// Reorders items so that each half is compact, and returns the size of the first.
    static std::size_t halve(std::span<Item> items);

    /// A box's diagonal. A lone point counts as large, since it is drawn whatever its size.
    static float sizeOf(const Aabb& box) {
        return box.min != box.max && !box.empty() ? glm::length(box.size()) : kAnySize;
    }

    /// Gives each leaf the boxes of its members. `boxOf` gets a member and its leaf.
    template <class BoxOf>
    void fit(BoxOf boxOf) {
        // The sums of the members' squared sizes, which stand for how much of a picture they cover.
        std::vector<float> areas(nodes_.size());
        for (auto index = static_cast<std::uint16_t>(nodes_.size()); index-- > 0;) {
            Node& node = nodes_[index];
            for (const std::uint32_t member : membersOf(node)) {
                const Aabb& box = boxOf(member, index);
                add(node, box, sizeOf(box));
                areas[index] += box.empty() ? 0 : glm::dot(box.size(), box.size());
            }

            node.isFilled =
                !node.box.empty() && areas[index] >= kLeastFill * glm::dot(node.box.size(), node.box.size());
            if (node.isFilled) {
                node.largest = std::max(node.largest, sizeOf(node.box));
            }
            add(nodes_[node.parent], node.box, node.largest);
            areas[node.parent] += areas[index];
        }
    }

    /// After a member of that leaf has got another box.
    void grow(std::uint16_t leaf, const Aabb& box);
    bool isSloppy() const { return growths_ > 64 + 4 * members_.size(); }

    std::span<const std::uint32_t> members() const { return members_; }

    /// Visits the members of each leaf that passes the test, as all nodes above it do. The test gets a box
    /// and the size of the largest thing in it. `visit` also hears whether the member helps to fill a node
    /// that has passed.
    template <class Test, class Visit>
    void forEach(Test test, Visit visit) const {
        std::size_t endOfFilled = 0;
        for (std::size_t next = 0; next < nodes_.size();) {
            const Node& node = nodes_[next];
            if (!test(node.box, next < endOfFilled ? kAnySize : node.largest)) {
                next = node.afterSubtree;
                continue;
            }

            endOfFilled = std::max<std::size_t>(endOfFilled, node.isFilled ? node.afterSubtree : 0);
            for (const std::uint32_t member : membersOf(node)) {
                visit(member, next < endOfFilled);
            }
            ++next;
        }
    }

private:
    /// Cubes fill a plane while they are up to about three times their width apart.
    static constexpr float kLeastFill = 0.2f;

    void build(std::span<Item> items, std::uint16_t parent);

    std::span<const std::uint32_t> membersOf(const Node& node) const {
        return members().subspan(node.firstMember, node.memberCount);
    }

    static void add(Node& node, const Aabb& box, float size) {
        node.box.add(box);
        node.largest = std::max(node.largest, size);
    }

    std::vector<Node> nodes_;
    std::vector<std::uint32_t> members_;

    /// How often a leaf had to grow since it was built.
    std::size_t growths_ = 0;
};

} // namespace diorama
