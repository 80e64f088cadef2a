#pragma once

#include <glm/glm.hpp>
#include <tiny_gltf.h>

#include <memory>
#include <optional>

namespace draco {
class Mesh;
}

namespace diorama::gltf {

/// A compressed primitive, decoded. tinygltf can do that too, but trusts every index on the way.
class DracoMesh {
public:
    /// Throws Damaged.
    DracoMesh(const tinygltf::Model& file, const tinygltf::Value& extension);
    ~DracoMesh();

    /// Nothing if that attribute is not compressed.
    std::optional<std::vector<glm::vec4>> read(const std::string& attribute,
                                               const tinygltf::Accessor& accessor) const;
    std::vector<std::uint32_t> indices() const;

private:
    const tinygltf::Value& extension_;
    std::unique_ptr<draco::Mesh> mesh_;
};

} // namespace diorama::gltf
