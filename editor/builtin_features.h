#pragma once

#include "editor/extension/editor_feature.h"

namespace diorama {

/// All that the stock editor has, followed by `more`.
EditorFeature builtinEditorFeatures(const EditorFeature& more = {});

} // namespace diorama
