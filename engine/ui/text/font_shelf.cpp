#include "engine/ui/text/font_shelf.h"

#include <font.h>

namespace diorama {

std::string_view builtinFontBytes() {
    return {reinterpret_cast<const char*>(kFont), sizeof kFont};
}

FontShelf::FontShelf() : builtin_(library_, builtinFontBytes()), system_(library_) {}

Face& FontShelf::faceOf(const std::shared_ptr<const Font>& font) {
    return font ? own_.try_emplace(font, library_, std::string_view(font->bytes)).first->second : builtin_;
}

GlyphSource& FontShelf::faceFor(char32_t letter, Face& wanted) {
    if (wanted.has(letter)) {
        return wanted;
    }
    if (builtin_.has(letter)) {
        return builtin_;
    }

    const auto [known, isNew] = fallbacks_.try_emplace(letter);
    if (isNew) {
        known->second = system_.find(letter);
    }
    return known->second != nullptr ? *known->second : wanted;
}

} // namespace diorama
