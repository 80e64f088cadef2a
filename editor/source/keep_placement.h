#pragma once

#include "editor/source/entity_source.h"
#include "engine/scene/edit.h"
#include "engine/world/world.h"

namespace diorama {

/// From best to worst.
enum class Kept : unsigned char {
    Exactly,
    /// The rest would need shear.
    OnlyPosition,
    /// The new parent has a scale of zero.
    NotInFlatParent,
    /// Its transform has a wrong value, which must not be overwritten.
    NotWithWrongValue
};

/// Adds the edits that leave an entity where it is in the world once it is under `newParent`.
Kept keepPlacement(const EntitySource& source, Entity entity, Entity newParent, Edits& out);

} // namespace diorama
