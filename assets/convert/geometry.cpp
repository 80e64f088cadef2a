#include "assets/convert/geometry.h"

#include <glm/gtc/color_space.hpp>
#include <numeric>
#include <unordered_map>

namespace diorama::convert {
namespace {

/// Reads a mesh's vertices in the result's terms.
class VertexReader {
public:
    VertexReader(const aiMesh& mesh, const glm::mat4& matrix, bool keepsNormals)
        : mesh_(mesh), matrix_(matrix), normalMatrix_(glm::transpose(glm::inverse(glm::mat3(matrix)))),
          hasNormals_(keepsNormals && mesh.HasNormals()) {}

    Vertex vertexAt(unsigned index) const {
        Vertex vertex{.position = matrix_ * glm::vec4(toGlm(mesh_.mVertices[index]), 1),
                      .normal = hasNormals_ ? normalOf(mesh_.mNormals[index]) : glm::vec3(0),
                      .uv = uvAt(0, index),
                      .secondUv = uvAt(1, index)};
        if (mesh_.HasVertexColors(0)) {
            const aiColor4D& color = mesh_.mColors[0][index];
            vertex.color = glm::convertSRGBToLinear(
                glm::clamp(glm::vec4(color.r, color.g, color.b, color.a), 0.0f, 1.0f));
        }
        return vertex;
    }

    MorphOffset morphAt(const aiAnimMesh& target, unsigned index) const {
        if (!target.HasPositions() || index >= target.mNumVertices) {
            return {};
        }
        return {glm::mat3(matrix_) * toGlm(target.mVertices[index] - mesh_.mVertices[index]),
                hasNormals_ && target.HasNormals()
                    ? normalOf(target.mNormals[index]) - normalOf(mesh_.mNormals[index])
                    : glm::vec3(0)};
    }

private:
    glm::vec3 normalOf(const aiVector3D& normal) const {
        const glm::vec3 turned = glm::normalize(normalMatrix_ * toGlm(normal));
        return std::isfinite(glm::length(turned)) ? turned + 0.0f : glm::vec3(0);
    }

    glm::vec2 uvAt(unsigned set, unsigned index) const {
        if (!mesh_.HasTextureCoords(set)) {
            return glm::vec2(0);
        }
        const aiVector3D& uv = mesh_.mTextureCoords[set][index];
        return std::isfinite(uv.x + uv.y) ? glm::vec2(uv.x, 1 - uv.y) : glm::vec2(0);
    }

    const aiMesh& mesh_;
    glm::mat4 matrix_;
    glm::mat3 normalMatrix_;
    bool hasNormals_;
};

/// Those of the faces with that many corners. A mesh without faces is a cloud of points.
std::vector<unsigned> cornersOf(const aiMesh& mesh, unsigned perFace, bool isMirrored) {
    std::vector<unsigned> corners(mesh.mNumFaces == 0 && perFace == 1 ? mesh.mNumVertices : 0);
    std::iota(corners.begin(), corners.end(), 0);

    for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
        if (face.mNumIndices == perFace) {
            corners.insert(corners.end(), face.mIndices, face.mIndices + perFace);
            if (isMirrored) {
                std::reverse(corners.end() - perFace, corners.end());
            }
        }
    }
    return corners;
}

template <class T>
void appendBytes(const T& record, std::string& out) {
    out.append(reinterpret_cast<const char*>(&record), sizeof record);
}

/// Assimp can join vertices too, but that breaks their morph targets.
Geometry weld(const aiMesh& mesh, std::span<const unsigned> corners, const VertexReader& reader,
              std::span<const Influence> influences) {
    const std::span targets(mesh.mAnimMeshes, mesh.mNumAnimMeshes);
    Geometry geometry;
    std::vector<unsigned> originals;
    std::unordered_map<std::string, std::uint32_t> known;

    for (const unsigned corner : corners) {
        const Vertex vertex = reader.vertexAt(corner);
        std::string key;
        appendBytes(vertex, key);
        if (!influences.empty()) {
            appendBytes(influences[corner], key);
        }
        for (const aiAnimMesh* target : targets) {
            appendBytes(reader.morphAt(*target, corner), key);
        }

        const auto [entry, isNew] =
            known.try_emplace(std::move(key), static_cast<std::uint32_t>(originals.size()));
        geometry.indices.push_back(entry->second);
        if (isNew) {
            originals.push_back(corner);
            geometry.vertices.push_back(vertex);
        }
        if (isNew && !influences.empty()) {
            geometry.influences.push_back(influences[corner]);
        }
    }

    for (const aiAnimMesh* target : targets) {
        for (const unsigned original : originals) {
            geometry.morphs.push_back(reader.morphAt(*target, original));
        }
    }
    return geometry;
}

} // namespace

std::vector<Geometry> convertGeometry(const aiMesh& mesh, const glm::mat4& matrix,
                                      std::span<const Influence> influences, bool keepsNormals) {
    const VertexReader reader(mesh, matrix, keepsNormals);
    std::vector<Geometry> geometries;
    for (const auto& [topology, perFace] :
         {std::pair(Topology::Triangles, 3U), {Topology::Lines, 2U}, {Topology::Points, 1U}}) {
        if (const std::vector<unsigned> corners = cornersOf(mesh, perFace, glm::determinant(matrix) < 0);
            !corners.empty()) {
            geometries.emplace_back(weld(mesh, corners, reader, influences)).topology = topology;
        }
    }
    return geometries;
}

} // namespace diorama::convert
