#pragma once

#include "assets/result.h"
#include "engine/scene/edit.h"

namespace diorama {

/// Applies a SetValue or an edit of a list item, and returns its inverse.
Result<Edit> applyValueEdit(SceneEntity& entity, const Edit& edit);

} // namespace diorama
