#pragma once

#include "assets/image.h"
#include "engine/schema/color.h"
#include "engine/ui/text/font.h"

namespace diorama {

// Authored. game_ui_feature.cpp describes each field.

/// The first nine go row by row.
enum class Anchor : std::uint8_t {
    TopLeft,
    Top,
    TopRight,
    Left,
    Center,
    Right,
    BottomLeft,
    Bottom,
    BottomRight,
    Fill
};

struct UiRect {
    Anchor anchor = Anchor::Center;
    glm::vec2 offset{0};
    glm::vec2 size{280, 56};
};

enum class UiLayout : std::uint8_t { None, Row, Column };
enum class UiAlign : std::uint8_t { ByAnchor, Start, Center, End };

struct UiPanel {
    Color color{{0.07f, 0.08f, 0.1f, 0.85f}};
    float rounding = 0;
    UiLayout layout = UiLayout::None;
    UiAlign align = UiAlign::ByAnchor;
    float gap = 12;
    float padding = 0;
};

struct UiText {
    std::string text = "Text";
    float size = 28;
    Color color;
    std::optional<std::string> font;
    UiAlign align = UiAlign::ByAnchor;
    bool wrap = false;
    bool shadow = false;
};

struct UiImage {
    std::optional<std::string> source;
    Color color;
    bool stretch = false;
    float rounding = 0;
};

struct UiButton {
    std::string text = "Button";
    float size = 26;
    Color textColor;
    std::optional<std::string> font;
    Color color{{0.17f, 0.2f, 0.27f, 1}};
    Color focusColor{{0.24f, 0.48f, 0.9f, 1}};
    float rounding = 8;
    bool focusable = true;
};

// Derived. Each is null for none.

struct TextFont {
    std::shared_ptr<const Font> font;
};

struct ButtonFont {
    std::shared_ptr<const Font> font;
};

struct UiPicture {
    std::shared_ptr<const Image> image;
};

} // namespace diorama
