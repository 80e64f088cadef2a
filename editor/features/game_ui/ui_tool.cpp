#include "editor/features/game_ui/game_ui_feature.h"
#include "editor/widgets/theme.h"
#include "engine/game_ui/game_ui.h"

#include <ranges>

namespace diorama {

namespace {

constexpr float kGripReach = 8;

/// With Ctrl, in the pixels of the project's window.
constexpr float kSnapPixels = 8;

std::span<const UiElement> elementsOf(const World& world, const Projector& projector) {
    auto* ui = world.system<GameUi>();
    return ui != nullptr ? ui->layout().layOut(projector.size()) : std::span<const UiElement>();
}

std::optional<UiElement> elementOf(const World& world, const Projector& projector, Entity entity) {
    const std::span<const UiElement> elements = elementsOf(world, projector);
    const auto found = std::ranges::find(elements, entity, &UiElement::entity);
    return found != elements.end() ? std::optional(*found) : std::nullopt;
}

void outline(Sketch& sketch, const glm::vec2& min, const glm::vec2& max, const QColor& color) {
    sketch.line(Sketch::rectangle(min, max), color, 1.5f, true);
}

/// The corners and the middles of the edges, each as the side that it lies on.
constexpr std::array<glm::vec2, 8> kGrips{
    {{-1, -1}, {1, -1}, {-1, 1}, {1, 1}, {0, -1}, {0, 1}, {-1, 0}, {1, 0}}};

glm::vec2 gripAt(const UiElement& element, const glm::vec2& side) {
    return element.centre() + side * (element.max - element.min) / 2.0f;
}

class UiTool final : public Tool {
public:
    Grab press(const ToolContext& context) override;
    void drag(const ToolContext& context) override;
    void release(const ToolContext& context) override;
    void cancel(EntitySource& source) override { source.preview({}); }
    void draw(Sketch& sketch, const ToolContext& context) override;

private:
    static std::optional<UiElement> currentElement(const ToolContext& context);
    static std::optional<UiElement> elementUnderPointer(const ToolContext& context);
    static std::optional<glm::vec2> gripUnderPointer(const ToolContext& context);

    Entity entity_;
    UiRect start_;
    bool isStacked_ = false;
    glm::vec2 pressedAt_{0};

    /// Zero while it is moved as a whole.
    glm::vec2 side_{0};
    Edits edits_;
};

std::optional<UiElement> UiTool::currentElement(const ToolContext& context) {
    const World& world = context.source.world();
    const Entity current = world.find(context.source.current());
    return context.source.marks().locked.covers(world, current)
               ? std::nullopt
               : elementOf(world, context.projector, current);
}

std::optional<UiElement> UiTool::elementUnderPointer(const ToolContext& context) {
    const World& world = context.source.world();
    for (const UiElement& element : elementsOf(world, context.projector) | std::views::reverse) {
        if (element.covers(context.pointer.pixel) &&
            !context.source.marks().locked.covers(world, element.entity)) {
            return element;
        }
    }
    return std::nullopt;
}

std::optional<glm::vec2> UiTool::gripUnderPointer(const ToolContext& context) {
    const std::optional<UiElement> element = currentElement(context);
    if (!element || context.source.world().get<UiRect>(element->entity)->anchor == Anchor::Fill) {
        return std::nullopt;
    }

    const auto* grip = std::ranges::find_if(kGrips, [&](const glm::vec2& side) {
        return glm::distance(gripAt(*element, side), context.pointer.pixel) <= kGripReach;
    });
    return grip != kGrips.end() ? std::optional(*grip) : std::nullopt;
}

Tool::Grab UiTool::press(const ToolContext& context) {
    const std::optional<glm::vec2> grip = gripUnderPointer(context);
    const std::optional<UiElement> element = grip ? currentElement(context) : elementUnderPointer(context);
    if (!element) {
        return Grab::No;
    }

    entity_ = element->entity;
    start_ = *context.source.world().get<UiRect>(entity_);
    isStacked_ = element->isStacked;
    pressedAt_ = context.pointer.pixel;
    side_ = grip.value_or(glm::vec2(0));
    edits_.clear();
    context.source.select({context.source.world().id(entity_)});
    return Grab::Yes;
}

void UiTool::drag(const ToolContext& context) {
    constexpr float kClickSlack = 3;
    if (edits_.empty() && glm::distance(context.pointer.pixel, pressedAt_) < kClickSlack) {
        return;
    }

    const World& world = context.source.world();
    const float step = context.pointer.snapsToSteps ? kSnapPixels : 1;
    const auto snapped = [&](const glm::vec2& pixels) { return glm::round(pixels / step) * step + 0.0f; };
    const glm::vec2 moved = (context.pointer.pixel - pressedAt_) /
                            world.system<GameUi>()->layout().scaleFor(context.projector.size());

    UiRect rect = start_;
    if (side_ == glm::vec2(0)) {
        rect.offset = snapped(start_.offset + moved);
    } else {
        // The opposite edge stays where it is, unless a row or a column places it.
        rect.size =
            glm::mix(start_.size, glm::max(snapped(start_.size + moved * side_), 0.0f), glm::abs(side_));
        rect.offset += isStacked_
                           ? glm::vec2(0)
                           : (rect.size - start_.size) * (partAt(start_.anchor) + (side_ - 1.0f) / 2.0f);
    }

    edits_.clear();
    for (const auto& [field, member] : {std::pair("offset", &UiRect::offset), {"size", &UiRect::size}}) {
        if (rect.*member != start_.*member) {
            edits_.emplace_back(SetValue{world.id(entity_), fieldPath("rect", field),
                                         Value::list({(rect.*member).x, (rect.*member).y})});
        }
    }
    context.source.preview(edits_);
}

void UiTool::release(const ToolContext& context) {
    if (!edits_.empty()) {
        const QString name = toQt(context.source.world().label(entity_));
        context.source.submit(
            {(side_ == glm::vec2(0) ? QObject::tr("Move %1") : QObject::tr("Resize %1")).arg(name),
             std::exchange(edits_, {})});
    }
}

void UiTool::draw(Sketch& sketch, const ToolContext& context) {
    sketch.showGameUi();
    if (const std::optional<UiElement> hovered = elementUnderPointer(context)) {
        outline(sketch, hovered->min, hovered->max, theme::kDimText);
    }

    const std::optional<UiElement> element = currentElement(context);
    if (!element || context.source.world().get<UiRect>(element->entity)->anchor == Anchor::Fill) {
        return;
    }
    for (const glm::vec2& side : kGrips) {
        drawDot(sketch, gripAt(*element, side), 4,
                gripUnderPointer(context) == side ? theme::kWarning : theme::kText);
    }
}

void drawSelectedElement(Sketch& sketch, const Projector& projector, const World& world, Entity entity) {
    if (const auto element =
            world.get<UiRect>(entity) != nullptr ? elementOf(world, projector, entity) : std::nullopt) {
        sketch.showGameUi();
        outline(sketch, element->min, element->max, theme::kWarning);
    }
}

} // namespace

void addUiTool(EditorFeature& feature) {
    feature.markers.push_back({.drawSelected = drawSelectedElement});
    feature.tools.push_back(
        {.name = "tool-screen",
         .title = QObject::tr("Arrange the Screen"),
         .shortcut = Qt::Key_O,
         .make = [] { return std::make_unique<UiTool>(); },
         .hint =
             QObject::tr("Drag a panel, a text, an image or a button, or one of its handles. Ctrl snaps."),
         .hidesHandles = true});
}

} // namespace diorama
