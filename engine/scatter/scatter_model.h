#pragma once

#include "engine/scatter/components.h"
#include "engine/spatial/box_tree.h"
#include <map>

namespace diorama {

/// The instances in one square of a scatter.
struct ScatterCell {
    Aabb bounds;

    /// For each item.
    std::vector<std::vector<glm::mat4x3>> places;
};

/// By row and column. None is empty.
using ScatterCells = std::map<std::pair<int, int>, std::shared_ptr<const ScatterCell>>;

/// Many copies of a few models. An edit makes a new one, which shares all the cells that it has not touched.
class ScatterModel final : public LargeModel {
public:
    struct Item {
        std::shared_ptr<const Model> model;

        /// It is not drawn from further away.
        float distance = 0;
    };

    ScatterModel(const ScatterCells& cells, std::vector<Item> items);

    /// In an order that edits elsewhere do not change.
    void forEachInstance(const std::function<void(std::size_t item, const glm::mat4x3& place)>& visit) const;
    std::size_t count() const;
    const std::vector<Item>& items() const { return items_; }

    Aabb bounds() const override { return tree_.bounds(); }
    void forEachTriangle(const BoxTest& test, const TriangleVisitor& visit) const override;
    void forEachPart(const BoxTest& test, const std::optional<glm::vec3>& eye,
                     const PartVisitor& visit) const override;
    Aabb changeSince(const LargeModel& earlier) const override;

private:
    std::vector<std::shared_ptr<const ScatterCell>> cells_;
    std::vector<Item> items_;
    BoxTree tree_;
};

/// The box of a model's collider, for `Trunk` and `Box`. A trunk is as wide as the model's foot.
Aabb colliderBoxOf(const Model& model, ScatterCollider collider);

} // namespace diorama
