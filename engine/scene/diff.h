#pragma once

#include "engine/scene/scene.h"

namespace diorama {

/// The edits that turn one scene into another. They move as few entities as will do, and set single fields.
Edits editsBetween(const Scene& from, const Scene& to);

/// The same in plain words, a line for each entity that came, went or moved, and for each field.
std::vector<std::string> describeChanges(const Scene& from, const Scene& to);

// What comparing values is made of.

using MaybeValue = std::optional<Value>;

/// An object's keys, or a list's item keys.
std::vector<std::string> stepsOf(const MaybeValue& value);
MaybeValue valueBelow(const MaybeValue& value, const std::string& step);

/// Whether it is missing or is an object of separate values, which a reference is not.
bool isRecord(const MaybeValue& value);

/// Whether it is missing or is a list of objects, each with a key of its own.
bool isItemList(const MaybeValue& value);

/// For people to read, with every digit; "(not set)" if it is missing.
std::string exactText(const MaybeValue& value);

} // namespace diorama
