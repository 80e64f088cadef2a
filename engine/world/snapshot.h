#pragma once

#include "engine/scene/scene_entity.h"
#include "engine/world/world.h"

namespace diorama {

/// An entity as it is now: its flags, resolved policies, every authored field, and what systems report.
Value snapshotOf(const World& world, Entity entity);

/// The fields of the derived components of plugins, by component. Null if there are none.
Value derivedValuesOf(const World& world, Entity entity);

/// An entity as it is now, as a scene would hold it: without the fields that are at their defaults.
SceneEntity authoredFormOf(const World& world, Entity entity);

} // namespace diorama
