#pragma once

#include "editor/extension/editor_feature.h"

namespace diorama {

void addMeasureTool(EditorFeature& feature);

} // namespace diorama
