#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// Adds the policies `ui_panel`, `ui_text`, `ui_image` and `ui_button`. The UI feature must be there already.
void addGameUiFeature(Schema& schema);

} // namespace diorama
