#include "engine/ui/text/system_fonts.h"

#include <fontconfig/fontconfig.h>
#include <map>

namespace diorama {

struct SystemFonts::Open {
    const FreeType& library;

    /// By file, and index within it.
    std::map<std::pair<std::string, int>, Face> faces;
};

SystemFonts::SystemFonts(const FreeType& library) : open_(new Open{library}) {}

SystemFonts::~SystemFonts() = default;

GlyphSource* SystemFonts::find(char32_t letter) {
    // Asking takes long, and the letters of one word should look alike.
    for (auto& [file, face] : open_->faces) {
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
    Face& face = open_->faces.try_emplace({file, index}, open_->library, fs::path(file), index).first->second;
    return face.has(letter) ? &face : nullptr;
}

} // namespace diorama
