#include "assets/gltf/geometry.h"

#include "assets/gltf/accessors.h"
#include "assets/gltf/damaged.h"
#include "assets/gltf/draco_mesh.h"

#include <tiny_gltf.h>

#include "assets/gltf/names.h"
#include <algorithm>
#include <numeric>
#include <span>

namespace diorama::gltf {
namespace {

using Indices = std::vector<std::uint32_t>;

/// A primitive's attributes, compressed or not. All have as many values as the first that was read.
class Attributes {
public:
    Attributes(const tinygltf::Model& file, const tinygltf::Primitive& primitive)
        : file_(file), primitive_(primitive) {
        if (const auto extension = primitive.extensions.find(kDracoExtension);
            extension != primitive.extensions.end()) {
            draco_.emplace(file, extension->second);
        }
    }

    /// None if there is no such attribute.
    std::vector<glm::vec4> read(const std::string& name) {
        return read(name, primitive_.attributes, draco_.has_value());
    }
    std::vector<glm::vec4> readMorph(const std::string& name, std::size_t target) {
        return read(name, primitive_.targets[target], false);
    }

    Indices indices() const {
        if (draco_ || primitive_.indices >= 0) {
            return draco_ ? draco_->indices() : readIndices(file_, primitive_.indices);
        }

        Indices inOrder(count_.value_or(0));
        std::iota(inOrder.begin(), inOrder.end(), 0);
        return inOrder;
    }

    int mode() const { return draco_ ? TINYGLTF_MODE_TRIANGLES : primitive_.mode; }

private:
    std::vector<glm::vec4> read(const std::string& name, const std::map<std::string, int>& accessors,
                                bool mayBeCompressed) {
        const auto found = accessors.find(name);
        if (found == accessors.end()) {
            return {};
        }

        auto decoded = mayBeCompressed
                           ? draco_->read(name, checkedItem(file_.accessors, found->second, "accessor"))
                           : std::nullopt;
        std::vector<glm::vec4> values = decoded ? std::move(*decoded) : readVectors(file_, found->second);
        if (count_.value_or(values.size()) != values.size()) {
            throw Damaged(fmt::format("{} has {} values for {} vertices", name, values.size(), *count_));
        }

        count_ = values.size();
        return values;
    }

