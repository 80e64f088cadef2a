#include "editor/tools/place/stamp_tool.h"

#include "editor/commands/asset_drop.h"
#include "editor/commands/keep_placement.h"
#include "editor/commands/unique_names.h"
#include "editor/extension/form.h"
#include "editor/extension/placer.h"
#include "editor/widgets/theme.h"

namespace diorama {
namespace {

constexpr int kMostInAStroke = 1000;

/// Places the asset that is chosen again and again: one for a click, and a row or an area for a drag.
class StampTool final : public Tool {
public:
    Grab press(const ToolContext& context) override;
    void drag(const ToolContext& context) override;
    void release(const ToolContext& context) override;
    void cancel(EntitySource& /*source*/) override { show({}); }
    void hover(const ToolContext& context) override;
    bool turnWheel(const ToolContext& context, float notches) override;
    const World* ghosts() override { return placer_ ? &placer_->ghosts() : nullptr; }
    void draw(Sketch& sketch, const ToolContext& context) override;

private:
    void followAsset(const ToolContext& context);
    std::vector<Transform> placesTowards(const glm::vec3& point, const Value& options);
    void show(std::vector<Transform> places);

    std::string asset_;
    std::optional<Placer> placer_;
    std::vector<Transform> places_;

    Transform start_;
    glm::vec3 normal_{0, 1, 0};
    glm::vec2 pressedAt_{0};
};

void StampTool::followAsset(const ToolContext& context) {
    if (std::exchange(asset_, context.settings.asset) != context.settings.asset) {
        if (std::optional<SceneEntity> entity = entityShowing(context.source.world(), asset_)) {
            placer_.emplace(context.source, std::move(*entity));
        }
    }
}

void StampTool::hover(const ToolContext& context) {
    followAsset(context);
    const Value align = context.settings.options["align"];
    const Placer::Alignment usual =
        align.text() == "walls" ? Placer::Alignment::Walls : Placer::Alignment::None;
    const Placer::Alignment alignment =
        context.pointer.snapsToSurface || align.text() == "surface" ? Placer::Alignment::Surface : usual;

    const std::optional<Transform> place =
        placer_ && context.pointer.isInView() ? placer_->aim(context, alignment) : std::nullopt;
    show(place ? std::vector{*place} : std::vector<Transform>());
}

bool StampTool::turnWheel(const ToolContext& context, float notches) {
    const bool turns = placer_ && !context.pointer.holdsCtrl;
    if (turns) {
        placer_->turn(notches, context.settings);
        hover(context);
    }
    return turns;
}

Tool::Grab StampTool::press(const ToolContext& context) {
    hover(context);
    if (!placer_) {
        Q_EMIT context.source.notice(QObject::tr("Click a model or a prefab in the Assets panel first."));
    }
    if (places_.empty()) {
        return Grab::No;
    }

    start_ = places_.front();
    normal_ = context.surface()->normal;
    pressedAt_ = context.pointer.pixel;
    return Grab::Yes;
}

void StampTool::drag(const ToolContext& context) {
    constexpr float kClickSlack = 6;

    // A modelled floor leans every way, but a row on it is meant to be level.
    const glm::vec3 normal =
        normal_.y > 0.9f && start_.rotation.x == 0 && start_.rotation.z == 0 ? glm::vec3(0, 1, 0) : normal_;
    const std::optional<glm::vec3> point =
        context.projector.onPlane(context.pointer.pixel, start_.position, normal);
    if (point && glm::distance(context.pointer.pixel, pressedAt_) > kClickSlack) {
        show(placesTowards(*point, context.settings.options));
    }
}

std::vector<Transform> StampTool::placesTowards(const glm::vec3& point, const Value& options) {
    const bool fillsArea = options["drag"].text() == "area";
    const glm::vec3 steps = glm::max(glm::round(placer_->bounds().size() * 1000.0f) / 1000.0f +
                                         static_cast<float>(options["gap"].number()),
                                     0.05f);
    const auto dragWithin = [&](const Transform& place) {
        return (point - place.position) * glm::mat3(place.matrix());
    };

    // Of its own axes, the two that it was dragged furthest along.
    Transform first = start_;
    std::array axes{0, 1, 2};
    std::ranges::stable_sort(axes, std::greater(),
                             [&](int axis) { return std::abs(dragWithin(first)[axis]); });

    // A wall that is dragged across itself turns, so that the row is a longer wall.
    const bool isFlat = axes[2] == 1;
    if (!fillsArea && isFlat && steps[axes[0]] * 2 < steps[axes[1]] && first.rotation.x == 0 &&
        first.rotation.z == 0) {
        first.rotation.y = std::remainder(first.rotation.y + 90, 360.0f);
        std::swap(axes[0], axes[1]);
    }

    const glm::vec3 reach =
        glm::clamp(glm::round(dragWithin(first) / steps), -float{kMostInAStroke}, float{kMostInAStroke});
    const glm::mat3 turn = first.matrix();
    const auto stepAlong = [&](int axis) { return turn[axis] * steps[axis] * glm::sign(reach[axis]); };
    const int along = static_cast<int>(std::abs(reach[axes[0]])) + 1;
    const int rows = fillsArea ? static_cast<int>(std::abs(reach[axes[1]])) + 1 : 1;

    std::vector<Transform> places;
    for (int index = 0; index < std::min(along * rows, kMostInAStroke); ++index) {
        const std::div_t cell = std::div(index, along);
        places.emplace_back(first).position += stepAlong(axes[0]) * static_cast<float>(cell.rem) +
                                               stepAlong(axes[1]) * static_cast<float>(cell.quot);
    }
    return places;
}

void StampTool::release(const ToolContext& context) {
    EntitySource& source = context.source;
    SceneEntity pattern = placer_->entity();
    if (context.settings.options["solid"].flag() && prefabOf(pattern).empty()) {
        pattern.policies.add("collider");
        pattern.set(fieldPath("collider", "shape"), "mesh");
    }

    Change change{.label = QObject::tr("Stamp %1").arg(toQt(pattern.name)), .selection = Ids()};
    UniqueNames names(source.world());
    for (const Transform& place : places_) {
        SceneEntity entity = pattern;
        entity.id = source.newId();
        entity.name = names.claim({}, pattern.name);
        writeTransform(entity, place);
        change.selection->push_back(entity.id);
        change.edits.emplace_back(InsertEntity{{{std::move(entity)}}});
    }

    show({});
    source.submit(std::move(change));
}

void StampTool::show(std::vector<Transform> places) {
    places_ = std::move(places);
    if (placer_) {
        placer_->show(places_);
    }
}

void StampTool::draw(Sketch& sketch, const ToolContext& context) {
    if (!places_.empty() && context.pointer.isInView()) {
        const std::string words = places_.size() > 1
                                      ? fmt::format("× {}", places_.size())
                                      : fmt::format("{:g}°", places_.front().rotation.y + 0.0f);
        sketch.text(context.pointer.pixel + glm::vec2(0, 34), words, theme::kText, theme::plate(220));
    }
}

} // namespace

void addStampTool(EditorFeature& feature) {
    feature.tools.push_back(
        {.name = "tool-stamp",
         .title = QObject::tr("S&tamp"),
         .shortcut = Qt::Key_S,
         .make = [] { return std::make_unique<StampTool>(); },
         .hint = QObject::tr("Choose a model or a prefab in Assets, then click or drag. The wheel turns it."),
         .options = {
             parameter("drag", 0, {.help = "What a drag fills, edge to edge.", .choices = {"row", "area"}}),
             parameter("gap", 0.0f, {.help = "The distance between neighbouring copies.", .unit = "m"}),
             parameter("align", 0,
                       {.help = "It faces away from walls, stands on any surface as it does with Shift, or "
                                "never turns by itself.",
                        .choices = {"walls", "surface", "none"}}),
             parameter("solid", true, {.help = "A model gets a collider of its own shape."})}});
}

} // namespace diorama
