#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// Adds the policies `animation`, `ik`, `attachment`, `skin_cpu` and `skin_gpu`.
void addAnimationFeature(Schema& schema);

} // namespace diorama
