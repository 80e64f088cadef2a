#pragma once

#include "engine/scene/conflict.h"

namespace diorama {

template <class T>
struct Versions {
    T base;
    T ours;
    T theirs;
};

/// Merges field by field, and list items by their keys. Where it adds a conflict, it keeps our value.
MaybeValue mergeValues(const Versions<MaybeValue>& values, const std::string& entity, const Path& path,
                       std::vector<Conflict>& conflicts);

/// Orders those for which `stays`. What each side has added keeps its place after the same neighbour.
/// If both sides have reordered the rest, our order holds.
std::vector<std::string> mergeOrders(const Versions<std::vector<std::string>>& lists,
                                     const std::function<bool(const std::string&)>& stays);

} // namespace diorama
