#pragma once

#include "engine/render/view.h"
#include "engine/spatial/spatial_index.h"

namespace diorama {

/// Replaces `out` by the meshes within a view-projection that the view does not hide.
inline void findMeshes(const World& world, const View& view, const glm::mat4& volume,
                       std::vector<Entity>& out, const Resolution& resolution = Resolution()) {
    out.clear();
    if (auto* index = world.system<SpatialIndex>()) {
        index->cull(Frustum(volume), out, resolution);
    }
    if (view.hides) {
        std::erase_if(out, view.hides);
    }
}

} // namespace diorama
