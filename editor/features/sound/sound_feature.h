#pragma once

#include "editor/extension/editor_feature.h"

namespace diorama {

void addSoundEditing(EditorFeature& feature);

} // namespace diorama
