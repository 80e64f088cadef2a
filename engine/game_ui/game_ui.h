#pragma once

#include "engine/game_ui/ui_layout.h"
#include "engine/ui/input.h"

namespace diorama {

/// Lets the mouse, the keyboard and a gamepad work the live buttons.
class GameUi final : public System {
public:
    explicit GameUi(World& world);

    void step();

    const World& world() const { return world_; }
    UiLayoutTree& layout() { return layout_; }
    bool isEmpty() const { return layout_.isEmpty(); }

    /// The button that Enter would click, or none.
    Entity focused() const { return focused_; }
    void focus(Entity button) { focused_ = button; }

    Entity hovered() const { return hovered_; }

    /// The left button has gone down on it, and is still held.
    Entity pressed() const { return pressed_; }

private:
    /// The topmost button or visible panel there, or null.
    const UiElement* blockerAt(const glm::vec2& point) const;
    Entity buttonAt(const glm::vec2& point) const;
    bool canFocus(const UiElement& element) const;

    Entity followMouse();
    void keepFocus();
    void moveFocus();
    glm::vec2 requestedDirection();
    void click(Entity button);

    World& world_;
    Input& input_;
    const EventType& clickEvent_;
    UiLayoutTree layout_;
    std::span<const UiElement> elements_;

    bool wasMouseLocked_ = false;
    Entity focused_;
    Entity hovered_;
    Entity pressed_;
    bool wasStickTilted_ = false;
};

} // namespace diorama
