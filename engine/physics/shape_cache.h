#pragma once

#include "engine/physics/components.h"

#include <map>

class btCollisionShape;

namespace diorama {

/// Makes Bullet's shapes. What is costly to work out from a model is shared by all its colliders.
class ShapeCache {
public:
    struct Hull {
        std::vector<glm::vec3> corners;
        std::vector<std::pair<int, int>> edges;
    };

    ShapeCache();
    ~ShapeCache();

    /// It keeps alive what it needs of the model.
    std::shared_ptr<btCollisionShape> make(const Shape& shape, const PlacedShape& placed);

    const Hull& hullOf(const std::shared_ptr<const Model>& model);

private:
    struct Triangles;

    struct Entry {
        std::weak_ptr<const Model> model;
        std::optional<Hull> hull;
        std::shared_ptr<Triangles> triangles;
    };

    Entry& entryOf(const std::shared_ptr<const Model>& model);

    /// By address, since all the nodes of one file have the same owner.
    std::map<const Model*, Entry> entries_;
};

} // namespace diorama
