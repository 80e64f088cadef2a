#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// Adds the component `spline`. It is added first, so that it comes before `material` in files and in the
/// inspector.
void describeSpline(Schema& schema);

/// Adds the policies `spline` and `follower`. The render and physics features must be there already.
void addSplineFeature(Schema& schema);

} // namespace diorama
