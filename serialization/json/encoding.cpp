#include "serialization/json/encoding.h"

#include <utf8.h>

#include <iterator>

namespace diorama {

std::string asUtf8(std::string bytes) {
    const bool isBigEndian = bytes.starts_with("\xFE\xFF");
    if (!(isBigEndian || bytes.starts_with("\xFF\xFE")) || bytes.size() % 2 != 0) {
        return bytes;
    }

    std::u16string units;
    for (std::size_t at = 2; at < bytes.size(); at += 2) {
        const auto first = static_cast<unsigned char>(bytes[at]);
        const auto second = static_cast<unsigned char>(bytes[at + 1]);
        units += static_cast<char16_t>(isBigEndian ? first << 8 | second : second << 8 | first);
    }

    // UTF-32 begins with the same mark, and reads as UTF-16 with NULs in it.
    if (units.find(u'\0') != std::u16string::npos) {
        return bytes;
    }

    try {
        std::string text;
        utf8::utf16to8(units.begin(), units.end(), std::back_inserter(text));
        return text;
    } catch (const utf8::exception&) {
        return bytes;
    }
}

} // namespace diorama
