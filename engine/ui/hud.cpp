#include "engine/ui/hud.h"

#include "engine/world/world.h"

#include <algorithm>
#include <fmt/ranges.h>

namespace diorama {
namespace {

/// More could never fit on a screen.
constexpr std::size_t kMostHudItems = 1000;
constexpr std::size_t kLongestHudText = 100'000;

bool isSameButton(const HudItem& a, const HudItem& b) {
    return a.kind == b.kind && a.anchor == b.anchor && a.text == b.text;
}

} // namespace

Hud::Hud(World& world) : input_(*world.system<Input>()) {}

void Hud::beginFrame() {
    clicked_.reset();
    hasButtonUnderMouse_ = std::ranges::any_of(items_, [&](const HudItem& item) {
        return item.kind == HudItem::Kind::Button && item.covers(input_.mouse());
    });

    const auto hit = std::ranges::find_if(items_, [&](const HudItem& item) {
        return item.kind == HudItem::Kind::Button && item.covers(input_.clickPlace()) &&
               item.covers(input_.mouse());
    });
    if (hit != items_.end() && input_.wasReleased("mouse_left")) {
        clicked_ = *hit;
        twinsToSkip_ =
            std::count_if(items_.begin(), hit, [&](const HudItem& item) { return isSameButton(item, *hit); });
    }

    items_.clear();
    anchor_ = 0;
}

void Hud::addHostInput(std::vector<Member>& out) const {
    std::vector<Value> corners;
    for (const HudItem& item : items_) {
        if (item.kind == HudItem::Kind::Button) {
            corners.insert(corners.end(), {item.min.x, item.min.y, item.max.x, item.max.y});
        }
    }
    if (!corners.empty()) {
        out.push_back({"hud", Value::list(std::move(corners))});
    }
}

void Hud::takeHostInput(const Value& all) {
    const Value written = all["hud"];
    std::span<const Value> corners = written.items();
    for (HudItem& item : items_) {
        if (item.kind == HudItem::Kind::Button && corners.size() >= 4) {
            item.min = glm::dvec2(corners[0].number(), corners[1].number());
            item.max = glm::dvec2(corners[2].number(), corners[3].number());
            corners = corners.subspan(4);
        }
    }
}

void Hud::setAnchor(std::string_view name) {
    const auto found = std::ranges::find(kHudAnchors, name);
    if (found == kHudAnchors.end()) {
        throw std::invalid_argument(
            fmt::format("expected one of {}, found '{}'", fmt::join(kHudAnchors, ", "), name));
    }
    anchor_ = found - kHudAnchors.begin();
}

bool Hud::add(HudItem item) {
    item.anchor = anchor_;
    if (item.text.size() > kLongestHudText) {
        item.text = item.text.substr(0, kLongestHudText);
    }

    const bool wasClicked = clicked_ && isSameButton(item, *clicked_) && twinsToSkip_-- == 0;

    if (items_.size() < kMostHudItems) {
        items_.push_back(std::move(item));
    }
    return wasClicked;
}

} // namespace diorama
