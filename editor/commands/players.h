#pragma once

#include "engine/scene/edit.h"
#include "engine/spatial/transform.h"
#include "engine/walker/components.h"
#include "engine/world/world.h"

namespace diorama {

/// A ready walker that stands at its origin, and then its children. None has an id yet.
std::vector<SceneEntity> playerEntities(WalkerView view);

struct PlayStart {
    Edits edits;

    /// Nothing below the start was solid, so the meshes were made so.
    bool madeMeshesSolid = false;
};

/// What it takes to walk a running level from a place: its own walker goes there, or it gets one.
PlayStart startAt(const World& world, const Transform& place, const std::function<std::string()>& newId);

} // namespace diorama
