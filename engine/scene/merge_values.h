#pragma once

#include "engine/scene/conflict.h"
#include "engine/scene/merge_orders.h"

namespace diorama {

/// Merges field by field, and list items by their keys. Where it adds a conflict, it keeps our value.
MaybeValue mergeValues(const Versions<MaybeValue>& values, const std::string& entity, const Path& path,
                       std::vector<Conflict>& conflicts);

/// As `mergeOrders`. Where that is disputed, it adds a conflict with the entity and path of `place`.
std::vector<std::string> mergeOrdersAt(const Conflict& place, const Versions<std::vector<std::string>>& lists,
                                       const std::function<bool(const std::string&)>& stays,
                                       std::vector<Conflict>& conflicts);

} // namespace diorama
