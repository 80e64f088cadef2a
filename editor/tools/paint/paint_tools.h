#pragma once

#include "editor/extension/editor_feature.h"

namespace diorama {

void addTerrainTool(EditorFeature& feature);
void addScatterTool(EditorFeature& feature);

} // namespace diorama
