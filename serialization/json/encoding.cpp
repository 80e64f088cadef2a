#include "serialization/json/encoding.h"

#include <utf8.h>

namespace diorama {

std::string asUtf8(std::string bytes) {
    // UTF-32 begins with the same mark, and two NULs.
    const bool isUtf16 =
        bytes.starts_with("\xFE\xFF") ||
        (bytes.starts_with("\xFF\xFE") && !bytes.starts_with(std::string_view("\xFF\xFE\0\0", 4)));
    if (!isUtf16 || bytes.size() % 2 != 0) {
        return bytes;
    }

    // Not with iconv, whose tables would add a twentieth to the web player.
    const std::size_t high = bytes.starts_with("\xFE") ? 0 : 1;
    std::u16string units;
    for (std::size_t at = 2; at < bytes.size(); at += 2) {
        units += static_cast<char16_t>(static_cast<unsigned char>(bytes[at + high]) << 8 |
                                       static_cast<unsigned char>(bytes[at + 1 - high]));
    }

    try {
        return utf8::utf16to8(units);
    } catch (const utf8::exception&) {
        return bytes;
    }
}

} // namespace diorama
