#pragma once

#include "engine/physics/components.h"

#include <map>

namespace diorama {

class CollisionShape;
struct Polytope;
class TriangleMesh;

/// Makes collision shapes. What is costly to work out from a model is shared by all its colliders.
class ShapeCache {
public:
    struct Hull {
        std::vector<glm::vec3> corners;
        std::vector<std::pair<int, int>> edges;
        std::shared_ptr<const Polytope> polytope;
    };

    /// It keeps alive what it needs of the model.
    CollisionShape make(const Shape& shape, const glm::mat4& matrix);

    const Hull& hullOf(const std::shared_ptr<const Model>& model);

private:
    struct Entry {
        std::weak_ptr<const Model> model;
        std::optional<Hull> hull;
        std::shared_ptr<const TriangleMesh> triangles;
    };

    Entry& entryOf(const std::shared_ptr<const Model>& model);

    /// By address, since all the nodes of one file have the same owner.
    std::map<const Model*, Entry> entries_;
    std::size_t entriesAfterSweep_ = 0;
};

} // namespace diorama
