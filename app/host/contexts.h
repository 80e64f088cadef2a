#pragma once

#include "app/screen/context.h"
#include "assets/result.h"

#include <memory>

namespace diorama {

/// With `paced`, presenting waits for the display.
Result<std::unique_ptr<Context>> openWindow(const std::string& title, glm::ivec2 size, bool paced);

/// Needs no display server.
Result<std::unique_ptr<Context>> openHeadless(glm::ivec2 size);

} // namespace diorama
