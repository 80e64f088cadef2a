#pragma once

#include "engine/schema/schema.h"

namespace diorama {

// Files as people write them: a known key, policy or choice in another letter case, a path with backslashes,
// null for what is absent. Each function gives what a clean file would hold, or nothing if that is what it
// got.

using Respelt = std::optional<Value>;

Respelt respellKeys(const Value& object, std::span<const std::string_view> known);
Respelt respellPolicies(const Value& list, const Schema& schema);
Respelt respellComponent(const Value& fields, const ComponentType& type);
Respelt respellEntity(const Value& entity, const Schema& schema);

} // namespace diorama
