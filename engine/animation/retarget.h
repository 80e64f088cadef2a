#pragma once

#include "assets/model.h"

namespace diorama {

/// Fits one model's clips to another whose joints have the same names. The other keeps the lengths of its own
/// bones, and may have another unit or other nodes above its skeleton. Nothing if they share no name.
std::optional<std::vector<Clip>> retargetClips(const Model& source, const Model& target);

} // namespace diorama
