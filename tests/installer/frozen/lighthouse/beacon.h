#pragma once

#include "engine/schema/schema.h"

namespace lighthouse {

/// The built-in Schema, with the policy `beacon` and the script `native:sweep`.
diorama::Schema schemaWithBeacons();

} // namespace lighthouse
