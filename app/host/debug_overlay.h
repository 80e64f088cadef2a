#pragma once

#include "app/screen/screen.h"

#include <deque>
#include <set>

namespace diorama {

/// What F1 shows over a game: the hierarchy with its flags, and how long each stage takes.
class DebugOverlay final : public ScreenOverlay {
public:
    explicit DebugOverlay(World& world) : world_(world) {}

    bool isShown() const override { return shown_; }
    bool take(const InputEvent& event) override;
    void feed() override;
    void paint() override;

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
