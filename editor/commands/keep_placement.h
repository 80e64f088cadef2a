#pragma once

#include "editor/model/entity_source.h"
#include "engine/scene/edit.h"
#include "engine/spatial/transform.h"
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

/// Adds the edits that leave an entity where it is in the world once its parent's world matrix is `to`.
Kept keepPlacement(const EntitySource& source, Entity entity, const glm::mat4& to, Edits& out);

/// An entity without a transform is placed by the nearest ones below it that have one.
std::vector<Entity> placedPartsOf(const World& world, Entity entity);

/// Such a transform must not be overwritten with what the World made of it.
bool hasWrongTransform(const EntitySource& source, Entity entity);

/// Adds an edit for each field that differs. Numbers that don't differ keep their digits.
void setTransform(const SceneEntity& authored, const Transform& from, const Transform& to, Edits& out);

/// Writes a new entity's transform, to a tenth of a millimetre and without the fields that are at their
/// defaults.
void writeTransform(SceneEntity& entity, const Transform& transform);

/// To a tenth of a millimetre.
Value roundedValue(const glm::vec3& vector);

} // namespace diorama
