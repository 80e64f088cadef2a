#pragma once

#include "engine/scene/conflict.h"

namespace diorama {

/// A three-way merge by entity and field. It is always a valid tree. Where the sides disagree it keeps ours,
/// and lists both under `kConflictsKey`.
/// At the moves, deletions and orders in `unknown`, the base says nothing, so any difference is a conflict.
Scene mergeScenes(const Scene& base, const Scene& ours, const Scene& theirs,
                  std::span<const Conflict> unknown = {});

/// A stretch of edits, by the scene before and after them.
struct Revision {
    Scene before;
    Scene after;
};

/// Makes the changes of each revision in turn to another scene.
Scene rebase(std::span<const Revision> revisions, Scene onto);

} // namespace diorama
