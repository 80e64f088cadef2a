#pragma once

#include <string>

struct aiScene;

namespace diorama {

/// Adds a scene's lights and cameras to the .glb that Assimp has made of it, since its exporter leaves them
/// out.
std::string withFixtures(const std::string& glb, const aiScene& scene);

} // namespace diorama
