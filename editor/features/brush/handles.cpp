#include "editor/commands/keep_placement.h"
#include "editor/extension/box_handles.h"
#include "editor/features/brush/brush_feature.h"
#include "engine/brush/brush_geometry.h"
#include "engine/spatial/placements.h"

namespace diorama {
namespace {

/// A brush lies about its origin, so that moves when it grows to one side. Its children stay where they are.
BoxResize resizerOf(const World& world, Entity entity) {
    std::vector<std::pair<std::string, glm::vec3>> children;
    for (Entity child = world.firstChild(entity); child; child = world.nextSibling(child)) {
        for (const Entity part : placedPartsOf(world, child)) {
            children.emplace_back(world.id(part), world.get<Transform>(part)->position);
        }
    }

    return [id = world.id(entity), start = *world.get<Transform>(entity), children](const glm::vec3& centre,
                                                                                    const glm::vec3& size) {
        const Path position = fieldPath("transform", "position");
        Edits edits{SetValue{id, fieldPath("brush", "size"), roundedValue(size)},
                    SetValue{id, position, roundedValue(start.matrix() * glm::vec4(centre, 1))}};
        for (const auto& [child, place] : children) {
            edits.emplace_back(SetValue{child, position, roundedValue(place - centre)});
        }
        return edits;
    };
}

/// `corners` are in the brush's present space. One that is dropped on its neighbour is gone.
Edits editsForOutline(const std::string& id, std::vector<glm::vec3> corners, float height,
                      const BoxResize& resize) {
    const auto isSame = [](const glm::vec3& a, const glm::vec3& b) { return glm::distance(a, b) < 0.02f; };
    corners.erase(std::unique(corners.begin(), corners.end(), isSame), corners.end());
    if (isSame(corners.front(), corners.back())) {
        corners.pop_back();
    }

    Aabb box;
    for (const glm::vec3& corner : corners) {
        box.add(corner);
    }

    Brush tried{.shape = BrushShape::Outline, .size = {box.size().x, height, box.size().z}, .points = {}};
    std::vector<Value> points;
    for (const glm::vec3& corner : corners) {
        const Value place = roundedValue(corner - box.centre());
        tried.points.push_back({corner.x, corner.z});
        points.push_back(Value::object(
            {{"key", std::to_string(points.size())}, {"x", place.items()[0]}, {"z", place.items()[2]}}));
    }
    if (corners.size() < 3 || std::min(tried.size.x, tried.size.z) < 0.01f || !geometryOf(tried)) {
        return {};
    }

    Edits edits = resize(box.centre() * glm::vec3(1, 0, 1), tried.size);
    edits.emplace_back(SetValue{id, fieldPath("brush", "points"), Value::list(std::move(points))});
    return edits;
}

/// One on each corner at the top, and a small one between each two, from which a new corner is drawn out.
void addCornerHandles(const std::string& id, const Brush& brush, const glm::mat4& matrix,
                      const BoxResize& resize, std::vector<PointHandle>& out) {
    std::vector<glm::vec3> corners;
    for (const glm::dvec2& corner : cornersOfOutline(brush)) {
        corners.emplace_back(corner.x, brush.size.y / 2, corner.y);
    }

    const auto addHandle = [&](const std::vector<glm::vec3>& outline, std::size_t moved, bool isNew) {
        const auto moveTo = [=, height = brush.size.y](const glm::vec3& point) {
            std::vector<glm::vec3> changed = outline;
            changed[moved] = glm::inverse(matrix) * glm::vec4(point, 1);
            return editsForOutline(id, std::move(changed), height, resize);
        };
        out.push_back({.position = matrix * glm::vec4(outline[moved], 1),
                       .direction = glm::normalize(glm::vec3(matrix[1])),
                       .label = isNew ? QObject::tr("Add a Corner") : QObject::tr("Move a Corner"),
                       .moveTo = moveTo,
                       .prefersSnapping = true,
                       .isMinor = isNew});
    };

    for (std::size_t index = 0; index < corners.size(); ++index) {
        addHandle(corners, index, false);

        std::vector<glm::vec3> more = corners;
        more.insert(more.begin() + static_cast<std::ptrdiff_t>(index) + 1,
                    (corners[index] + corners[(index + 1) % corners.size()]) / 2.0f);
        addHandle(more, index + 1, true);
    }
}

} // namespace

void addBrushHandles(const World& world, Entity entity, std::vector<PointHandle>& out) {
    const auto* brush = world.get<Brush>(entity);
    const glm::mat4 matrix = worldMatrixOf(world, entity);
    if (brush == nullptr || glm::determinant(matrix) == 0) {
        return;
    }

    const BoxResize resize = resizerOf(world, entity);
    if (brush->shape == BrushShape::Outline && brush->points.size() <= kMostOutlinePoints) {
        addCornerHandles(world.id(entity), *brush, matrix, resize, out);
    }
    addBoxHandles(matrix, glm::vec3(0), brush->size, resize,
                  {.label = QObject::tr("Resize %1").arg(toQt(world.label(entity))), .prefersSnapping = true},
                  out);
}

} // namespace diorama
