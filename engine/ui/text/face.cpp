#include "engine/ui/text/face.h"

#include <freetype/freetype.h>
#include <ft2build.h>
#include <hb-ft.h>

namespace diorama {

namespace {

/// FreeType and HarfBuzz count in 64ths of a pixel.
constexpr float kUnitsInPixel = 64;

} // namespace

FreeType::FreeType() : library_(nullptr, FT_Done_FreeType) {
    FT_Library library = nullptr;
    FT_Init_FreeType(&library);
    library_.reset(library);
}

Face::Face(const FreeType& library, std::string_view bytes)
    : face_(nullptr, FT_Done_Face), shaper_(nullptr, hb_font_destroy) {
    FT_Face face = nullptr;
    FT_New_Memory_Face(library.handle(), reinterpret_cast<const FT_Byte*>(bytes.data()), std::ssize(bytes), 0,
                       &face);
    adopt(face);
}

Face::Face(const FreeType& library, const fs::path& file, int index)
    : face_(nullptr, FT_Done_Face), shaper_(nullptr, hb_font_destroy) {
    FT_Face face = nullptr;
    FT_New_Face(library.handle(), file.c_str(), index, &face);
    adopt(face);
}

void Face::adopt(FT_Face face) {
    face_.reset(face);
    if (face != nullptr && FT_IS_SCALABLE(face) && face->units_per_EM > 0) {
        FT_Set_Char_Size(face, 0, 1024, 0, 0);
        shaper_.reset(hb_ft_font_create(face, nullptr));
        hb_ft_font_set_load_flags(shaper_.get(), FT_LOAD_NO_HINTING);
    }
}

bool Face::has(char32_t letter) const {
    return isOpen() && FT_Get_Char_Index(face_.get(), letter) != 0;
}

void Face::setSize(float size) {
    if (std::exchange(size_, size) != size) {
        FT_Set_Char_Size(face_.get(), 0, std::lround(size * kUnitsInPixel), 0, 0);
        hb_ft_font_changed(shaper_.get());
    }
}

float Face::shape(std::u32string_view run, float size, float x, std::vector<Glyph>& out) {
    setSize(size);
    const std::unique_ptr<hb_buffer_t, decltype(&hb_buffer_destroy)> buffer(hb_buffer_create(),
                                                                            hb_buffer_destroy);
    hb_buffer_add_utf32(buffer.get(), reinterpret_cast<const std::uint32_t*>(run.data()),
                        static_cast<int>(run.size()), 0, -1);
    hb_buffer_guess_segment_properties(buffer.get());
    hb_shape(shaper_.get(), buffer.get(), nullptr, 0);

    unsigned count = 0;
    const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer.get(), &count);
    const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer.get(), nullptr);
    for (unsigned index = 0; index < count; ++index) {
        out.push_back(
            {this, glyphs[index].codepoint,
             glm::vec2(x, 0) + glm::vec2(places[index].x_offset, -places[index].y_offset) / kUnitsInPixel});
        x += static_cast<float>(places[index].x_advance) / kUnitsInPixel;
    }
    return x;
}

void Face::stamp(unsigned glyph, float size, const glm::vec2& place, Image& picture) {
    setSize(size);
    const glm::ivec2 whole(std::floor(place.x), std::round(place.y));
    FT_Vector fraction{std::lround(glm::fract(place.x) * kUnitsInPixel), 0};
    FT_Set_Transform(face_.get(), nullptr, &fraction);
    const bool isLoaded =
        FT_Load_Glyph(face_.get(), glyph, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP) == 0;
    FT_Set_Transform(face_.get(), nullptr, nullptr);
    if (!isLoaded) {
        return;
    }

    const FT_Bitmap& bitmap = face_->glyph->bitmap;
    const glm::ivec2 corner = whole + glm::ivec2(face_->glyph->bitmap_left, -face_->glyph->bitmap_top);
    const glm::ivec2 first = glm::max(corner, 0);
    const glm::ivec2 end =
        glm::min(corner + glm::ivec2(bitmap.width, bitmap.rows), glm::ivec2(picture.width, picture.height));
    for (int y = first.y; y < end.y; ++y) {
        for (int x = first.x; x < end.x; ++x) {
            std::uint8_t& alpha = picture.rgba[(static_cast<std::size_t>(y) * picture.width + x) * 4 + 3];
            alpha = static_cast<std::uint8_t>(
                std::min(alpha + bitmap.buffer[(y - corner.y) * bitmap.pitch + x - corner.x], 255));
        }
    }
}

float Face::ascent(float size) const {
    return size * static_cast<float>(face_->ascender) / static_cast<float>(face_->units_per_EM);
}

float Face::lineHeight(float size) const {
    return size * static_cast<float>(face_->height) / static_cast<float>(face_->units_per_EM);
}

} // namespace diorama
