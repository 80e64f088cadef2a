#pragma once

#include "editor/extension/editor_feature.h"

namespace diorama {

/// With the splines' markers.
void addSplineTool(EditorFeature& feature);

} // namespace diorama
