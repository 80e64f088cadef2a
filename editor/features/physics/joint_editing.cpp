#include "editor/commands/keep_placement.h"
#include "editor/features/physics/physics_feature.h"
#include "engine/physics/joint_frame.h"
#include "engine/spatial/placements.h"

namespace diorama {

namespace {

constexpr QColor kJointColor{0xff, 0xc8, 0x57};

/// A hinge's limits are drawn so many metres from its axis.
constexpr float kArcRadius = 0.8f;

/// Where a hinge or a slider is drawn at so many degrees or metres.
glm::vec3 pointAt(const Joint& joint, const glm::mat4& frame, float amount) {
    const float angle = glm::radians(amount);
    return frame * (joint.type == JointType::Hinge
                        ? glm::vec4(0, kArcRadius * std::cos(angle), kArcRadius * std::sin(angle), 1)
                        : glm::vec4(amount, 0, 0, 1));
}

bool hasLimits(const Joint& joint) {
    return joint.type == JointType::Hinge || joint.type == JointType::Slider;
}

void drawJoint(Sketch& sketch, const Projector& projector, const World& world, Entity entity) {
    const auto* joint = world.get<Joint>(entity);
    if (joint == nullptr) {
        return;
    }

    const glm::mat4 frame = jointFrameOf(*joint, worldMatrixOf(world, entity));
    const glm::vec3 anchor = frame[3];
    if (const Entity other = world.find(joint->other.id)) {
        sketch.line(projector, std::array{anchor, glm::vec3(worldMatrixOf(world, other)[3])},
                    kJointColor.darker(150));
    }
    sketch.line(projector, std::array{anchor, glm::vec3(worldMatrixOf(world, entity)[3])},
                kJointColor.darker(150));
    if (!hasLimits(*joint)) {
        return;
    }

    const bool isHinge = joint->type == JointType::Hinge;
    const float furthest = isHinge ? 180 : 3;
    std::vector<glm::vec3> way{anchor};
    for (int step = 0; step <= 48; ++step) {
        way.push_back(pointAt(*joint, frame,
                              glm::mix(joint->min.value_or(-furthest), joint->max.value_or(furthest),
                                       static_cast<float>(step) / 48)));
    }
    way.push_back(anchor);
    sketch.line(projector, way, kJointColor);
    if (isHinge) {
        sketch.line(projector, std::array{anchor - glm::vec3(frame[0]), anchor + glm::vec3(frame[0])},
                    kJointColor);
    }
}

PointHandle limitHandle(const std::string& id, const Joint& joint, const glm::mat4& frame, const char* field,
                        float limit) {
    PointHandle handle{pointAt(joint, frame, limit), frame[0], QObject::tr("Set a Joint's Limit")};
    const auto set = [id, field](double amount) {
        return Edits{SetValue{id, fieldPath("joint", field), amount}};
    };
    if (joint.type == JointType::Slider) {
        handle.moveBy = [=](float metres) { return set(std::round((limit + metres) * 100.0) / 100); };
    } else {
        handle.moveTo = [=](const glm::vec3& point) {
            const glm::vec3 own = glm::inverse(frame) * glm::vec4(point, 1);
            return set(std::clamp(std::round(glm::degrees(std::atan2(own.z, own.y))), -175.0f, 175.0f));
        };
    }
    return handle;
}

void addJointHandles(const World& world, Entity entity, std::vector<PointHandle>& out) {
    const auto* joint = world.get<Joint>(entity);
    const glm::mat4 matrix = worldMatrixOf(world, entity);
    if (joint == nullptr || !std::isnormal(glm::determinant(matrix))) {
        return;
    }

    // One for each way to move the anchor, a little beside it.
    const glm::mat4 frame = jointFrameOf(*joint, matrix);
    for (int axis = 0; axis < 3; ++axis) {
        const glm::vec3 way = glm::normalize(matrix[axis]);
        const auto moveBy = [id = world.id(entity), start = joint->anchor,
                             step = glm::mat3(1)[axis] / glm::length(matrix[axis])](float metres) {
            return Edits{SetValue{id, fieldPath("joint", "anchor"), roundedValue(start + step * metres)}};
        };
        out.push_back({.position = glm::vec3(frame[3]) - way * 0.25f,
                       .direction = way,
                       .label = QObject::tr("Move a Joint's Anchor"),
                       .moveBy = moveBy,
                       .isMinor = true});
    }

    for (const auto& [field, limit] : {std::pair("min", joint->min), {"max", joint->max}}) {
        if (limit && hasLimits(*joint)) {
            out.push_back(limitHandle(world.id(entity), *joint, frame, field, *limit));
        }
    }
}

} // namespace

void addJointEditing(EditorFeature& feature) {
    feature.markers.push_back({.drawSelected = drawJoint});
    feature.handles.emplace_back(addJointHandles);
}

} // namespace diorama
