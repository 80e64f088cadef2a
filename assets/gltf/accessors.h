#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <vector>

namespace tinygltf {
class Model;
}

namespace diorama::gltf {

/// An accessor's elements, with stride, normalisation and sparse values applied. Missing lanes are (0, 0, 0,
/// 1).
std::vector<glm::vec4> readVectors(const tinygltf::Model& file, int accessor);

std::vector<std::uint32_t> readIndices(const tinygltf::Model& file, int accessor);

} // namespace diorama::gltf
