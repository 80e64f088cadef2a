#pragma once

#include "assets/files.h"
#include "engine/schema/schema.h"
#include "engine/world/services.h"

namespace diorama {

/// A Schema with what a project's plugins declare. If one of them fails, none adds anything.
/// One whose file is missing is reported without a place, under the path "plugins".
Schema withPlugins(Schema schema, const fs::path& root, const Names& paths, const WorldServices& services,
                   Diagnostics& diagnostics);

/// The project paths of the files on which that Schema depends.
Names pluginFiles(const Schema& schema);

} // namespace diorama
