#pragma once

#include "assets/files.h"
#include "assets/trs.h"
#include <assimp/scene.h>
#include <map>
#include <span>

namespace diorama::convert {

/// For the nodes whose name in the scene is only an id.
using ShownNames = std::map<const aiNode*, std::string>;

/// A file as Assimp has read it.
struct Source {
    const aiScene& scene;
    const ShownNames& shownNames;
    fs::path file;

    /// Its exporters have their own units for lights, and their own use of old materials' fields.
    bool isFromBlender = false;

    bool is(std::string_view extension) const { return extensionOf(file) == extension; }
};

inline glm::vec3 toGlm(const aiVector3D& vector) {
    return {vector.x, vector.y, vector.z};
}

inline glm::vec3 toGlm(const aiColor3D& color) {
    return {color.r, color.g, color.b};
}

inline glm::quat toGlm(const aiQuaternion& rotation) {
    return {rotation.w, rotation.x, rotation.y, rotation.z};
}

inline glm::mat4 toGlm(const aiMatrix4x4& m) {
    return {m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4};
}

} // namespace diorama::convert
