#pragma once

#include "assets/files.h"
#include "editor/source/marks.h"
#include "editor/viewport/orbit_camera.h"

namespace diorama {

/// Where the user last looked at a scene from is kept in their settings, never in the scene's file.
void rememberCamera(const fs::path& scene, const OrbitCamera& camera);
std::optional<OrbitCamera> recallCamera(const fs::path& scene);

/// So is what they have hidden and locked.
void rememberMarks(const fs::path& scene, const Marks& marks);
Marks recallMarks(const fs::path& scene);

} // namespace diorama
