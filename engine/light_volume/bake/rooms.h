#pragma once

#include "engine/light_volume/bake/light_paths.h"
#include "engine/light_volume/bake/probe_links.h"

namespace diorama {

/// Finds the rooms of a set whose layers are baked, gives each probe one, and takes pictures in each.
void addRooms(ProbeSet& set, const Tracer& tracer, const LightPaths& paths, const ProbeLinks& links);

} // namespace diorama
