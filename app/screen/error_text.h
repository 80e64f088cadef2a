#pragma once

#include "engine/schema/diagnostic.h"

namespace diorama {

/// The first few errors, each as a paragraph, for a player who sees no terminal.
std::string errorsAsText(const Diagnostics& diagnostics);

} // namespace diorama