    const tinygltf::Model& file_;
    const tinygltf::Primitive& primitive_;
    std::optional<DracoMesh> draco_;
    std::optional<std::size_t> count_;
};

/// Returns whether there were any.
template <class Record, class Vector>
bool store(const std::vector<glm::vec4>& values, Vector Record::*member, std::span<Record> records) {
    for (std::size_t i = 0; i < values.size(); ++i) {
        records[i].*member = Vector(values[i]);
    }
    return !values.empty();
}

/// Of a vertex with more than four joints, the strongest four are kept.
std::vector<Influence> readInfluences(Attributes& attributes) {
    std::vector<Influence> influences;
    for (int set = 0;; ++set) {
        const std::vector<glm::vec4> joints = attributes.read(fmt::format("JOINTS_{}", set));
        const std::vector<glm::vec4> weights = attributes.read(fmt::format("WEIGHTS_{}", set));
        if (joints.empty() || weights.empty()) {
            break;
        }

        influences.resize(joints.size(), {.weights = glm::vec4(0)});
        for (std::size_t i = 0; i < joints.size(); ++i) {
            for (int lane = 0; lane < 4; ++lane) {
                float* kept = &influences[i].weights.x;
                if (const auto weakest = static_cast<int>(std::min_element(kept, kept + 4) - kept);
                    weights[i][lane] > kept[weakest]) {
                    kept[weakest] = weights[i][lane];
                    influences[i].joints[weakest] =
                        static_cast<std::uint16_t>(std::clamp(joints[i][lane], 0.0f, 65535.0f));
                }
            }
        }
    }

    for (Influence& influence : influences) {
        const float sum = glm::dot(influence.weights, glm::vec4(1));
        influence.weights = sum > 0 ? influence.weights / sum : Influence().weights;
    }
    return influences;
}

Indices linesOfStrip(const Indices& strip, bool closed) {
    Indices lines;
    for (std::size_t i = 1; i < strip.size() + (closed ? 1 : 0); ++i) {
        lines.insert(lines.end(), {strip[i - 1], strip[i % strip.size()]});
    }
    return lines;
}

Indices trianglesOfStrip(const Indices& strip) {
    Indices triangles;
    for (std::size_t i = 0; i + 2 < strip.size(); ++i) {
        triangles.insert(triangles.end(), {strip[i], strip[i + 1 + i % 2], strip[i + 2 - i % 2]});
    }
    return triangles;
}

Indices trianglesOfFan(const Indices& fan) {
    Indices triangles;
    for (std::size_t i = 1; i + 1 < fan.size(); ++i) {
        triangles.insert(triangles.end(), {fan[0], fan[i], fan[i + 1]});
    }
    return triangles;
}

std::pair<Topology, Indices> asList(int mode, Indices indices) {
    switch (mode) {
    case TINYGLTF_MODE_POINTS:
        return {Topology::Points, std::move(indices)};
    case TINYGLTF_MODE_LINE:
        return {Topology::Lines, std::move(indices)};
    case TINYGLTF_MODE_LINE_LOOP:
    case TINYGLTF_MODE_LINE_STRIP:
        return {Topology::Lines, linesOfStrip(indices, mode == TINYGLTF_MODE_LINE_LOOP)};
    case TINYGLTF_MODE_TRIANGLES:
        indices.resize(indices.size() / 3 * 3);
        return {Topology::Triangles, std::move(indices)};
    case TINYGLTF_MODE_TRIANGLE_STRIP:
        return {Topology::Triangles, trianglesOfStrip(indices)};
    case TINYGLTF_MODE_TRIANGLE_FAN:
        return {Topology::Triangles, trianglesOfFan(indices)};
    default:
        throw Damaged(fmt::format("a mesh has the unknown mode {}", mode));
    }
}

} // namespace

Geometry readGeometry(const tinygltf::Model& file, const tinygltf::Primitive& primitive) {
    Attributes attributes(file, primitive);
    const std::vector<glm::vec4> positions = attributes.read("POSITION");
    if (positions.empty()) {
        return {};
    }

    Geometry geometry{.vertices = std::vector<Vertex>(positions.size())};
    const std::span vertices(geometry.vertices);
    store(positions, &Vertex::position, vertices);
    store(attributes.read("TEXCOORD_0"), &Vertex::uv, vertices);
    store(attributes.read("TEXCOORD_1"), &Vertex::secondUv, vertices);
    store(attributes.read("COLOR_0"), &Vertex::color, vertices);

    const bool hasNormals = store(attributes.read("NORMAL"), &Vertex::normal, vertices);
    geometry.hasTangents = hasNormals && store(attributes.read("TANGENT"), &Vertex::tangent, vertices);
    geometry.influences = readInfluences(attributes);

    geometry.morphs.resize(primitive.targets.size() * vertices.size());
    for (std::size_t target = 0; target < primitive.targets.size(); ++target) {
        const std::span offsets = std::span(geometry.morphs).subspan(target * vertices.size());
        store(attributes.readMorph("POSITION", target), &MorphOffset::position, offsets);
        if (hasNormals) {
            store(attributes.readMorph("NORMAL", target), &MorphOffset::normal, offsets);
        }
    }

    Indices indices = attributes.indices();
    if (!indices.empty() && std::ranges::max(indices) >= geometry.vertices.size()) {
        throw Damaged(fmt::format("a mesh refers to vertex {}, but has {}", std::ranges::max(indices),
                                  geometry.vertices.size()));
    }

    std::tie(geometry.topology, geometry.indices) = asList(attributes.mode(), std::move(indices));
    return geometry;
}

} // namespace diorama::gltf
