#include "assets/gltf/write/mesh_writer.h"

#include <algorithm>
#include <tiny_gltf.h>

namespace diorama::gltf {
namespace {

/// An accessor of what `read` gives for each record.
template <class Records, class Read>
int addAttribute(Output& output, const Records& records, Read read, bool withBounds = false) {
    constexpr std::size_t kLanes = sizeof(std::invoke(read, records.front())) / sizeof(float);
    std::vector<float> numbers;
    numbers.reserve(records.size() * kLanes);
    for (const auto& record : records) {
        const auto vector = std::invoke(read, record);
        for (glm::length_t lane = 0; lane < vector.length(); ++lane) {
            numbers.push_back(vector[lane]);
        }
    }
    return output.addFloats(numbers, kLanes, ViewTarget::Vertices, withBounds);
}

template <class Vector>
bool isSet(const Geometry& geometry, Vector Vertex::*member) {
    return std::ranges::any_of(geometry.vertices,
                               [&](const Vertex& vertex) { return vertex.*member != Vertex().*member; });
}

glm::vec3 unitOr(const glm::dvec3& vector, const glm::vec3& fallback) {
    return glm::length(vector) > 0 ? glm::vec3(glm::normalize(vector)) : fallback;
}

/// glTF wants no joint twice, and joint 0 where there is no weight.
Influence tidied(Influence influence) {
    for (int lane = 3; lane >= 0; --lane) {
        for (int earlier = 0; earlier < lane; ++earlier) {
            if (influence.joints[earlier] == influence.joints[lane]) {
                influence.weights[earlier] += std::exchange(influence.weights[lane], 0.0f);
            }
        }
        if (influence.weights[lane] == 0) {
            influence.joints[lane] = 0;
        }
    }
    influence.weights = glm::min(influence.weights, 1.0f);
    return influence;
}

int modeOf(Topology topology) {
    return std::array{TINYGLTF_MODE_TRIANGLES, TINYGLTF_MODE_LINE, TINYGLTF_MODE_POINTS}.at(
        static_cast<std::size_t>(topology));
}

} // namespace

int MeshWriter::add(const RawNode& node) {
    std::vector<std::pair<const Json*, int>> key;
    for (const RawPrimitive& primitive : node.primitives) {
        Needs needs{.influences = node.skin >= 0, .morphCount = node.weights.size()};
        for (const Texture& map : primitive.material->maps) {
            needs.uv |= map.image != nullptr;
            needs.secondUv |= map.image && map.usesSecondUv;
        }
        key.emplace_back(&primitiveOf(*primitive.geometry, needs), materials_.add(*primitive.material));
    }

    const auto [known, isNew] = meshes_.try_emplace(key);
    if (isNew) {
        Json mesh{{"name", node.name}};
        if (!node.morphNames.empty() && node.morphNames.size() == node.weights.size()) {
            mesh["extras"]["targetNames"] = node.morphNames;
        }
        for (const auto& [primitive, material] : key) {
            mesh["primitives"].emplace_back(*primitive)["material"] = material;
        }
        known->second = output_.add("meshes", std::move(mesh));
    }
    return known->second;
}

const Json& MeshWriter::primitiveOf(const Geometry& geometry, const Needs& needs) {
    Json& primitive = primitives_[{&geometry, needs}];
    if (!primitive.is_null()) {
        return primitive;
    }

    // One by one, so that the accessors' order is the same with any compiler.
    primitive["mode"] = modeOf(geometry.topology);
    primitive["attributes"] = attributesOf(geometry, needs);
    primitive["indices"] = output_.addWholeNumbers(geometry.indices, 1, ViewTarget::Indices);
    if (needs.morphCount > 0) {
        primitive["targets"] =
            targetsOf(geometry, needs.morphCount, primitive["attributes"].contains("NORMAL"));
    }
    return primitive;
}

Json MeshWriter::attributesOf(const Geometry& geometry, const Needs& needs) {
    const std::vector<Vertex>& vertices = geometry.vertices;
    Json attributes{{"POSITION", addAttribute(output_, vertices, &Vertex::position, true)}};

    if (isSet(geometry, &Vertex::normal)) {
        attributes["NORMAL"] = addAttribute(output_, vertices, [](const Vertex& vertex) {
            return unitOr(vertex.normal, {0, 1, 0});
        });
    }
    if (geometry.hasTangents && attributes.contains("NORMAL")) {
        attributes["TANGENT"] = addAttribute(output_, vertices, [](const Vertex& vertex) {
            return glm::vec4(unitOr(glm::vec3(vertex.tangent), {1, 0, 0}), vertex.tangent.w < 0 ? -1 : 1);
        });
    }

    const bool hasSecondUv = needs.secondUv || isSet(geometry, &Vertex::secondUv);
    if (needs.uv || hasSecondUv || isSet(geometry, &Vertex::uv)) {
        attributes["TEXCOORD_0"] = addAttribute(output_, vertices, &Vertex::uv);
    }
    if (hasSecondUv) {
        attributes["TEXCOORD_1"] = addAttribute(output_, vertices, &Vertex::secondUv);
    }
    if (isSet(geometry, &Vertex::color)) {
        attributes["COLOR_0"] = addAttribute(
            output_, vertices, [](const Vertex& vertex) { return glm::clamp(vertex.color, 0.0f, 1.0f); });
    }

    if (needs.influences) {
        std::vector<std::uint32_t> joints;
        for (const Influence& influence : geometry.influences) {
            const glm::u16vec4 four = tidied(influence).joints;
            joints.insert(joints.end(), {four.x, four.y, four.z, four.w});
        }
        attributes["JOINTS_0"] = output_.addWholeNumbers(joints, 4, ViewTarget::Vertices);
        attributes["WEIGHTS_0"] = addAttribute(output_, geometry.influences, [](const Influence& influence) {
            return tidied(influence).weights;
        });
    }
    return attributes;
}

Json MeshWriter::targetsOf(const Geometry& geometry, std::size_t count, bool withNormals) {
    // All primitives of a mesh must have equally many.
    const std::vector<MorphOffset> still(geometry.vertices.size());

    Json targets;
    for (std::size_t index = 0; index < count; ++index) {
        const std::span<const MorphOffset> offsets =
            index < geometry.morphCount()
                ? std::span(geometry.morphs).subspan(index * still.size(), still.size())
                : std::span(still);

        Json& target = targets.emplace_back(
            Json{{"POSITION", addAttribute(output_, offsets, &MorphOffset::position, true)}});
        if (withNormals) {
            target["NORMAL"] = addAttribute(output_, offsets, &MorphOffset::normal);
        }
    }
    return targets;
}

} // namespace diorama::gltf
