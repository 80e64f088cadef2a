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

/// The overrides of those of the entities that are instances or members, each once.
std::vector<Override> overridesAmong(const EntitySource& source, const Ids& ids);

/// Writes a variant at a project path: a prefab that is this instance with its overrides. An instance of it
/// takes this one's place.
Result<void> makeVariant(EntitySource& source, const std::string& id, const std::string& path);

} // namespace diorama
