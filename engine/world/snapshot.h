#pragma once

#include "engine/world/world.h"

namespace diorama {

/// An entity as it is now: its flags, resolved policies, every authored field, and what systems report.
Value snapshotOf(const World& world, Entity entity);

} // namespace diorama
