#pragma once

#include "assets/result.h"
#include "engine/scene/edit.h"

namespace diorama {

/// An edit's JSON form, such as {"do": "set", "id": "a", "path": ["name"], "value": "Crate"}.
Value editValue(const Edit& edit);
Result<Edit> editFromValue(const Value& value);

} // namespace diorama
