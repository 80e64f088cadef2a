#pragma once

#include "engine/scene/conflict.h"

namespace diorama {

/// `Both` is for a conflict that `canKeepBoth`.
enum class Side : unsigned char { Ours, Theirs, Both };

/// The edits that settle one of `conflictsIn`, and strike it off.
Edits settleConflict(const Scene& scene, std::size_t index, Side side);

/// The edits that give the place of a conflict another value, in the form that its sides have.
Edits editsChoosing(const Scene& scene, const Conflict& conflict, const MaybeValue& chosen);

} // namespace diorama
