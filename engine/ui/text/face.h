#pragma once

#include "assets/files.h"
#include "assets/image.h"

#include <span>

struct FT_FaceRec_;
struct FT_LibraryRec_;
struct hb_font_t;

namespace diorama {

class FreeType {
public:
    FreeType();
    FT_LibraryRec_* handle() const { return library_.get(); }

private:
    std::unique_ptr<FT_LibraryRec_, int (*)(FT_LibraryRec_*)> library_;
};

class GlyphSource;

struct Glyph {
    GlyphSource* source = nullptr;
    unsigned index = 0;

    /// In pixels, with Y downwards from the baseline.
    glm::vec2 place{0};
};

/// Whatever turns letters into glyphs, and draws those.
class GlyphSource {
public:
    virtual ~GlyphSource() = default;

    /// Adds the glyphs of a run that has one script, from `x` on. It gives where they end.
    virtual float shape(std::u32string_view run, float size, float x, std::vector<Glyph>& out) = 0;

    /// Adds a glyph's coverage to a picture's alpha.
    virtual void stamp(unsigned glyph, float size, const glm::vec2& place, Image& picture) = 0;
};

/// One font, opened. The library and the bytes must outlive it.
class Face final : public GlyphSource {
public:
    Face(const FreeType& library, std::string_view bytes);
    Face(const FreeType& library, const fs::path& file, int index);

    bool isOpen() const { return shaper_ != nullptr; }
    bool has(char32_t letter) const;

    float shape(std::u32string_view run, float size, float x, std::vector<Glyph>& out) override;
    void stamp(unsigned glyph, float size, const glm::vec2& place, Image& picture) override;

    /// The distance from the top of a line to its baseline, and to the next line.
    float ascent(float size) const;
    float lineHeight(float size) const;

private:
    void adopt(FT_FaceRec_* face);
    void setSize(float size);

    std::unique_ptr<FT_FaceRec_, int (*)(FT_FaceRec_*)> face_;
    std::unique_ptr<hb_font_t, void (*)(hb_font_t*)> shaper_;
    float size_ = 0;
};

} // namespace diorama
