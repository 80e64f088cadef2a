#include "engine/ui/text/font_shelf.h"

#include <font.h>
#include <fontconfig/fontconfig.h>

namespace diorama {

std::string_view builtinFontBytes() {
    return {reinterpret_cast<const char*>(kFont), sizeof kFont};
}

FontShelf::FontShelf() : builtin_(library_, builtinFontBytes()) {}

Face& FontShelf::faceOf(const std::shared_ptr<const Font>& font) {
    return font ? own_.try_emplace(font, library_, std::string_view(font->bytes)).first->second : builtin_;
}

Face& FontShelf::faceFor(char32_t letter, Face& wanted) {
    if (wanted.has(letter)) {
        return wanted;
    }
    if (builtin_.has(letter)) {
        return builtin_;
    }

    const auto [known, isNew] = fallbacks_.try_emplace(letter);
    if (isNew) {
        known->second = askSystemFor(letter);
    }
    return known->second != nullptr ? *known->second : wanted;
}

Face* FontShelf::askSystemFor(char32_t letter) {
    // Asking takes long, and the letters of one word should look alike.
    for (auto& [file, face] : system_) {
        if (face.has(letter)) {
            return &face;
        }
    }

    using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
    const std::unique_ptr<FcCharSet, decltype(&FcCharSetDestroy)> letters(FcCharSetCreate(),
                                                                          FcCharSetDestroy);
    const Pattern wanted(FcNameParse(reinterpret_cast<const FcChar8*>("sans-serif:outline=true")),
                         FcPatternDestroy);
    FcCharSetAddChar(letters.get(), letter);
    FcPatternAddCharSet(wanted.get(), FC_CHARSET, letters.get());
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());

    FcResult result = FcResultNoMatch;
    const Pattern found(FcFontMatch(nullptr, wanted.get(), &result), FcPatternDestroy);
    FcChar8* name = nullptr;
    int index = 0;
    if (!found || FcPatternGetString(found.get(), FC_FILE, 0, &name) != FcResultMatch) {
        return nullptr;
    }

    FcPatternGetInteger(found.get(), FC_INDEX, 0, &index);
    const std::string file = reinterpret_cast<const char*>(name);
    Face& face = system_.try_emplace({file, index}, library_, fs::path(file), index).first->second;
    return face.has(letter) ? &face : nullptr;
}

} // namespace diorama
