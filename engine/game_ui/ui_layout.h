#pragma once

#include "engine/game_ui/components.h"
#include "engine/world/relay.h"

namespace diorama {

/// A live entity with a rectangle, and where that is on the screen.
struct UiElement {
    Entity entity;

    /// An index among the elements, or -1 for the screen.
    int parent = -1;
    glm::vec2 min{0};
    glm::vec2 max{0};

    /// A row or a column has put it there.
    bool isStacked = false;

    glm::vec2 centre() const { return (min + max) / 2.0f; }
    bool covers(const glm::vec2& point) const {
        return point.x >= min.x && point.y >= min.y && point.x < max.x && point.y < max.y;
    }
};

/// Where an anchor lies within a rectangle, from 0 to 1.
glm::vec2 partAt(Anchor anchor);

/// Places the live elements on a screen.
class UiLayoutTree final : private TreeObserver {
public:
    explicit UiLayoutTree(World& world);

    bool isEmpty() const { return liveCount_ == 0; }

    /// In the order in which they are drawn. They last until the next call.
    std::span<const UiElement> layOut(const glm::vec2& screen);

    /// The screen's pixels to one of the project's window.
    float scaleFor(const glm::vec2& screen) const {
        return std::min(screen.x / designed_.x, screen.y / designed_.y);
    }

private:
    /// The children of one row or column.
    struct Stack {
        float length = 0;
        float filled = 0;
    };

    void onReparented(Entity /*entity*/) override { isOutdated_ = true; }
    void collect();
    const UiPanel* stackingPanelOf(int element) const;
    void place(UiElement& element, const glm::vec2& screen);

    World& world_;
    glm::vec2 designed_;
    std::size_t liveCount_ = 0;
    bool isOutdated_ = false;
    std::vector<UiElement> elements_;
    std::vector<Stack> stacks_;
    Relay relay_;
};

/// Null unless it is live.
template <class T>
const T* liveUi(const World& world, Entity entity) {
    const ComponentId component = world.schema().idOf<T>();
    const auto* data = static_cast<const T*>(world.data(entity, component));
    return data != nullptr && world.live(entity, component) ? data : nullptr;
}

/// From 0 at the start to 1 at the end. `byAnchor` is that of the element's own anchor.
float partFor(UiAlign align, float byAnchor);

} // namespace diorama
