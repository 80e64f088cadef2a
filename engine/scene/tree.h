#pragma once

#include <cstdint>
#include <vector>

namespace diorama {

/// The links of an ordered tree of numbered nodes. Every change is O(1), and no walk recurses.
class Tree {
public:
    using Node = std::uint32_t;

    /// The parent of the roots. It also means "none", since it is nobody's child or sibling.
    static constexpr Node kTop = 0;

    /// Adds a leaf in front of the sibling `before`, or last. Numbers are reused.
    Node add(Node parent, Node before = kTop);
    void move(Node node, Node parent, Node before = kTop);
    void removeLeaf(Node node);

    /// Makes room for so many more nodes at once.
    void reserve(std::size_t more) {
        if (more > links_.size()) {
            links_.reserve(links_.size() + more);
        }
    }

    Node parent(Node node) const { return links_[node].parent; }
    Node firstChild(Node node) const { return links_[node].firstChild; }
    Node nextSibling(Node node) const { return links_[node].next; }

    /// The next node of a depth-first walk of the subtree at `root`, or kTop at its end.
    Node next(Node node, Node root) const {
        const Node child = firstChild(node);
        return child != kTop ? child : nextSkippingChildren(node, root);
    }

    Node nextSkippingChildren(Node node, Node root) const {
        while (node != root && nextSibling(node) == kTop) {
            node = parent(node);
        }
        return node == root ? kTop : nextSibling(node);
    }

    /// Whether `node` is `root` or lies below it.
    bool isWithin(Node node, Node root) const;

    /// One more than the highest number in use.
    std::size_t capacity() const { return links_.size(); }

private:
    struct Links {
        Node parent = kTop;
        Node firstChild = kTop;
        Node lastChild = kTop;
        Node previous = kTop;
        Node next = kTop;
    };

    void link(Node node, Node parent, Node before);
    void unlink(Node node);

    std::vector<Links> links_ = std::vector<Links>(1);
    std::vector<Node> free_;
};

} // namespace diorama
