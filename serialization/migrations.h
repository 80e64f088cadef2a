#pragma once

#include "engine/scene/scene.h"

namespace diorama {

/// The edits that bring a scene from one format version to the next.
using Migration = Edits (*)(const Scene& older);

/// The first leads from version 1 to 2, and the last to this build's.
std::span<const Migration> sceneMigrations();

/// Runs the steps that come after `version`. If one is refused, the scene stays at the version before it.
Result<void> migrate(Scene& scene, int version, std::span<const Migration> steps = sceneMigrations());

} // namespace diorama
