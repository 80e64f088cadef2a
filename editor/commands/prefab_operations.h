#pragma once

#include "editor/model/entity_source.h"

namespace diorama {

/// Writes entities to a new scene file at a project path, and puts an instance of it in their place.
/// Undo brings them back, and leaves the file.
Result<void> makePrefab(EntitySource& source, const Ids& ids, const std::string& path);

/// Turns an instance's members into entities of the scene. The instances among them stay instances.
void unpackInstance(EntitySource& source, const std::string& id);

void revertOverrides(EntitySource& source, const std::vector<Override>& overrides);

/// The edit that gives the prefab an override's value. Nothing if that refers to an entity outside the
/// instance, or its target is gone.
std::optional<Edit> editApplying(const Override& override, const EntitySource& prefab);

} // namespace diorama
