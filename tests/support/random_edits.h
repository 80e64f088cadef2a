#pragma once

#include "engine/scene/scene.h"

namespace diorama {

/// The edit that a number stands for. It is about one of a few ids, so a scene often refuses it.
Edit editFrom(std::uint64_t seed);

} // namespace diorama
