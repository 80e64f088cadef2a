#include "editor/extension/box_handles.h"
#include "editor/commands/keep_placement.h"
#include "engine/spatial/placements.h"

namespace diorama {

void addBoxHandles(const glm::mat4& matrix, const glm::vec3& centre, const glm::vec3& size,
                   const BoxResize& resize, const PointHandle& style, std::vector<PointHandle>& out) {
    constexpr float kThinnest = 0.01f;

    for (int axis = 0; axis < 3; ++axis) {
        const float scale = glm::length(matrix[axis]);
        if (scale == 0) {
            continue;
        }

        for (const float side : {-1.0f, 1.0f}) {
            const glm::vec3 outward = glm::mat3(side)[axis];
            PointHandle& handle = out.emplace_back(style);
            handle.position = matrix * glm::vec4(centre + outward * size[axis] / 2.0f, 1);
            handle.direction = matrix[axis] * side / scale;
            handle.moveBy = [=](float metres) {
                const float growth = std::round(metres * 1000) / 1000 / scale;
                return size[axis] + growth >= kThinnest
                           ? resize(centre + outward * growth / 2.0f, size + glm::abs(outward) * growth)
                           : Edits();
            };
        }
    }
}

void addSizeHandles(const World& world, Entity entity, const Path& field, const glm::vec3& size,
                    std::vector<PointHandle>& out) {
    const auto resize = [id = world.id(entity), field, size](const glm::vec3& /*centre*/,
                                                             const glm::vec3& wanted) {
        const glm::vec3 onBothSides = 2.0f * wanted - size;
        return glm::all(glm::greaterThan(onBothSides, glm::vec3(0.01f)))
                   ? Edits{SetValue{id, field, roundedValue(onBothSides)}}
                   : Edits();
    };
    addBoxHandles(worldMatrixOf(world, entity), glm::vec3(0), size, resize,
                  {.label = QObject::tr("Resize %1").arg(toQt(world.label(entity)))}, out);
}

void drawDimensions(Sketch& sketch, const Projector& projector, const glm::mat4& matrix,
                    const glm::vec3& size, const QColor& color) {
    constexpr float kShortestLabelled = 40;

    for (int axis = 0; axis < 3; ++axis) {
        const glm::vec3 half = matrix[axis] * size[axis] / 2.0f;
        std::vector<glm::vec3> middles;
        for (const glm::vec2 side : {glm::vec2(-1, -1), {-1, 1}, {1, -1}, {1, 1}}) {
            const int first = (axis + 1) % 3;
            const int second = (axis + 2) % 3;
            const glm::vec3 middle = middles.emplace_back(
                matrix[3] +
                (matrix[first] * size[first] * side.x + matrix[second] * size[second] * side.y) / 2.0f);
            sketch.line(projector, std::array{middle - half, middle + half}, color);
        }

        // Off the middle of the edge, where a handle may be.
        const glm::vec3 nearest = std::ranges::max(middles, {}, [&](const glm::vec3& middle) {
            return glm::dot(middle, projector.towardsEyeFrom(matrix[3]));
        });
        const std::optional<glm::vec2> from = projector.pixelOf(nearest - half);
        const std::optional<glm::vec2> to = projector.pixelOf(nearest + half);
        if (!from || !to || glm::distance(*from, *to) > kShortestLabelled) {
            drawLabel(sketch, projector, nearest + half * 0.4f, metresText(glm::length(half) * 2));
        }
    }
}

} // namespace diorama
