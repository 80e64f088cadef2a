#pragma once

#include "assets/gltf/gltf_file.h"

namespace diorama::gltf {

/// Works out from its counts alone how much memory a model would take. Throws Damaged if that is too much.
void checkModelSize(const File& file, double imageBytes);

} // namespace diorama::gltf
