#pragma once

#include "engine/ui/text/font.h"
#include "engine/ui/text/system_fonts.h"

#include <map>

namespace diorama {

/// The font that Diorama brings with it.
std::string_view builtinFontBytes();

/// Keeps fonts open, and finds one of the system's for a letter that the wanted font lacks.
class FontShelf {
public:
    FontShelf();

    /// Null is the built-in font.
    Face& faceOf(const std::shared_ptr<const Font>& font);

    /// `wanted` too if no font has that letter.
    GlyphSource& faceFor(char32_t letter, Face& wanted);

private:
    FreeType library_;
    Face builtin_;
    std::map<std::shared_ptr<const Font>, Face> own_;
    SystemFonts system_;
    std::map<char32_t, GlyphSource*> fallbacks_;
};

} // namespace diorama
