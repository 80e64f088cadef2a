#pragma once

#include "assets/convert/source.h"
#include "assets/model.h"

namespace diorama::convert {

ModelLight convertLight(const aiLight& light, const Source& source);
ModelCamera convertCamera(const aiCamera& camera, float metresPerUnit);

} // namespace diorama::convert
