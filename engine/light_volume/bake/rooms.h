#pragma once

#include "engine/light_volume/bake/light_paths.h"
#include "engine/light_volume/bake/probe_links.h"

namespace diorama {

/// Finds the rooms of a set whose layers are baked, gives each probe one, and takes a picture in each.
/// `radiances` are those of its layers.
void addRooms(ProbeSet& set, std::span<const glm::vec3> radiances, const Tracer& tracer,
              const LightPaths& paths, const ProbeLinks& links);

} // namespace diorama
