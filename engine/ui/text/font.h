#pragma once

#include "assets/result.h"
#include "engine/schema/asset_kind.h"

namespace diorama {

/// A TrueType or OpenType file that FreeType can open.
struct Font {
    std::string bytes;
};

Result<Font> decodeFont(std::string bytes);

AssetKind fontAssetKind();

} // namespace diorama
