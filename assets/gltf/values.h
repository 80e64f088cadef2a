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

template <glm::length_t N>
glm::vec<N, float> vectorIn(const tinygltf::Value& object, const std::string& key,
                            glm::vec<N, float> vector) {
    const tinygltf::Value list = memberOf(object, key);
    for (glm::length_t lane = 0; lane < N && list.ArrayLen() == N; ++lane) {
        vector[lane] = static_cast<float>(list.Get(lane).GetNumberAsDouble());
    }
    return vector;
}

inline std::vector<tinygltf::Value> itemsIn(const tinygltf::Value& object, const std::string& key) {
    const tinygltf::Value list = memberOf(object, key);
    return list.IsArray() ? list.Get<tinygltf::Value::Array>() : std::vector<tinygltf::Value>();
}

inline std::string textIn(const tinygltf::Value& object, const std::string& key) {
    const tinygltf::Value member = memberOf(object, key);
    return member.IsString() ? member.Get<std::string>() : std::string();
}

} // namespace diorama::gltf
