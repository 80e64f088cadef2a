#include "editor/tools/transform/transform_tool.h"

#include "editor/commands/duplicator.h"
#include "editor/commands/operations.h"
#include "editor/tools/transform/gizmo_drag.h"
#include "editor/viewport/surfaces.h"
#include "editor/widgets/theme.h"
#include "engine/spatial/placements.h"

#include <algorithm>
#include <fmt/ranges.h>

namespace diorama {
namespace {

/// More are moved in the World alone until they are let go, and the inspector does not follow them.
constexpr std::size_t kMostPreviewed = 200;

glm::vec3 centreOf(const World& world, std::span<const Entity> entities) {
    Aabb box;
    for (const Entity entity : withDescendants(world, entities)) {
        box.add(world.system<SpatialIndex>()->boundsOf(entity));
    }
    for (const Entity entity : entities) {
        box.add(glm::vec3(worldMatrixOf(world, entity)[3]));
    }
    return box.centre();
}

/// Its own scale is left out, which may be zero.
glm::mat3 ownAxesOf(const World& world, Entity entity) {
    return poseOf(poseOf(frameOf(world, entity)) *
                  Transform{.rotation = world.get<Transform>(entity)->rotation}.matrix());
}

std::optional<Gizmo> gizmoOf(const EntitySource& source, std::span<const Entity> movable, GizmoMode mode,
                             const ToolSettings& settings, const Projector& projector,
                             const Pointer& pointer) {
    if (movable.empty() || mode == GizmoMode::Select) {
        return std::nullopt;
    }

    const World& world = source.world();
    const Entity current = world.find(source.current());
    const Entity lead = std::ranges::count(movable, current) > 0 ? current : movable.back();

    glm::vec3 origin =
        settings.atCentre ? centreOf(world, movable) : glm::vec3(worldMatrixOf(world, lead)[3]);
    if (pointer.snapsToVertex && mode == GizmoMode::Move) {
        origin =
            nearestVertex(world, withDescendants(world, movable), projector, pointer.pixel).value_or(origin);
    }

    // A transform can only be scaled along its own axes.
    return Gizmo(mode, origin,
                 settings.localAxes || mode == GizmoMode::Scale ? ownAxesOf(world, lead) : glm::mat3(1),
                 projector);
}

std::optional<Handle> grabbed(const std::optional<Gizmo>& gizmo, const Pointer& pointer) {
    constexpr float kVertexReach = 40;
    if (!gizmo) {
        return std::nullopt;
    }

    const std::optional<glm::vec2> middle = gizmo->projector().pixelOf(gizmo->origin());
    const bool holdsVertex = pointer.snapsToVertex && gizmo->tool() == GizmoMode::Move && middle &&
                             glm::distance(*middle, pointer.pixel) < kVertexReach;
    return holdsVertex ? Handle() : gizmo->handleAt(pointer.pixel);
}

std::string readoutOf(const GizmoDrag& drag, const Motion& motion) {
    if (drag.gizmo().tool() == GizmoMode::Rotate) {
        return fmt::format("{:+g}°", motion.degrees);
    }

    const glm::vec3 amounts =
        glm::round(glm::transpose(motion.axes) * motion.offset * 1000.0f) / 1000.0f + 0.0f;
    Names parts;
    for (int axis = 0; axis < 3; ++axis) {
        if (drag.actsOn(axis)) {
            parts.push_back(drag.gizmo().tool() == GizmoMode::Move
                                ? fmt::format("{} {:+g} m", "XYZ"[axis], amounts[axis])
                                : fmt::format("{} ×{:g}", "XYZ"[axis], motion.factors[axis]));
        }
    }
    return fmt::to_string(fmt::join(parts, "   "));
}

Duplicator copiesWith(EntitySource& source, const Edits& changes) {
    source.preview({});
    Duplicator duplicator(source, source.selection());
    duplicator.addCopies(changes);
    return duplicator;
}

/// The gizmo of a selection, and one drag of it. A drag is previewed, and enters the history when it ends.
class TransformTool final : public Tool {
public:
    explicit TransformTool(GizmoMode mode) : mode_(mode) {}

    Grab press(const ToolContext& context) override;
    void drag(const ToolContext& context) override;
    void release(const ToolContext& context) override;
    void cancel(EntitySource& source) override;
    void draw(Sketch& sketch, const ToolContext& context) override;
    std::optional<int> partUnder(const ToolContext& context) override;

private:
    struct Active {
        GizmoDrag drag;
        Movers movers;
        /// Sorted, with their descendants.
        std::vector<Entity> moving;
        Motion motion;

        /// With Alt, copies move and the originals stay.
        bool duplicates = false;
    };

    /// Where the gizmo's origin must go to meet the vertex or the surface under the pointer.
    std::optional<glm::vec3> snapTarget(const EntitySource& source, const Pointer& pointer) const;

