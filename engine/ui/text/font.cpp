#include "engine/ui/text/font.h"

#include "engine/ui/text/face.h"

namespace diorama {

Result<Font> decodeFont(std::string bytes) {
    const FreeType library;
    if (!Face(library, bytes).isOpen()) {
        return failure("it is damaged, or is no TrueType or OpenType font with outlines");
    }
    return Font{std::move(bytes)};
}

AssetKind fontAssetKind() {
    return {.name = "font", .folder = "fonts", .extensions = {".ttf", ".otf", ".ttc"}};
}

} // namespace diorama
