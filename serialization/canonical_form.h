#pragma once

#include "engine/schema/schema.h"

namespace diorama {

// The one order in which a scene's values are saved, without what says nothing.

/// Components are saved in the order of their ranks.
std::size_t rankOfComponent(const Schema& schema, const Member& component);

/// Nothing for one that is left out.
std::optional<Value> canonicalComponent(const Schema& schema, const Member& component, bool isOverride);

Value canonicalOverrides(const Schema& schema, const Value& overrides);

} // namespace diorama
