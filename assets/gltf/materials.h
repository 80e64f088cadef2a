#pragma once

#include "assets/finish.h"
#include "assets/gltf/gltf_file.h"

namespace diorama::gltf {

/// -1 is glTF's default material.
Finish readFinish(const File& file, int index);

} // namespace diorama::gltf
