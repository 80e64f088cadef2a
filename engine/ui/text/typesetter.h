#pragma once

#include "engine/ui/text/font_shelf.h"

namespace diorama {

struct TextStyle {
    /// The font's em, in pixels.
    float size = 16;

    /// Lines are broken to fit it. With 0 they are not.
    float width = 0;

    /// Of its lines to one another: 0 is left, and 1 is right.
    float alignment = 0;

    /// Null for the built-in one.
    std::shared_ptr<const Font> font;

    bool operator==(const TextStyle&) const = default;
};

struct TextPicture {
    /// White, with the text as its alpha.
    Image image;

    /// Of its lines. Letters may reach beyond them, so the image has a margin all round.
    glm::vec2 size{0};
    float margin = 0;
};

/// Shapes UTF-8 text, breaks it into lines and draws it.
TextPicture typeset(std::string_view text, const TextStyle& style, FontShelf& fonts);

} // namespace diorama
