#pragma once

#include "editor/extension/editor_feature.h"

namespace diorama {

void addScatterEditing(EditorFeature& feature);

} // namespace diorama
