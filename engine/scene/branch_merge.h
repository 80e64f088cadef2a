#pragma once

#include "engine/scene/scene.h"
#include "engine/schema/diagnostic.h"

#include <functional>

namespace diorama {

/// What `check` would say of a scene.
using ProblemFinder = std::function<Diagnostics(const Scene&)>;

/// Merges two branches as git hands them over. Beyond what `mergeScenes` finds, these are conflicts too:
/// a file that both have added, for which `base` is null; a conflict in a base that git has itself merged,
/// which the sides have settled differently; and an error that neither side has alone.
Scene mergeBranches(const Scene* base, const Scene& ours, const Scene& theirs,
                    const ProblemFinder& problemsOf);

} // namespace diorama
