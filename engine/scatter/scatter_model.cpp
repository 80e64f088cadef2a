#include "engine/scatter/scatter_model.h"

namespace diorama {

ScatterModel::ScatterModel(const ScatterCells& cells, std::vector<Item> items) : items_(std::move(items)) {
    std::vector<Aabb> boxes;
    for (const auto& [place, cell] : cells) {
        cells_.push_back(cell);
        boxes.push_back(cell->bounds);
    }
    tree_ = BoxTree(boxes);
}

void ScatterModel::forEachInstance(const std::function<void(std::size_t, const glm::mat4x3&)>& visit) const {
    for (const auto& cell : cells_) {
        for (std::size_t item = 0; item < items_.size(); ++item) {
            for (const glm::mat4x3& place : cell->places[item]) {
                visit(item, place);
            }
        }
    }
}

std::size_t ScatterModel::count() const {
    std::size_t total = 0;
    for (const auto& cell : cells_) {
        for (const auto& places : cell->places) {
            total += places.size();
        }
    }
    return total;
}

void ScatterModel::forEachTriangle(const BoxTest& test, const TriangleVisitor& visit) const {
    tree_.forEach(test, [&](std::size_t cell) {
        for (std::size_t item = 0; item < items_.size(); ++item) {
            const Model& model = *items_[item].model;
            for (const glm::mat4x3& place : cells_[cell]->places[item]) {
                if (test(model.bounds.transformed(place))) {
                    forEachTriangleOf(model, place, test, visit);
                }
            }
        }
    });
}

void ScatterModel::forEachPart(const BoxTest& test, const std::optional<glm::vec3>& eye,
                               const PartVisitor& visit) const {
    const auto distanceTo = [&](const Aabb& box) {
        return eye ? glm::distance(glm::clamp(*eye, box.min, box.max), *eye) : 0;
    };
    float furthest = 0;
    for (const Item& item : items_) {
        furthest = std::max(furthest, item.distance);
    }

    const BoxTest isSeen = [&](const Aabb& box) { return distanceTo(box) <= furthest && test(box); };
    tree_.forEach(isSeen, [&](std::size_t index) {
        const ScatterCell& cell = *cells_[index];
        for (std::size_t item = 0; item < items_.size(); ++item) {
            if (cell.places[item].empty() || distanceTo(cell.bounds) > items_[item].distance) {
                continue;
            }
            for (const Part& part : items_[item].model->parts) {
                visit(part, cell.places[item]);
            }
        }
    });
}

Aabb ScatterModel::changeSince(const LargeModel& earlier) const {
    Aabb box;
    const auto* old = dynamic_cast<const ScatterModel*>(&earlier);
    if (old == nullptr) {
        box.add(earlier.bounds());
        box.add(bounds());
        return box;
    }

    auto before = old->cells_;
    auto after = cells_;
    std::ranges::sort(before);
    std::ranges::sort(after);

    std::vector<std::shared_ptr<const ScatterCell>> differing;
    std::ranges::set_symmetric_difference(before, after, std::back_inserter(differing));
    for (const auto& cell : differing) {
        box.add(cell->bounds);
    }
    return box;
}

Aabb colliderBoxOf(const Model& model, ScatterCollider collider) {
    if (collider != ScatterCollider::Trunk) {
        return model.bounds;
    }

    constexpr float kFoot = 0.1f;
    const float top = glm::mix(model.bounds.min.y, model.bounds.max.y, kFoot);
    Aabb foot;
    for (const Part& part : model.parts) {
        for (const Vertex& vertex : part.geometry->vertices) {
            if (const glm::vec3 point = part.placement * glm::vec4(vertex.position, 1); point.y <= top) {
                foot.add(point);
            }
        }
    }
    foot.max.y = model.bounds.max.y;
    return foot.empty() ? model.bounds : foot;
}

} // namespace diorama
