#pragma once

#include "editor/model/entity_source.h"

namespace diorama {

/// Replaces the model of each entity by descendants, one for each node, or says through `notice` why it
/// can't.
void unpackModels(EntitySource& source, const Ids& ids);

} // namespace diorama
