#pragma once

#include "editor/extension/editor_feature.h"

namespace diorama {

/// Draw Brush and Cut.
void addBrushTools(EditorFeature& feature);

} // namespace diorama
