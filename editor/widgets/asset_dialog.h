#pragma once

#include "assets/files.h"
#include "engine/schema/field.h"

class QWidget;

namespace diorama {

/// Asks the user for a file of that kind. Empty if they cancel.
fs::path askForAsset(QWidget* parent, const AssetKind& kind, const fs::path& startFolder);

} // namespace diorama
