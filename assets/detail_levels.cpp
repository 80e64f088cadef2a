#include "assets/detail_levels.h"

#include <algorithm>
#include <array>
#include <meshoptimizer.h>
#include <span>
#include <utility>

namespace diorama {

namespace {

constexpr std::size_t kFewestTriangles = 96;

/// In pixels: how far a level's surface may lie from the mesh's, and how long its edges may be. The second
/// keeps colours, textures and bending, which the simplifier does not see.
constexpr float kLargestError = 0.5f;
constexpr float kLongestMeanEdge = 8;

/// A mesh with hard edges has a vertex for each face that meets at a corner, and the simplifier would keep
/// them all. So it gets one for all that differ only in their normals, and each triangle takes the best of
/// them later.
class Welded {
public:
    explicit Welded(const Geometry& geometry) : vertices_(geometry.vertices), weldOf_(vertices_.size()) {
        const auto stream = [&]<class T>(const T& first) {
            return meshopt_Stream{&first, sizeof(T), sizeof(Vertex)};
        };
        const std::array streams{stream(vertices_[0].position), stream(vertices_[0].uv),
                                 stream(vertices_[0].color), stream(vertices_[0].secondUv)};
        positions_.resize(meshopt_generateVertexRemapMulti(weldOf_.data(), geometry.indices.data(),
                                                           geometry.indices.size(), vertices_.size(),
                                                           streams.data(), streams.size()));

        first_.assign(positions_.size(), kEnd);
        next_.resize(vertices_.size());
        for (std::uint32_t vertex = 0; vertex < vertices_.size(); ++vertex) {
            // One that no triangle uses has no weld.
            if (const std::uint32_t weld = weldOf_[vertex]; weld != kEnd) {
                positions_[weld] = vertices_[vertex].position;
                next_[vertex] = std::exchange(first_[weld], vertex);
            }
        }
    }

    std::span<const glm::vec3> positions() const { return positions_; }

    std::vector<std::uint32_t> weld(std::vector<std::uint32_t> indices) const {
        std::ranges::transform(indices, indices.begin(),
                               [&](std::uint32_t vertex) { return weldOf_[vertex]; });
        return indices;
    }

    /// As long as twice the area of the triangle that begins there.
    glm::vec3 normalOf(const std::uint32_t* welds) const {
        return glm::cross(positions_[welds[1]] - positions_[welds[0]],
                          positions_[welds[2]] - positions_[welds[0]]);
    }

    std::vector<std::uint32_t> unweld(std::span<const std::uint32_t> welds) const {
        std::vector<std::uint32_t> indices(welds.size());
        for (std::size_t corner = 0; corner < welds.size(); ++corner) {
            indices[corner] = vertexFacing(welds[corner], normalOf(&welds[corner / 3 * 3]));
        }
        return indices;
    }

private:
    static constexpr std::uint32_t kEnd = UINT32_MAX;

    /// The tip of a cone may have thousands.
    static constexpr int kMostTried = 32;

    std::uint32_t vertexFacing(std::uint32_t weld, const glm::vec3& way) const {
        std::uint32_t best = first_[weld];
        int tried = 0;
        for (std::uint32_t other = next_[best]; other != kEnd && ++tried < kMostTried; other = next_[other]) {
            if (glm::dot(vertices_[other].normal, way) > glm::dot(vertices_[best].normal, way)) {
                best = other;
            }
        }
        return best;
    }

    std::span<const Vertex> vertices_;
    std::vector<std::uint32_t> weldOf_;
    std::vector<glm::vec3> positions_;

    /// The vertices of each weld, as a linked list.
    std::vector<std::uint32_t> first_;
    std::vector<std::uint32_t> next_;
};

/// False also for NaN.
bool isOfUsualSize(const Vertex& vertex) {
    return glm::all(glm::lessThan(glm::abs(vertex.position), glm::vec3(1e9f)));
}

float meanEdgeOf(const Welded& mesh, std::span<const std::uint32_t> welds) {
    double doubledArea = 0;
    for (std::size_t corner = 0; corner < welds.size(); corner += 3) {
        doubledArea += glm::length(mesh.normalOf(&welds[corner]));
    }
    return static_cast<float>(std::sqrt(doubledArea * 3 / static_cast<double>(welds.size())));
}

} // namespace

std::vector<DetailLevel> detailLevelsOf(const Geometry& geometry) {
    if (geometry.topology != Topology::Triangles || geometry.indices.size() < 3 * kFewestTriangles ||
        geometry.indices.size() % 3 != 0 || !std::ranges::all_of(geometry.vertices, isOfUsualSize)) {
        return {};
    }

    const Welded mesh(geometry);
    const float* positions = &mesh.positions().front().x;
    const float scale = meshopt_simplifyScale(positions, mesh.positions().size(), sizeof(glm::vec3));

    std::vector<DetailLevel> levels;
    std::vector<std::uint32_t> welds = mesh.weld(geometry.indices);
    for (float error = 0; welds.size() >= 3 * kFewestTriangles;) {
        // Open edges stay, so that no crack opens between parts or tiles.
        constexpr float kLargestRelativeError = 0.05f;
        const std::size_t before = welds.size();
        float added = 0;
        welds.resize(meshopt_simplify(welds.data(), welds.data(), before, positions, mesh.positions().size(),
                                      sizeof(glm::vec3), before / 9 * 3, kLargestRelativeError,
                                      meshopt_SimplifyLockBorder, &added));
        if (welds.empty() || welds.size() > before * 3 / 4) {
            break;
        }

        error += added * scale;
        levels.push_back(
            {mesh.unweld(welds), std::max({error / kLargestError, meanEdgeOf(mesh, welds) / kLongestMeanEdge,
                                           levels.empty() ? 0 : levels.back().pixelSpan})});
    }
    return levels;
}

} // namespace diorama
