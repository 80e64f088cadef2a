#include "editor/viewport/handle_tool.h"

#include "editor/extension/placer.h"
#include "editor/widgets/theme.h"

namespace diorama {
namespace {

constexpr float kHandleRadius = 5;
constexpr float kHandleReach = 9;

/// How far along its line the pointer is. Nothing if the line points at the eye.
std::optional<float> metresAlong(const PointHandle& handle, const ToolContext& context) {
    const glm::vec3 toEye = context.projector.towardsEyeFrom(handle.position);
    const glm::vec3 across = toEye - handle.direction * glm::dot(toEye, handle.direction);
    const auto point =
        glm::length(across) > 0.02f
            ? context.projector.onPlane(context.pointer.pixel, handle.position, glm::normalize(across))
            : std::nullopt;
    return point ? std::optional(glm::dot(*point - handle.position, handle.direction)) : std::nullopt;
}

/// In pixels.
constexpr float kSidestep = 24;

/// The last is `direction`.
glm::mat3 axesAround(const glm::vec3& direction) {
    const glm::vec3 side = glm::normalize(
        glm::cross(direction, std::abs(direction.y) < 0.9f ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, 1)));
    return {side, glm::cross(side, direction), direction};
}

} // namespace

std::vector<PointHandle> HandleTool::handlesOf(const ToolContext& context) const {
    const EntitySource& source = context.source;
    const World& world = source.world();
    const Entity entity = world.find(source.current());

    std::vector<PointHandle> handles;
    if (source.selection().size() == 1 && !source.isPast() && !tools_.tool()->isUnderway() &&
        !tools_.type().hidesHandles && source.marks().allowEditing(world, entity)) {
        for (const HandleType& addHandles : types_) {
            addHandles(world, entity, handles);
        }
    }
    const auto isCovered = [&](const glm::vec3& position) {
        const std::optional<glm::vec2> pixel = context.projector.pixelOf(position);
        return !pixel || tools_.tool()
                                 ->partUnder({context.source, context.settings, context.projector, {*pixel}})
                                 .value_or(-1) >= 0;
    };

    // One that slides along a line works as well from a little to the side of the gizmo.
    for (PointHandle& handle : handles) {
        const glm::vec3 centre = handle.position;
        const glm::mat3 across =
            axesAround(handle.direction) * (context.projector.pixelLengthAt(centre) * kSidestep);
        for (const glm::vec3& side : {-across[0], across[0], -across[1], across[1]}) {
            if (handle.moveBy && isCovered(handle.position)) {
                handle.position = centre + side;
            }
        }
    }
    std::erase_if(handles, [&](const PointHandle& handle) {
        return held_ ? !context.projector.pixelOf(handle.position) : isCovered(handle.position);
    });
    return handles;
}

std::optional<int> HandleTool::partUnder(const ToolContext& context) {
    const std::vector<PointHandle> handles = handlesOf(context);
    const auto found = std::ranges::find_if(handles, [&](const PointHandle& handle) {
        const std::optional<glm::vec2> pixel = context.projector.pixelOf(handle.position);
        return pixel && glm::distance(*pixel, context.pointer.pixel) <= kHandleReach;
    });
    return found != handles.end() ? static_cast<int>(found - handles.begin()) : -1;
}

Tool::Grab HandleTool::press(const ToolContext& context) {
    const int part = partUnder(context).value_or(-1);
    if (part < 0) {
        return Grab::No;
    }

    held_ = handlesOf(context).at(part);
    grabbedAt_ = metresAlong(*held_, context).value_or(0);
    return Grab::IfDragged;
}

Edits HandleTool::editsFor(const ToolContext& context) const {
    const bool snaps = held_->prefersSnapping ? !context.pointer.holdsCtrl : context.pointer.snapsToSteps;
    const float step = context.settings.steps.distance;

    if (held_->moveTo) {
        const auto point =
            context.projector.onPlane(context.pointer.pixel, held_->position, held_->direction);
        return point ? held_->moveTo(snaps ? snappedOnSurface({{}, *point, held_->direction}, step) : *point)
                     : Edits();
    }

    const std::optional<float> along = metresAlong(*held_, context);
    const float metres = along.value_or(0) - grabbedAt_;
    return along ? held_->moveBy(snaps ? std::round(metres / step) * step : metres) : Edits();
}

void HandleTool::drag(const ToolContext& context) {
    if (Edits edits = editsFor(context); !edits.empty() && edits != edits_) {
        edits_ = std::move(edits);
        context.source.preview(edits_);
    }
}

void HandleTool::release(const ToolContext& context) {
    context.source.submit({std::exchange(held_, std::nullopt)->label, std::exchange(edits_, {})});
}

void HandleTool::cancel(EntitySource& source) {
    held_.reset();
    edits_.clear();
    source.preview({});
}

void HandleTool::draw(Sketch& sketch, const ToolContext& context) {
    for (const PointHandle& handle : handlesOf(context)) {
        if (const std::optional<glm::vec2> pixel = context.projector.pixelOf(handle.position)) {
            const bool isLit = glm::distance(*pixel, context.pointer.pixel) <= kHandleReach;
            const float radius = handle.isMinor && !isLit ? kHandleRadius / 2 : kHandleRadius;
            drawDot(sketch, *pixel, radius, isLit ? theme::kAccent : theme::kText);
        }
    }
}

} // namespace diorama
