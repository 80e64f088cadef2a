#pragma once

#include "assets/result.h"
#include "engine/scene/edit.h"

namespace diorama {

/// Applies a SetValue or an edit of a list item, and returns its inverse.
Result<Edit> applyValueEdit(SceneEntity& entity, const Edit& edit);

/// Empty if `key` is the last member, or none.
std::string keyAfter(const Value& object, std::string_view key);

} // namespace diorama
