#include "engine/ui/text/typesetter.h"

#include <algorithm>
#include <hb.h>
#include <utf8.h>

namespace diorama {

namespace {

/// More would not fit any screen.
constexpr std::size_t kLongestText = 20'000;
constexpr float kLargestTextSide = 4096;

/// What a line is not broken within, with the spaces after it.
struct Word {
    std::vector<Glyph> glyphs;
    float width = 0;
    float space = 0;
    bool isRightToLeft = false;
    bool endsLine = false;
};

struct Line {
    std::span<Word> words;
    float width = 0;
};

hb_script_t scriptOf(char32_t letter) {
    return hb_unicode_script(hb_unicode_funcs_get_default(), letter);
}

/// Scripts without spaces may be broken before any letter. Their punctuation belongs to no script, and so
/// stays behind its word.
bool breaksBefore(char32_t letter) {
    const hb_script_t script = scriptOf(letter);
    return script == HB_SCRIPT_HAN || script == HB_SCRIPT_HIRAGANA || script == HB_SCRIPT_KATAKANA;
}

Word shapeWord(std::u32string_view letters, float size, Face& wanted, FontShelf& fonts) {
    Word word;
    word.isRightToLeft = std::ranges::any_of(letters, [](char32_t letter) {
        return hb_script_get_horizontal_direction(scriptOf(letter)) == HB_DIRECTION_RTL;
    });

    std::vector<std::pair<GlyphSource*, std::u32string>> runs;
    for (const char32_t letter : letters) {
        GlyphSource* face = !runs.empty() && scriptOf(letter) == HB_SCRIPT_INHERITED
                                ? runs.back().first
                                : &fonts.faceFor(letter, wanted);
        if (runs.empty() || runs.back().first != face) {
            runs.emplace_back(face, std::u32string());
        }
        runs.back().second += letter;
    }

    if (word.isRightToLeft) {
        std::ranges::reverse(runs);
    }
    for (const auto& [face, run] : runs) {
        word.width = face->shape(run, size, word.width, word.glyphs);
    }
    return word;
}

std::vector<Word> wordsOf(std::u32string_view text, float size, Face& wanted, FontShelf& fonts) {
    const float space = shapeWord(U" ", size, wanted, fonts).width;
    const auto isBlank = [](char32_t letter) { return letter <= ' '; };

    std::vector<Word> words;
    const char32_t* const last = text.data() + text.size();
    for (const char32_t* next = text.data(); next != last;) {
        const char32_t* end = isBlank(*next) ? next : std::find_if(next + 1, last, [&](char32_t letter) {
            return isBlank(letter) || breaksBefore(letter);
        });
        Word& word = words.emplace_back(shapeWord({next, end}, size, wanted, fonts));

        for (next = end; next != last && isBlank(*next) && !word.endsLine; ++next) {
            word.endsLine = *next == '\n';
            word.space += *next == ' ' ? space : 0;
            word.space += *next == '\t' ? 4 * space : 0;
        }
    }
    return words;
}

std::vector<Line> linesOf(std::span<Word> words, float room) {
    std::vector<Line> lines;
    while (!words.empty()) {
        std::size_t count = 1;
        float width = words.front().width;
        for (; count < words.size() && !words[count - 1].endsLine; ++count) {
            const float wider = width + words[count - 1].space + words[count].width;
            if (room > 0 && wider > room) {
                break;
            }
            width = wider;
        }
        lines.push_back({words.first(count), width});
        words = words.subspan(count);
    }
    return lines;
}

/// From the order of reading into that from left to right. The first word gives the line's direction.
void orderVisually(std::span<Word> words) {
    const auto reverse = [](std::span<Word> run) {
        // Each space must still lie between the same two words.
        std::ranges::reverse(run);
        for (std::size_t next = 1; next < run.size(); ++next) {
            std::swap(run[next - 1].space, run[next].space);
        }
    };

    const bool isRightToLeft = words.front().isRightToLeft;
    const auto goesWithLine = [&](const Word& word) { return word.isRightToLeft == isRightToLeft; };
    for (auto next = words.begin(); next != words.end();) {
        const auto first = std::find_if_not(next, words.end(), goesWithLine);
        next = std::find_if(first, words.end(), goesWithLine);
        reverse({first, next});
    }
    if (isRightToLeft) {
        reverse(words);
    }
}

} // namespace

TextPicture typeset(std::string_view text, const TextStyle& style, FontShelf& fonts) {
    Face& face = fonts.faceOf(style.font);
    const std::u32string letters =
        utf8::utf8to32(utf8::replace_invalid(std::string(text.substr(0, kLongestText))));
    std::vector<Word> words = wordsOf(letters, style.size, face, fonts);
    const std::vector<Line> lines = linesOf(words, style.width);

    const float lineHeight = std::round(face.lineHeight(style.size));
    TextPicture picture{.size = {0, lineHeight * static_cast<float>(std::max<std::size_t>(lines.size(), 1))},
                        .margin = std::ceil(style.size / 3)};
    for (const Line& line : lines) {
        picture.size.x = std::max(picture.size.x, std::ceil(line.width));
    }

    const glm::ivec2 pixels = glm::clamp(picture.size + 2 * picture.margin, 1.0f, kLargestTextSide);
    picture.image = {pixels.x, pixels.y,
                     std::vector<std::uint8_t>(std::size_t{4} * pixels.x * pixels.y, 255)};
    for (std::size_t alpha = 3; alpha < picture.image.rgba.size(); alpha += 4) {
        picture.image.rgba[alpha] = 0;
    }

    glm::vec2 pen(0, picture.margin + face.ascent(style.size));
    for (const Line& line : lines) {
        orderVisually(line.words);
        pen.x = picture.margin + (picture.size.x - line.width) * style.alignment;
        for (const Word& word : line.words) {
            if (std::max(pen.x, pen.y) > kLargestTextSide) {
                break;
            }
            for (const Glyph& glyph : word.glyphs) {
                glyph.source->stamp(glyph.index, style.size, pen + glyph.place, picture.image);
            }
            pen.x += word.width + word.space;
        }
        pen.y += lineHeight;
    }
    return picture;
}

} // namespace diorama
