#include "engine/scene/tree.h"

namespace diorama {

Tree::Node Tree::add(Node parent, Node before) {
    Node node = static_cast<Node>(links_.size());
    if (free_.empty()) {
        links_.emplace_back();
    } else {
        node = free_.back();
        free_.pop_back();
    }

    link(node, parent, before);
    return node;
}

void Tree::move(Node node, Node parent, Node before) {
    if (node != before) {
        unlink(node);
        link(node, parent, before);
    }
}

void Tree::removeLeaf(Node node) {
    unlink(node);
    free_.push_back(node);
}

bool Tree::isWithin(Node node, Node root) const {
    if (firstChild(root) == kTop) {
        return node == root;
    }

    while (node != root && node != kTop) {
        node = parent(node);
    }
    return node == root;
}

void Tree::link(Node node, Node parent, Node before) {
    Node& backward = before != kTop ? links_[before].previous : links_[parent].lastChild;
    Node& forward = backward != kTop ? links_[backward].next : links_[parent].firstChild;

    links_[node].parent = parent;
    links_[node].previous = backward;
    links_[node].next = before;
    forward = node;
    backward = node;
}

void Tree::unlink(Node node) {
    const Links links = links_[node];
    Node& forward = links.previous != kTop ? links_[links.previous].next : links_[links.parent].firstChild;
    Node& backward = links.next != kTop ? links_[links.next].previous : links_[links.parent].lastChild;
    forward = links.next;
    backward = links.previous;
}

} // namespace diorama
