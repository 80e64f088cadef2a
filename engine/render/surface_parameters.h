#pragma once

#include "assets/surface_function.h"
#include "engine/schema/field.h"

namespace diorama {

// The parameters of a surface function, as fields and as the shader takes them.

Fields fieldsOf(const SurfaceFunction& function);
std::vector<glm::vec4> defaultsOf(const SurfaceFunction& function);

/// Changes those of `values` for which `written` has something that fits.
void setParameters(const SurfaceFunction& function, const Value& written, std::span<glm::vec4> values);

} // namespace diorama
