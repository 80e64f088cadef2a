#pragma once

#include "engine/schema/color.h"
#include "engine/ui/input.h"

#include <array>
#include <optional>

namespace diorama {

inline constexpr std::array<std::string_view, 9> kHudAnchors{
    "top_left", "top", "top_right", "left", "center", "right", "bottom_left", "bottom", "bottom_right"};

struct HudItem {
    enum class Kind : unsigned char { Text, Button, Bar };

    Kind kind = Kind::Text;
    std::string text;
    std::optional<Color> color;
    float fraction = 0;
    /// An index into kHudAnchors. Items with the same anchor stack downwards.
    std::size_t anchor = 0;
    /// Its corners in logical pixels, once it has been drawn.
    glm::vec2 min{0};
    glm::vec2 max{0};

    bool covers(glm::vec2 point) const {
        return point.x >= min.x && point.y >= min.y && point.x < max.x && point.y < max.y;
    }
};

/// What scripts ask to have shown over this frame's picture.
class Hud final : public System {
public:
    explicit Hud(World& world);

    void beginFrame();

    /// Where its buttons are depends on the drawing, which a replay may do without.
    void addHostInput(std::vector<Member>& out) const override;
    void takeHostInput(const Value& all) override;

    /// As the last frame drew it.
    bool hasButtonUnderMouse() const { return hasButtonUnderMouse_; }

    /// Where the next items go. Throws std::invalid_argument for a name that is not in kHudAnchors.
    void setAnchor(std::string_view name);
    /// Returns whether it is a button that was clicked where the last frame drew it.
    bool add(HudItem item);

    std::span<HudItem> items() { return items_; }
    glm::vec2 mouse() const { return input_.mouse(); }

private:
    const Input& input_;
    std::vector<HudItem> items_;
    std::size_t anchor_ = 0;

    bool hasButtonUnderMouse_ = false;
    std::optional<HudItem> clicked_;
    /// How many equal buttons come before the one that was clicked.
    std::ptrdiff_t twinsToSkip_ = 0;
};

} // namespace diorama
