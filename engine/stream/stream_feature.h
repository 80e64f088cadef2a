#pragma once

#include "engine/schema/schema.h"

namespace diorama {

void addStreamFeature(Schema& schema);

} // namespace diorama
