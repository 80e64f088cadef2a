#pragma once

#include "engine/schema/schema.h"

namespace diorama {

// Between a component's data and the Value that a scene would write for it.

/// Whether `fields` leaves a component or an item enabled.
bool isEnabledIn(const Value& fields);

/// A value that does not fit its field leaves the default. Returns whether any field changed.
bool fillFields(const ComponentType& type, void* data, const Value& fields);

/// The same for data that still has its defaults, so only the fields that are written are set.
void fillNewFields(const ComponentType& type, void* data, const Value& fields);

/// Items stay the same objects for as long as their keys are listed. Returns whether more than flags changed.
bool fillList(const ComponentType& type, ItemList& list, const Value& items);

/// With `all`, also the fields that are at their defaults.
std::vector<Member> readFields(const ComponentType& type, const void* data, bool all);

/// Each a component, or a field such as "health.max".
Names inputNamesOf(const Schema& schema, const InitTransform& transform);

} // namespace diorama
