#pragma once

#include "assets/raw_model.h"
#include "assets/result.h"

namespace diorama {

/// The bytes of a .glb file. Equal meshes, materials, images and keys are in it once.
Result<std::string> encodeGlb(const RawModel& model);

/// Whether that file is a scene's export as we wrote it, so that nobody's own work is in it.
bool isExportedGlb(std::string_view bytes);

} // namespace diorama
