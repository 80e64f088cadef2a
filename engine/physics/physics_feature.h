#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// Adds the policies `collider`, `rigidbody` and `character`.
void addPhysicsFeature(Schema& schema);

} // namespace diorama
