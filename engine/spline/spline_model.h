#pragma once

#include "engine/spline/components.h"

namespace diorama {

/// Moves a point of the spline's space up or down onto the ground.
using Grounding = std::function<glm::vec3(const glm::vec3&)>;

/// What a spline draws. It fails if that would be too much.
Result<Model> modelAlong(const Spline& spline, const SplineCurve& curve, const Grounding& grounded);

} // namespace diorama
