#pragma once

#include "editor/extension/editor_feature.h"

namespace diorama {

void addStampTool(EditorFeature& feature);

} // namespace diorama
