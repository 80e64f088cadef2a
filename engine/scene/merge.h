#pragma once

#include "engine/scene/conflict.h"

namespace diorama {

/// A three-way merge by entity and field. It is always a valid tree. Where the sides disagree it keeps ours,
/// and lists both under `kConflictsKey`.
Scene mergeScenes(const Scene& base, const Scene& ours, const Scene& theirs);

} // namespace diorama
