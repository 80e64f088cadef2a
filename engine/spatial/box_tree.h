#pragma once

#include "engine/spatial/large_model.h"

namespace diorama {

/// Finds quickly which of some boxes pass a test. It is built once.
class BoxTree {
public:
    BoxTree() = default;
    explicit BoxTree(std::span<const Aabb> boxes);

    Aabb bounds() const { return nodes_.empty() ? Aabb() : nodes_.front().box; }

    /// `visit` gets each one's index.
    template <class Visit>
    void forEach(const BoxTest& test, Visit visit) const {
        for (std::size_t next = 0; next < nodes_.size();) {
            const Node& node = nodes_[next];
            const bool passes = test(node.box);
            if (passes && node.size == 1) {
                visit(node.index);
            }
            next += passes ? 1 : node.size;
        }
    }

private:
    /// Nodes are in pre-order.
    struct Node {
        Aabb box;
        std::size_t index = 0;

        /// With all that is below it.
        std::size_t size = 1;
    };

    void build(std::span<Node> leaves);

    std::vector<Node> nodes_;
};

} // namespace diorama
