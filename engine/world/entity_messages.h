#pragma once

#include "engine/schema/schema.h"

namespace diorama {

inline constexpr const char* kEntityMessagesSystem = "entity_messages";

/// Adds the system that carries out entity.create, entity.destroy, entity.set_active and entity.set_enabled.
void addEntityMessages(Schema& schema);

} // namespace diorama
