#include "editor/tools/brush/brush_draft.h"

#include "editor/commands/keep_placement.h"
#include <glm/gtc/quaternion.hpp>

namespace diorama {
namespace {

glm::mat3 withBack(const glm::vec3& back) {
    const glm::vec3 up(0, 1, 0);
    return {glm::cross(up, back), up, back};
}

/// The brush's own axes, in those of its plane. Stairs rise the way in which they were dragged, or towards
/// their wall.
glm::mat3 orientationOf(const BrushDraft& draft, std::string_view shape) {
    const bool isOnWall = draft.plane.across() != 1;
    const glm::vec3 outward = draft.plane.outward();
    const glm::vec3 dragged = draft.corners.back() - draft.corners.front();
    const bool isAlongX = std::abs(dragged.x) > std::abs(dragged.z);

    glm::vec3 back(0, 0, 1);
    if (shape == "ramp" || shape == "stairs") {
        back = isOnWall ? outward : -glm::sign(dragged) * glm::vec3(isAlongX, 0, !isAlongX);
    } else if (shape == "arch") {
        back = isOnWall ? outward : glm::vec3(!isAlongX, 0, isAlongX);
    } else if (shape != "box" && isOnWall) {
        return {glm::cross(outward, glm::vec3(0, -1, 0)), outward, {0, -1, 0}};
    } else {
        return glm::mat3(1);
    }
    return withBack(back) * glm::mat3(Transform{.rotation = {0, 90 * draft.quarterTurns, 0}}.matrix());
}

std::string nameFor(std::string_view shape, bool isHollow, bool subtracts) {
    if (subtracts || isHollow) {
        return (subtracts ? QObject::tr("Opening") : QObject::tr("Room")).toStdString();
    }
    return (shape == "box" || shape == "outline" ? QObject::tr("Block") : titleOf(shape)).toStdString();
}

} // namespace

Aabb BrushDraft::box() const {
    Aabb around;
    for (const glm::vec3& corner : corners) {
        around.add(corner);
        around.add(corner + plane.outward() * height);
    }
    return around;
}

bool BrushDraft::hasFootprint() const {
    const glm::vec3 size = box().size() + glm::abs(plane.outward());
    return std::min({size.x, size.y, size.z}) >= 0.01f;
}

SceneEntity BrushDraft::entity(const Value& options, bool subtracts, const glm::mat4& frame) const {
    const Value shape = options["shape"];
    const bool isHollow = !subtracts && options["fill"].text() != "solid";
    const glm::mat3 own = orientationOf(*this, shape.text());
    const glm::vec3 centre = box().centre();

    glm::mat4 matrix(plane.axes() * own);
    matrix[3] = glm::vec4(plane.toWorld(centre), 1);

    SceneEntity made{.name = nameFor(shape.text(), isHollow, subtracts), .policies = {"brush"}};
    const auto set = [&](const char* field, const Value& value) {
        made.set(fieldPath("brush", field), value);
    };
    writeTransform(made, Transform::fromMatrix(glm::inverse(frame) * matrix));
    set("size", roundedValue(glm::abs(box().size() * own)));

    if (shape.text() != "box") {
        set("shape", shape);
    }
    if (subtracts) {
        set("subtract", true);
    }
    if (isHollow) {
        set("wall", options["wall"]);
    }
    if (options["fill"].text() == "no_roof") {
        set("roof", false);
    }

    if (shape.text() == "outline") {
        std::vector<Value> points;
        for (const glm::vec3& corner : corners) {
            const Value place = roundedValue((corner - centre) * own);
            points.push_back(Value::object(
                {{"key", std::to_string(points.size())}, {"x", place.items()[0]}, {"z", place.items()[2]}}));
        }
        set("points", Value::list(std::move(points)));
    }
    return made;
}

} // namespace diorama
