#pragma once

#include "assets/result.h"

namespace diorama::convert {

/// Refuses a PLY file that has less data than its header says. Assimp would make up the rest, however much
/// that is.
Result<void> checkPlyIsWhole(std::string_view bytes);

} // namespace diorama::convert
