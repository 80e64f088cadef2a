#pragma once

#include "engine/world/services.h"
#include "serialization/project.h"

namespace diorama {

/// Where a game's `storage` is kept, in the user's data folder. Its name comes from the project's id, or
/// without one from the project's folder.
Result<fs::path> storageFileOf(const Project& project);

/// Empty if there is none. One that is damaged is put aside, so that the next write does not destroy it.
Result<Value> readStorage(const Project& project);

Result<void> writeStorage(const Project& project, const Value& all);

/// Gives the services that storage, unless they have another.
void useStorageOf(const Project& project, WorldServices& services);

/// Gives them one that begins with `stored`, and lasts only as long as the World.
void usePrivateStorage(const Value& stored, WorldServices& services);

} // namespace diorama
