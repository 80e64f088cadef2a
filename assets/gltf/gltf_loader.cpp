#include "assets/gltf/gltf_loader.h"

#include "assets/gltf/damaged.h"
#include "assets/gltf/geometry.h"
#include "assets/gltf/gltf_file.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace diorama {
namespace {

using gltf::checkedItem;
using gltf::Damaged;

template <glm::length_t N>
glm::vec<N, float> vectorOr(const std::vector<double>& numbers, glm::vec<N, float> vector) {
    if (numbers.size() == N) {
        std::ranges::transform(numbers, glm::value_ptr(vector),
                               [](double number) { return static_cast<float>(number); });
    }
    return vector;
}

Wrap wrapOf(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) {
        return Wrap::Clamp;
    }
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::Mirror : Wrap::Repeat;
}

Texture readTexture(const gltf::File& file, int index) {
    if (index < 0) {
        return {};
    }

    const auto& source = checkedItem(file.data.textures, index, "texture");
    const auto image = file.images.find(source.source);
    if (image == file.images.end()) {
        throw Damaged(
            fmt::format("the image of texture {} is missing, damaged or neither PNG nor JPEG", index));
    }
    if (source.sampler < 0) {
        return {image->second};
    }

    const auto& sampler = checkedItem(file.data.samplers, source.sampler, "sampler");
    return {image->second, wrapOf(sampler.wrapS), wrapOf(sampler.wrapT),
            sampler.magFilter != TINYGLTF_TEXTURE_FILTER_NEAREST};
}

float emissiveStrength(const tinygltf::Material& material) {
    const auto extension = material.extensions.find("KHR_materials_emissive_strength");
    if (extension == material.extensions.end() || !extension->second.Has("emissiveStrength")) {
        return 1;
    }
    return static_cast<float>(extension->second.Get("emissiveStrength").GetNumberAsDouble());
}

Finish readFinish(const gltf::File& file, int index) {
    if (index < 0) {
        return {};
    }

    const auto& material = checkedItem(file.data.materials, index, "material");
    const auto& pbr = material.pbrMetallicRoughness;
    const AlphaMode solidMode = material.alphaMode == "MASK" ? AlphaMode::Mask : AlphaMode::Opaque;
    return {.color = vectorOr(pbr.baseColorFactor, glm::vec4(1)),
            .emission = vectorOr(material.emissiveFactor, glm::vec3(0)) * emissiveStrength(material),
            .metallic = static_cast<float>(pbr.metallicFactor),
            .roughness = static_cast<float>(pbr.roughnessFactor),
            .colorMap = readTexture(file, pbr.baseColorTexture.index),
            .metallicRoughnessMap = readTexture(file, pbr.metallicRoughnessTexture.index),
            .emissionMap = readTexture(file, material.emissiveTexture.index),
            .alphaMode = material.alphaMode == "BLEND" ? AlphaMode::Blend : solidMode,
            .alphaCutoff = static_cast<float>(material.alphaCutoff),
            .doubleSided = material.doubleSided,
            .unlit = material.extensions.contains("KHR_materials_unlit")};
}

glm::mat4 localMatrix(const tinygltf::Node& node) {
    if (node.matrix.size() == 16) {
        return glm::make_mat4(node.matrix.data());
    }

    const glm::vec4 turn = vectorOr(node.rotation, glm::vec4(0, 0, 0, 1));
    return glm::translate(glm::mat4(1), vectorOr(node.translation, glm::vec3(0))) *
           glm::mat4_cast(glm::normalize(glm::quat(turn.w, turn.x, turn.y, turn.z))) *
           glm::scale(glm::mat4(1), vectorOr(node.scale, glm::vec3(1)));
}

std::vector<Part> readParts(const gltf::File& file, int mesh) {
    std::vector<Part> parts;
    for (const auto& primitive : checkedItem(file.data.meshes, mesh, "mesh").primitives) {
        Geometry geometry = gltf::readGeometry(file.data, primitive);
        if (!geometry.indices.empty()) {
            parts.push_back({std::make_shared<const Geometry>(std::move(geometry)),
                             readFinish(file, primitive.material)});
        }
    }
    return parts;
}

Model flatten(gltf::File file) {
    struct Visit {
        int node;
        glm::mat4 parent;
    };

    std::vector<Visit> pending;
    for (const int root : checkedItem(file.data.scenes, std::max(file.data.defaultScene, 0), "scene").nodes) {
        pending.push_back({root, glm::mat4(1)});
    }

    Model model{.companions = std::move(file.companions)};
    std::map<int, std::vector<Part>> partsOfMesh;
    std::vector<bool> visited(file.data.nodes.size());

    for (std::size_t next = 0; next < pending.size(); ++next) {
        const Visit visit = pending[next];
        const auto& node = checkedItem(file.data.nodes, visit.node, "node");
        if (visited[visit.node]) {
            throw Damaged(fmt::format("node {} has two parents or is its own ancestor", visit.node));
        }
        visited[visit.node] = true;

        const glm::mat4 matrix = visit.parent * localMatrix(node);
        for (const int child : node.children) {
            pending.push_back({child, matrix});
        }
        if (node.mesh < 0) {
            continue;
        }

        if (!partsOfMesh.contains(node.mesh)) {
            partsOfMesh[node.mesh] = readParts(file, node.mesh);
        }
        for (const Part& part : partsOfMesh[node.mesh]) {
            model.parts.push_back({part.geometry, part.finish, matrix});
        }
    }

    model.bounds = tightBounds(model);
    return model;
}

} // namespace

Result<Model> loadGltf(const fs::path& file, const fs::path& root) {
    try {
        return flatten(gltf::parseFile(file, root));
    } catch (const Damaged& damage) {
        return failure("{}", damage.what());
    } catch (const std::exception& error) {
        return failure("it is not valid glTF: {}", error.what());
    }
}

} // namespace diorama
