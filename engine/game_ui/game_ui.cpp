#include "engine/game_ui/game_ui.h"

#include <ranges>

namespace diorama {

GameUi::GameUi(World& world)
    : world_(world), input_(*world.system<Input>()), clickEvent_(*world.schema().events.find("onClick")),
      layout_(world) {}

void GameUi::step() {
    const bool wasMouseLocked = std::exchange(wasMouseLocked_, input_.wantsMouseLocked());
    if (isEmpty()) {
        focused_ = hovered_ = pressed_ = {};
        return;
    }

    elements_ = layout_.layOut(input_.screenSize());

    // A mouse that was locked lies in the middle of the screen, where the player has not pointed.
    if (wasMouseLocked) {
        hovered_ = buttonAt(input_.mouse());
    }
    const Entity clicked = followMouse();

    // The key that has opened a menu must not click within it too.
    const Entity before = focused_;
    keepFocus();
    const bool confirms =
        focused_ == before &&
        (input_.wasKeyPressed("enter") || input_.wasKeyPressed("space") || input_.wasKeyPressed("pad_a"));
    moveFocus();

    if (clicked || confirms) {
        click(clicked ? clicked : before);
    }
}

const UiElement* GameUi::blockerAt(const glm::vec2& point) const {
    for (const UiElement& element : elements_ | std::views::reverse) {
        const auto* panel = element.covers(point) ? liveUi<UiPanel>(world_, element.entity) : nullptr;
        if ((panel != nullptr && panel->color.rgba.a > 0) ||
            (element.covers(point) && liveUi<UiButton>(world_, element.entity) != nullptr)) {
            return &element;
        }
    }
    return nullptr;
}

Entity GameUi::buttonAt(const glm::vec2& point) const {
    // A panel on a button, such as a badge, is part of it.
    const UiElement* element = blockerAt(point);
    while (element != nullptr && liveUi<UiButton>(world_, element->entity) == nullptr) {
        element = element->parent >= 0 ? &elements_[element->parent] : nullptr;
    }
    return element != nullptr ? element->entity : Entity();
}

bool GameUi::canFocus(const UiElement& element) const {
    const auto* button = liveUi<UiButton>(world_, element.entity);
    return button != nullptr && button->focusable && buttonAt(element.centre()) == element.entity;
}

Entity GameUi::followMouse() {
    const bool hasMouse = input_.hasMouse() && !input_.wantsMouseLocked();
    if (hasMouse && blockerAt(input_.mouse()) != nullptr) {
        input_.claimMouse();
    }

    const Entity before = std::exchange(hovered_, hasMouse ? buttonAt(input_.mouse()) : Entity());
    if (hovered_ && (hovered_ != before || input_.mouseMovement() != glm::vec2(0)) &&
        world_.get<UiButton>(hovered_)->focusable) {
        focused_ = hovered_;
    }

    if (hasMouse && input_.wasKeyPressed("mouse_left")) {
        pressed_ = buttonAt(input_.clickPlace());
    }
    if (input_.isHeld("mouse_left")) {
        return {};
    }
    return std::exchange(pressed_, {}) == hovered_ ? hovered_ : Entity();
}

void GameUi::keepFocus() {
    const auto own = std::ranges::find(elements_, focused_, &UiElement::entity);
    if (own == elements_.end() || !canFocus(*own)) {
        const auto first =
            std::ranges::find_if(elements_, [&](const UiElement& element) { return canFocus(element); });
        focused_ = first != elements_.end() ? first->entity : Entity();
    }
}

glm::vec2 GameUi::requestedDirection() {
    const auto axis = [&](const char* key, const char* button) {
        return static_cast<float>(input_.wasKeyPressed(key) || input_.wasKeyPressed(button));
    };
    const glm::vec2 stick(input_.axis("pad_left_x"), -input_.axis("pad_left_y"));
    const bool isTilted = glm::length(stick) > (wasStickTilted_ ? 0.3f : 0.6f);
    if (!std::exchange(wasStickTilted_, isTilted) && isTilted) {
        return std::abs(stick.x) > std::abs(stick.y) ? glm::vec2(glm::sign(stick.x), 0)
                                                     : glm::vec2(0, glm::sign(stick.y));
    }
    return {axis("right", "pad_right") - axis("left", "pad_left"),
            axis("down", "pad_down") - axis("up", "pad_up")};
}

void GameUi::moveFocus() {
    const glm::vec2 way = requestedDirection();
    const bool tabs = input_.wasKeyPressed("tab");
    const auto own = std::ranges::find(elements_, focused_, &UiElement::entity);
    if (own == elements_.end() || (way == glm::vec2(0) && !tabs)) {
        return;
    }

    // The nearest that way. With none there, it wraps round to the furthest behind.
    std::pair<bool, float> least(true, std::numeric_limits<float>::infinity());
    for (auto other = elements_.begin(); other != elements_.end(); ++other) {
        const glm::vec2 apart = other->centre() - own->centre();
        const float ahead = tabs ? static_cast<float>(other - own) * (input_.isHeld("shift") ? -1.0f : 1.0f)
                                 : glm::dot(apart, way);
        const glm::vec2 gap = glm::max(glm::max(other->min - own->max, own->min - other->max), 0.0f);
        const glm::vec2 across = tabs ? glm::vec2(0) : glm::abs(glm::vec2(way.y, way.x));
        const float aside = glm::dot(2.0f * gap + 0.1f * glm::abs(apart), across);
        if (const std::pair rank(ahead < 0, ahead + aside);
            std::abs(ahead) >= 1 && rank < least && canFocus(*other)) {
            least = rank;
            focused_ = other->entity;
        }
    }
}

void GameUi::click(Entity button) {
    for (Entity entity = button; world_.valid(entity);) {
        const Entity above = world_.parent(entity);
        world_.emit(entity, clickEvent_, std::array<Datum, 1>{button});
        entity = above;
    }
}

} // namespace diorama
