#pragma once

#include "assets/model.h"
#include "engine/schema/descriptions.h"

namespace diorama {

// Finding a model's joints by name. A failure lists those that exist, and has no path yet.

Names jointNames(const Model& model);

InitResult<std::int32_t> findJoint(const Model& model, std::string_view name);

/// Fails for an entity without the policy `animation`, or whose model has not loaded.
InitResult<const Model*> findAnimatedModel(const World& world, Entity entity);

/// Also checks that it has the parent and the grandparent which bend.
InitResult<std::int32_t> findLimbTip(const Model& model, std::string_view name);

} // namespace diorama
