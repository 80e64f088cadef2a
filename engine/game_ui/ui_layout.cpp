#include "engine/game_ui/ui_layout.h"

#include "engine/ui/game_window.h"

namespace diorama {

glm::vec2 partAt(Anchor anchor) {
    const auto index = static_cast<int>(anchor == Anchor::Fill ? Anchor::Center : anchor);
    return glm::vec2(glm::ivec2(index % 3, index / 3)) / 2.0f;
}

float partFor(UiAlign align, float byAnchor) {
    return align == UiAlign::ByAnchor ? byAnchor : static_cast<float>(static_cast<int>(align) - 1) / 2;
}

UiLayoutTree::UiLayoutTree(World& world)
    : world_(world), designed_(windowSettingsOf(world).size), relay_(world, world.schema().idOf<UiRect>(),
                                                                     {.live =
                                                                          [this](Entity /*entity*/) {
                                                                              ++liveCount_;
                                                                              isOutdated_ = true;
                                                                          },
                                                                      .notLive =
                                                                          [this](Entity /*entity*/) {
                                                                              --liveCount_;
                                                                              isOutdated_ = true;
                                                                          }}) {
    world.observeTree(*this);
}

void UiLayoutTree::collect() {
    elements_.clear();
    for (Entity entity = world_.firstChild({}); entity && elements_.size() < liveCount_;
         entity = world_.next(entity)) {
        if (liveUi<UiRect>(world_, entity) == nullptr) {
            continue;
        }

        int parent = static_cast<int>(elements_.size()) - 1;
        while (parent >= 0 && !world_.isWithin(entity, elements_[parent].entity)) {
            parent = elements_[parent].parent;
        }
        elements_.push_back({entity, parent});
    }
}

std::span<const UiElement> UiLayoutTree::layOut(const glm::vec2& screen) {
    if (std::exchange(isOutdated_, false)) {
        collect();
    }

    stacks_.assign(elements_.size(), {});
    for (const UiElement& element : elements_) {
        const UiRect& rect = *world_.get<UiRect>(element.entity);
        if (const UiPanel* panel = stackingPanelOf(element.parent)) {
            stacks_[element.parent].length +=
                (rect.size[panel->layout == UiLayout::Row ? 0 : 1] + panel->gap) * scaleFor(screen);
        }
    }

    for (UiElement& element : elements_) {
        place(element, screen);
    }
    return elements_;
}

const UiPanel* UiLayoutTree::stackingPanelOf(int element) const {
    // A panel that is disabled is not drawn, but still holds its children in place.
    const UiPanel* panel = element >= 0 ? world_.get<UiPanel>(elements_[element].entity) : nullptr;
    return panel != nullptr && panel->layout != UiLayout::None ? panel : nullptr;
}

void UiLayoutTree::place(UiElement& element, const glm::vec2& screen) {
    const float scale = scaleFor(screen);
    glm::vec2 corner(0);
    glm::vec2 room = screen;
    if (element.parent >= 0) {
        const UiElement& parent = elements_[element.parent];
        const auto* panel = world_.get<UiPanel>(parent.entity);
        const float padding = panel != nullptr ? panel->padding * scale : 0;
        corner = parent.min + padding;
        room = parent.max - padding - corner;
    }

    const UiRect& rect = *world_.get<UiRect>(element.entity);
    glm::vec2 size = rect.anchor == Anchor::Fill ? room : rect.size * scale;
    element.min = corner + (room - size) * partAt(rect.anchor) + rect.offset * scale;

    const UiPanel* panel = stackingPanelOf(element.parent);
    element.isStacked = panel != nullptr;
    if (panel != nullptr) {
        const int axis = panel->layout == UiLayout::Row ? 0 : 1;
        const float part =
            partFor(panel->align, partAt(world_.get<UiRect>(elements_[element.parent].entity)->anchor)[axis]);
        Stack& stack = stacks_[element.parent];

        size[axis] = rect.size[axis] * scale;
        element.min[axis] = corner[axis] + (room[axis] - stack.length + panel->gap * scale) * part +
                            stack.filled + rect.offset[axis] * scale;
        stack.filled += size[axis] + panel->gap * scale;
    }
    element.max = element.min + size;
}

} // namespace diorama
