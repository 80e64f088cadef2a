#pragma once

#include "assets/model.h"
#include "engine/scene/edit.h"

namespace diorama {

/// An entity for each node in a model's scene, depth first, with its mesh, light and camera.
/// `source` is the model's project path, and `idFor` is asked once for each joint.
std::vector<PlacedEntity> entitiesOf(const Model& model, const std::string& source, const std::string& parent,
                                     const std::function<std::string(std::size_t joint)>& idFor);

} // namespace diorama
