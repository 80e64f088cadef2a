#pragma once

#include <glm/glm.hpp>
#include <tiny_gltf.h>

namespace diorama::gltf {

// Reading what tinygltf leaves as plain JSON. Whatever is missing or of another type gives the fallback.

inline tinygltf::Value memberOf(const tinygltf::Value& object, const std::string& key) {
    return object.Has(key) ? object.Get(key) : tinygltf::Value();
}

inline tinygltf::Value extensionOf(const tinygltf::ExtensionMap& extensions, const std::string& name) {
    return extensions.contains(name) ? extensions.at(name) : tinygltf::Value();
}

inline float numberIn(const tinygltf::Value& object, const std::string& key, float fallback) {
    const tinygltf::Value member = memberOf(object, key);
    return member.IsNumber() ? static_cast<float>(member.GetNumberAsDouble()) : fallback;
}

inline int indexIn(const tinygltf::Value& object, const std::string& key, int fallback = -1) {
    const tinygltf::Value member = memberOf(object, key);
    return member.IsInt() ? member.GetNumberAsInt() : fallback;
}

template <glm::length_t N>
glm::vec<N, float> vectorOr(const std::vector<double>& numbers, glm::vec<N, float> vector) {
    for (glm::length_t lane = 0; lane < N && numbers.size() == N; ++lane) {
        vector[lane] = static_cast<float>(numbers[lane]);
    }
    return vector;
}

inline glm::vec2 pairIn(const tinygltf::Value& object, const std::string& key, glm::vec2 fallback) {
    const tinygltf::Value list = memberOf(object, key);
    return list.ArrayLen() == 2 ? glm::vec2(list.Get(0).GetNumberAsDouble(), list.Get(1).GetNumberAsDouble())
                                : fallback;
}

} // namespace diorama::gltf
