#pragma once

#include "assets/gltf/write/output.h"
#include "assets/raw_model.h"

namespace diorama::gltf {

/// One without tracks is left out, since glTF cannot hold it.
void addClip(const RawClip& clip, Output& output);

} // namespace diorama::gltf
