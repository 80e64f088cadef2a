#include "engine/ui/text/system_fonts.h"

#include <map>
#include <utf8.h>

// In system_fonts.js.
extern "C" {
float browserMeasureText(const char* text, float size);
void browserStampText(const char* text, float size, float x, float y, std::uint8_t* rgba, int width,
                      int height);
}

namespace diorama {

/// A page cannot read the system's fonts, so the browser draws each run of letters, as if it were one glyph.
struct SystemFonts::Open final : GlyphSource {
    float shape(std::u32string_view run, float size, float x, std::vector<Glyph>& out) override {
        const auto [known, isNew] = indices.try_emplace(utf8::utf32to8(run), runs.size());
        if (isNew) {
            runs.push_back(known->first.c_str());
        }

        out.push_back({this, known->second, {x, 0}});
        return x + browserMeasureText(runs[known->second], size);
    }

    void stamp(unsigned glyph, float size, const glm::vec2& place, Image& picture) override {
        browserStampText(runs[glyph], size, place.x, place.y, picture.rgba.data(), picture.width,
                         picture.height);
    }

    std::map<std::string, unsigned> indices;
    std::vector<const char*> runs;
};

SystemFonts::SystemFonts(const FreeType& /*library*/) : open_(std::make_unique<Open>()) {}

SystemFonts::~SystemFonts() = default;

GlyphSource* SystemFonts::find(char32_t /*letter*/) {
    return open_.get();
}

} // namespace diorama
