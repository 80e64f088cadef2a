#pragma once

#include "engine/schema/value.h"

#include <optional>

namespace diorama {

/// The way into a Value. A step names an object's member, or a list's item by its key.
using Path = std::vector<std::string>;
using PathView = std::span<const std::string>;

inline constexpr const char* kComponentsKey = "components";
inline constexpr const char* kEnabledKey = "enabled";

/// From an entity to one of its components, or to a field of that.
Path componentPath(std::string component);
Path fieldPath(std::string component, std::string field);

/// A path one step longer.
Path operator/(Path path, std::string step);

/// As users write it: "mesh.source".
std::string pathText(PathView path);

/// An item's "key" if it has one, else its index as text.
std::string itemKey(const Value& item, std::size_t index);
std::optional<std::size_t> findItem(const Value& list, std::string_view key);

/// Null if nothing is there.
const Value* findAt(const Value& root, PathView path);

/// `root` with the value at `path` replaced or removed. Missing objects on the way are made.
/// A new member goes in front of the member `before`.
Value withValueAt(const Value& root, PathView path, const std::optional<Value>& value,
                  std::string_view before = {});

} // namespace diorama