    GizmoMode mode_;
    std::optional<Active> active_;
};

Tool::Grab TransformTool::press(const ToolContext& context) {
    const auto& [source, settings, projector, pointer] = context;
    const std::vector<Entity> movable = movableOf(source);
    const std::optional<Gizmo> gizmo = gizmoOf(source, movable, mode_, settings, projector, pointer);
    const std::optional<Handle> handle = grabbed(gizmo, pointer);
    if (!handle) {
        return Grab::No;
    }

    active_ = Active{GizmoDrag(*gizmo, *handle, pointer.pixel), Movers(source, movable),
                     withDescendants(source.world(), movable)};
    std::ranges::sort(active_->moving);
    active_->duplicates = pointer.duplicates;
    if (active_->movers.empty()) {
        Q_EMIT source.notice(
            QObject::tr("This entity's transform has a wrong value. Correct it in the inspector first."));
    }
    return Grab::IfDragged;
}

void TransformTool::drag(const ToolContext& context) {
    const auto& [source, settings, projector, pointer] = context;
    const Gizmo& gizmo = active_->drag.gizmo();
    if (active_->duplicates) {
        source.preview({});
    }

    Motion motion = active_->drag.follow(pointer.pixel,
                                         pointer.snapsToSteps ? std::optional(settings.steps) : std::nullopt);
    motion.centre = settings.atCentre ? std::optional(gizmo.origin()) : std::nullopt;

    if (const std::optional<glm::vec3> target =
            gizmo.tool() == GizmoMode::Move ? snapTarget(source, pointer) : std::nullopt) {
        motion.offset = glm::vec3(0);
        for (int axis = 0; axis < 3; ++axis) {
            if (active_->drag.actsOn(axis)) {
                motion.offset += gizmo.axes()[axis] * glm::dot(*target - gizmo.origin(), gizmo.axes()[axis]);
            }
        }
    }

    active_->motion = motion;
    if (!active_->duplicates && active_->movers.size() > kMostPreviewed &&
        source.auditionTransforms(active_->movers.transformsFor(motion))) {
        return;
    }

    const Edits edits = active_->movers.editsFor(motion);
    source.preview(active_->duplicates ? copiesWith(source, edits).change().edits : edits);
}

std::optional<glm::vec3> TransformTool::snapTarget(const EntitySource& source, const Pointer& pointer) const {
    const World& world = source.world();
    const Gizmo& gizmo = active_->drag.gizmo();
    const auto ignores = [&](Entity entity) {
        return std::ranges::binary_search(active_->moving, entity) ||
               source.marks().hidden.covers(world, entity);
    };

    if (pointer.snapsToVertex) {
        return nearestVertex(world, meshesAround(world, gizmo.projector(), pointer.pixel, ignores),
                             gizmo.projector(), pointer.pixel);
    }

    const Ray ray = gizmo.projector().rayAt(pointer.pixel);
    const std::optional<Meshes::Hit> hit =
        pointer.snapsToSurface ? pickSurface(world, ray, ignores) : std::nullopt;
    if (!hit) {
        return std::nullopt;
    }

    // It rests on the surface with whichever vertex reaches furthest towards it.
    const glm::vec3 origin = gizmo.origin() + (active_->duplicates ? glm::vec3(0) : active_->motion.offset);
    std::optional<float> lift;
    forEachVertex(world, active_->moving, [&](const glm::vec3& vertex) {
        const float below = glm::dot(origin - vertex, hit->normal);
        lift = std::max(lift.value_or(below), below);
    });
    return ray.origin + ray.direction * hit->distance + hit->normal * lift.value_or(0);
}

void TransformTool::release(const ToolContext& context) {
    EntitySource& source = context.source;
    const std::array labels{QString(), QObject::tr("Move %1"), QObject::tr("Rotate %1"),
                            QObject::tr("Scale %1")};
    const Active ended = *std::exchange(active_, std::nullopt);
    const Edits edits = ended.movers.editsFor(ended.motion);
    if (ended.duplicates) {
        copiesWith(source, edits).submit();
        return;
    }

    source.submit({labels.at(static_cast<std::size_t>(ended.drag.gizmo().tool()))
                       .arg(subjectText(source.world(), source.selection())),
                   edits});
}

void TransformTool::cancel(EntitySource& source) {
    active_.reset();
    source.preview({});
}

void TransformTool::draw(Sketch& sketch, const ToolContext& context) {
    const auto& [source, settings, projector, pointer] = context;
    if (!active_) {
        if (const std::optional<Gizmo> gizmo =
                gizmoOf(source, movableOf(source), mode_, settings, projector, pointer)) {
            gizmo->draw(sketch, grabbed(gizmo, pointer));
        }
        return;
    }

    const Gizmo& start = active_->drag.gizmo();
    const glm::vec3 origin = start.origin() + active_->motion.offset;
    sketch.line(projector, std::array{start.origin(), origin}, theme::kText);
    Gizmo(start.tool(), origin, start.axes(), projector).draw(sketch, active_->drag.handle());

    if (!pointer.isInView()) {
        return;
    }

    const glm::vec2 place = glm::clamp(pointer.pixel + glm::vec2(0, 36), glm::vec2(110, 16),
                                       glm::max(projector.size() - glm::vec2(110, 16), glm::vec2(110)));
    sketch.text(place, readoutOf(active_->drag, active_->motion), theme::kText, theme::plate(220));
}

std::optional<int> TransformTool::partUnder(const ToolContext& context) {
    const auto& [source, settings, projector, pointer] = context;
    const std::optional<Handle> handle =
        grabbed(gizmoOf(source, movableOf(source), mode_, settings, projector, pointer), pointer);
    return handle ? static_cast<int>(handle->kind) * 3 + handle->axis : -1;
}

} // namespace

void addTransformTools(EditorFeature& feature) {
    const auto add = [&](const char* name, const QString& title, Qt::Key key, GizmoMode mode) {
        // Scaling along any other axes would shear.
        feature.tools.push_back({name, title, key, [mode] { return std::make_unique<TransformTool>(mode); },
                                 mode == GizmoMode::Scale});
    };

    add("tool-select", QObject::tr("&Select"), Qt::Key_Q, GizmoMode::Select);
    add("tool-move", QObject::tr("&Move"), Qt::Key_W, GizmoMode::Move);
    add("tool-rotate", QObject::tr("&Rotate"), Qt::Key_E, GizmoMode::Rotate);
    add("tool-scale", QObject::tr("S&cale"), Qt::Key_R, GizmoMode::Scale);
}

} // namespace diorama
