#pragma once

#include "assets/aabb.h"
#include "assets/image.h"

#include <filesystem>
#include <memory>
#include <vector>

namespace diorama {

struct Vertex {
    glm::vec3 position{0};
    /// Zero where the surface is to be shaded flat.
    glm::vec3 normal{0};
    glm::vec2 uv{0};
    glm::vec4 color{1};
};

enum class Topology : std::uint8_t { Triangles, Lines, Points };

/// Every index is known to name a vertex.
struct Geometry {
    Topology topology = Topology::Triangles;
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
};

enum class Wrap : std::uint8_t { Repeat, Mirror, Clamp };

struct Texture {
    /// Null for no texture.
    std::shared_ptr<const Image> image;
    Wrap wrapU = Wrap::Repeat;
    Wrap wrapV = Wrap::Repeat;
    bool smooth = true;
};

enum class AlphaMode : std::uint8_t { Opaque, Mask, Blend };

/// A metallic-roughness material, as in glTF. Colours are linear.
struct Finish {
    glm::vec4 color{1};
    glm::vec3 emission{0};
    float metallic = 0;
    float roughness = 0.6f;
    Texture colorMap;
    Texture metallicRoughnessMap;
    Texture emissionMap;
    AlphaMode alphaMode = AlphaMode::Opaque;
    float alphaCutoff = 0.5f;
    bool doubleSided = false;
    bool unlit = false;
};

struct Part {
    std::shared_ptr<const Geometry> geometry;
    Finish finish;
    /// From the geometry's space to the model's.
    glm::mat4 placement{1};
};

struct Model {
    std::vector<Part> parts;
    Aabb bounds;
    /// The other files that it was read from: buffers and images.
    std::vector<std::filesystem::path> companions;
};

/// The box around every vertex of `model` after it is moved by `matrix`.
Aabb tightBounds(const Model& model, const glm::mat4& matrix = glm::mat4(1));

} // namespace diorama
