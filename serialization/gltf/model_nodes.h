#pragma once

#include "assets/raw_model.h"
#include "engine/world/exported_entity.h"

namespace diorama {

/// The nodes that an entity's model has been given in an export.
struct ModelNodes {
    /// By joint, or -1 for one that was left out.
    std::vector<int> ofJoints;

    /// By joint, those that have its morph targets.
    std::multimap<std::size_t, int> morphed;
};

/// Puts the entity's model, with its skins and lights, at and below the entity's own `node`.
ModelNodes addModelNodes(const ExportedEntity& entity, int node, RawModel& out);

/// Adds the tracks of a clip of that model.
void addClipTracks(const Clip& clip, const Model& model, const ModelNodes& nodes, RawClip& out);

} // namespace diorama
