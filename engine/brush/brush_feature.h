#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// Adds the component `brush`. It is added first, so that it comes before `material` in files and in the
/// inspector.
void describeBrush(Schema& schema);

/// Adds the policy `brush`. Its component, and the render and physics features, must be there already.
void addBrushFeature(Schema& schema);

} // namespace diorama
