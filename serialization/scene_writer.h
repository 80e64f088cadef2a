#pragma once

#include "engine/scene/scene.h"
#include "engine/schema/schema.h"

namespace diorama {

/// A scene in canonical form. The schema gives the order of components and fields.
/// The ids in `unwrittenIds` are left out.
std::string writeScene(const Scene& scene, const Schema& schema, const IdMap<std::size_t>& unwrittenIds = {});

} // namespace diorama
