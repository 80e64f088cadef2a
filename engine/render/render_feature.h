#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// Adds the policies `render`, `camera` and `light`. The spatial feature must be there already.
void addRenderFeature(Schema& schema);

/// For a field that names a model.
AssetKind modelAssetKind();

} // namespace diorama
