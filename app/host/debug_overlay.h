#pragma once

#include "app/host/context.h"
#include "engine/world/world.h"

#include <deque>
#include <set>

namespace diorama {

/// What F1 shows over a game: the hierarchy with its flags, and how long each stage takes.
class DebugOverlay {
public:
    explicit DebugOverlay(World& world) : world_(world) {}

    bool isShown() const { return shown_; }

    /// Returns whether it has used the event up, so that the game should not get it.
    bool take(const InputEvent& event);

    /// Before the ImGuiLayer begins, and after.
    void feed();
    void paint();

private:
    struct Row {
        Entity entity;
        int depth;
    };

    void paintHierarchy();
    void paintRow(const Row& row);
    void paintComponents();
    void paintStages();

    World& world_;
    bool shown_ = false;

    /// ImGui sees one change of a button in a frame, so the others wait.
    std::deque<InputEvent> waiting_;
    glm::vec2 mouse_{-1};
    /// Where it was last drawn: left, top, right, bottom.
    glm::vec4 area_{0};

    std::set<Entity> expanded_;
    Entity selected_;
    std::vector<Row> rows_;
    std::vector<double> milliseconds_;
};

} // namespace diorama
