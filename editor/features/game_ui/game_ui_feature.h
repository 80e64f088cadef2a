#pragma once

#include "editor/extension/editor_feature.h"

namespace diorama {

void addUiPresets(EditorFeature& feature);
void addUiTool(EditorFeature& feature);

} // namespace diorama
