#pragma once

#include "editor/extension/editor_feature.h"

namespace diorama {

/// Select, Move, Rotate and Scale.
void addTransformTools(EditorFeature& feature);

} // namespace diorama
