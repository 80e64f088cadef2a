#pragma once

#include "editor/extension/editor_feature.h"

namespace diorama {

void addNavigationEditing(EditorFeature& feature);

} // namespace diorama
