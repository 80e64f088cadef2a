#include "app/host/debug_overlay.h"

#include "engine/world/fields.h"
#include "engine/world/liveness.h"
#include "engine/world/snapshot.h"

#include <imgui.h>

namespace diorama {
namespace {

constexpr float kOverlayWidth = 340;
constexpr float kOverlayMargin = 10;
constexpr float kIndent = 16;

/// Shows a checkbox, and returns whether it was clicked.
bool flagBox(const std::string& label, bool on) {
    return ImGui::Checkbox(label.c_str(), &on);
}

} // namespace

bool DebugOverlay::take(const InputEvent& event) {
    if (event.key == "f1") {
        shown_ ^= event.kind == InputEvent::Kind::KeyDown;
        return true;
    }

    mouse_ = event.kind == InputEvent::Kind::Move ? event.amount : mouse_;
    if (!shown_ || event.kind == InputEvent::Kind::Leave ||
        !(event.key.empty() || event.key == "mouse_left")) {
        return false;
    }

    waiting_.push_back(event);
    const bool isOver =
        mouse_.x >= area_.x && mouse_.y >= area_.y && mouse_.x < area_.z && mouse_.y < area_.w;
    return isOver && (event.kind == InputEvent::Kind::KeyDown || event.kind == InputEvent::Kind::Wheel);
}

void DebugOverlay::feed() {
    ImGuiIO& io = ImGui::GetIO();

    // A click waits for a frame after a move too, since ImGui must first see what is hovered.
    for (bool moved = false; !waiting_.empty(); waiting_.pop_front()) {
        const InputEvent& event = waiting_.front();
        if (event.kind == InputEvent::Kind::Move) {
            io.MousePos = {event.amount.x, event.amount.y};
            moved = true;
        } else if (event.kind == InputEvent::Kind::Wheel) {
            io.MouseWheel += event.amount.y;
        } else if (moved) {
            return;
        } else if (event.key == "mouse_left") {
            io.MouseDown[0] = event.kind == InputEvent::Kind::KeyDown;
            waiting_.pop_front();
            return;
        }
    }
}

void DebugOverlay::paint() {
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    area_ = {screen.x - kOverlayWidth - kOverlayMargin, kOverlayMargin, screen.x - kOverlayMargin,
             screen.y - kOverlayMargin};

    ImGui::SetNextWindowPos({area_.x, area_.y});
    ImGui::SetNextWindowSize({area_.z - area_.x, area_.w - area_.y});
    ImGui::Begin("debug", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove);
    ImGui::Text("Frame %s, %zu entities", std::to_string(world_.frame()).c_str(), world_.size());

    if (ImGui::CollapsingHeader("Hierarchy", ImGuiTreeNodeFlags_DefaultOpen)) {
        paintHierarchy();
        paintComponents();
    }
    if (ImGui::CollapsingHeader("Stages", ImGuiTreeNodeFlags_DefaultOpen)) {
        paintStages();
    }
    ImGui::End();
}

void DebugOverlay::paintHierarchy() {
    rows_.clear();
    for (Entity entity = world_.firstChild({}); entity;) {
        rows_.push_back({entity, world_.depth(entity)});
        entity = expanded_.contains(entity) ? world_.next(entity) : world_.nextSkippingChildren(entity);
    }

    ImGui::BeginChild("rows", {0, (area_.w - area_.y) * 0.33f});
    ImGuiListClipper visible;
    visible.Begin(static_cast<int>(rows_.size()));
    while (visible.Step()) {
        for (int row = visible.DisplayStart; row < visible.DisplayEnd; ++row) {
            paintRow(rows_[row]);
        }
    }
    ImGui::EndChild();
}

void DebugOverlay::paintRow(const Row& row) {
    const Entity entity = row.entity;
    ImGui::PushID(static_cast<int>(entity.index));
    ImGui::SetCursorPosX(ImGui::GetCursorPosX() + kIndent * static_cast<float>(row.depth));

    if (!world_.firstChild(entity)) {
        ImGui::Dummy({ImGui::GetFrameHeight(), ImGui::GetFrameHeight()});
    } else if (ImGui::ArrowButton("open", expanded_.contains(entity) ? ImGuiDir_Down : ImGuiDir_Right) &&
               expanded_.erase(entity) == 0) {
        expanded_.insert(entity);
    }

    ImGui::SameLine();
    if (flagBox("##active", world_.active(entity))) {
        world_.setActive(entity, !world_.active(entity));
    }

    ImGui::SameLine();
    ImGui::PushStyleColor(
        ImGuiCol_Text,
        ImGui::GetColorU32(world_.activeInHierarchy(entity) ? ImGuiCol_Text : ImGuiCol_TextDisabled));
    if (ImGui::Selectable((" " + world_.label(entity)).c_str(), entity == selected_)) {
        selected_ = entity;
    }
    ImGui::PopStyleColor();
    ImGui::PopID();
}

void DebugOverlay::paintComponents() {
    ImGui::Separator();
    if (!world_.valid(selected_)) {
        ImGui::TextDisabled("Click an entity to see its components.");
        return;
    }

    ImGui::TextUnformatted(world_.label(selected_).c_str());
    if (!world_.activeInHierarchy(selected_) && !world_.recipe(selected_).components.empty()) {
        const Obstacle furthest =
            whyNotLive(world_, selected_, world_.recipe(selected_).components.front()).back();
        ImGui::TextDisabled("Not live: %s.", furthest.text(world_).c_str());
    }

    const SceneEntity authored = authoredFormOf(world_, selected_);
    for (const auto& [name, fields] : authored.components.members()) {
        const ComponentType& type = *world_.schema().authored(name);
        const bool enabled = world_.enabled(selected_, type.id);
        if (type.switchable && flagBox(name, enabled)) {
            world_.setEnabled(selected_, type.id, !enabled);
        }

        for (const Value& item : fields.items()) {
            const std::string key(item["key"].text());
            const bool on = isEnabledIn(item);
            if (flagBox(fmt::format("{} {}##{}", name, item[type.fields.front().name].text(), key), on)) {
                world_.configure(selected_, type.id, withValueAt(fields, Path{key, kEnabledKey}, Value(!on)));
            }
        }
    }
}

void DebugOverlay::paintStages() {
    const std::span<const Pipeline::Stage> stages = world_.pipeline().stages();
    milliseconds_.resize(stages.size());

    for (std::size_t i = 0; i < stages.size(); ++i) {
        // Smoothed, or the digits would flicker too fast to read.
        milliseconds_[i] += (stages[i].milliseconds - milliseconds_[i]) * (milliseconds_[i] > 0 ? 0.1 : 1);
        const std::string time = fmt::format("{:.3f} ms", milliseconds_[i]);

        ImGui::SetCursorPosX(ImGui::GetCursorPosX() + kIndent * static_cast<float>(stages[i].depth));
        ImGui::TextUnformatted(stages[i].name.c_str());
        ImGui::SameLine(ImGui::GetWindowContentRegionMax().x - ImGui::CalcTextSize(time.c_str()).x);
        ImGui::TextUnformatted(time.c_str());
    }
}

} // namespace diorama
