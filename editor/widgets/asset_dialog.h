#pragma once

#include "assets/asset_cache.h"
#include "assets/files.h"
#include "editor/widgets/chooser.h"
#include "engine/schema/field.h"

class QWidget;

namespace diorama {

/// Searches a kind's builtins and the project's files of that kind, as they are now.
Chooser::Search searchAssets(AssetCache& assets, const AssetKind& kind);

/// Asks the user for a file of that kind. Empty if they cancel.
fs::path askForAsset(QWidget* parent, const AssetKind& kind, const fs::path& startFolder);

} // namespace diorama
