#include "engine/ui/text/font.h"

#include "engine/ui/text/face.h"

namespace diorama {

namespace {

/// FreeType opens a file that is cut short, and then draws nothing.
bool hasAllTables(std::string_view bytes) {
    const auto numberAt = [&](std::size_t offset, std::size_t size) {
        std::size_t number = 0;
        for (const char byte : bytes.substr(std::min(offset, bytes.size()), size)) {
            number = number << 8 | static_cast<unsigned char>(byte);
        }
        return number;
    };

    const std::size_t start = bytes.starts_with("ttcf") ? numberAt(12, 4) : 0;
    for (std::size_t table = 0; table < numberAt(start + 4, 2); ++table) {
        if (const std::size_t entry = start + 12 + 16 * table;
            numberAt(entry + 8, 4) + numberAt(entry + 12, 4) > bytes.size()) {
            return false;
        }
    }
    return true;
}

} // namespace

Result<Font> decodeFont(std::string bytes) {
    const FreeType library;
    if (!Face(library, bytes).isOpen() || !hasAllTables(bytes)) {
        return failure("it is damaged, or is no TrueType or OpenType font with outlines");
    }
    return Font{std::move(bytes)};
}

AssetKind fontAssetKind() {
    return {.name = "font", .folder = "fonts", .extensions = {".ttf", ".otf", ".ttc"}};
}

} // namespace diorama
