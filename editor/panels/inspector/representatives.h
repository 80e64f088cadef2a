#pragma once

#include "editor/model/entity_source.h"

namespace diorama {

/// Enough of the selected entities to show each way in which they differ in a component that is no list. Of a
/// small selection it gives all. The current one is last.
Ids representativesOf(const EntitySource& source, const ComponentType& type);

} // namespace diorama
