#pragma once

#include "engine/schema/schema.h"

namespace diorama {

inline constexpr const char* kMaterialSuffix = ".material.json";

/// Adds the component `material`, the init transform `load_surface` and the system `materials`, for the
/// policies that draw something to bring.
void addMaterials(Schema& schema);

} // namespace diorama
