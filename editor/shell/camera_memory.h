#pragma once

#include "assets/files.h"
#include "editor/viewport/orbit_camera.h"

namespace diorama {

/// Where the user last looked at a scene from is kept in their settings, never in the scene's file.
void rememberCamera(const fs::path& scene, const OrbitCamera& camera);
std::optional<OrbitCamera> recallCamera(const fs::path& scene);

} // namespace diorama
