#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// Adds the render pass `particles`.
void addParticlePass(Schema& schema);

/// The two stages of its shader, which lack only the preamble. `lighting` is what the renderer offers.
std::pair<std::string, std::string> particleShader(const std::string& lighting, bool isLit);

} // namespace diorama
