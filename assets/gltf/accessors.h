#pragma once

#include <glm/glm.hpp>

#include <cstdint>
#include <span>
#include <vector>

namespace tinygltf {
class Model;
}

namespace diorama::gltf {

/// An accessor's elements, with stride, normalisation and sparse values applied. Missing lanes are (0, 0, 0,
/// 1).
std::vector<glm::vec4> readVectors(const tinygltf::Model& file, int accessor);

std::vector<std::uint32_t> readIndices(const tinygltf::Model& file, int accessor);

/// The same, as one run of numbers. Throws Damaged unless each element has that many.
std::vector<float> readNumbers(const tinygltf::Model& file, int accessor, std::size_t lanes);

/// What a buffer view holds.
std::span<const unsigned char> bytesOf(const tinygltf::Model& file, int view);

/// The whole number that a normalised 1 is stored as.
double largestOf(int componentType);

} // namespace diorama::gltf
