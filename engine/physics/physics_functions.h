#pragma once

#include "engine/schema/schema.h"

namespace diorama {

// As `entity:walk`, `entity:jump` and `entity:isGrounded`.
void walkAt(World& world, Entity entity, glm::vec3 velocity);
void jumpAt(World& world, Entity entity, double speed);
bool isGrounded(const World& world, Entity entity);

/// Adds what scripts call to cast rays, push bodies and steer characters.
void addPhysicsFunctions(Schema& schema);

} // namespace diorama
