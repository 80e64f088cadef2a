#include "assets/gltf/draco_mesh.h"

#include "assets/gltf/accessors.h"
#include "assets/gltf/damaged.h"
#include "assets/gltf/values.h"

#include <draco/compression/decode.h>

namespace diorama::gltf {

DracoMesh::DracoMesh(const tinygltf::Model& file, const tinygltf::Value& extension) : extension_(extension) {
    const std::span<const unsigned char> bytes = bytesOf(file, indexIn(extension, "bufferView"));
    draco::DecoderBuffer buffer;
    buffer.Init(reinterpret_cast<const char*>(bytes.data()), bytes.size());

    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    if (!decoded.ok()) {
        throw Damaged("a Draco mesh cannot be decoded: " + decoded.status().error_msg_string());
    }
    mesh_ = std::move(decoded).value();
}

DracoMesh::~DracoMesh() = default;

std::optional<std::vector<glm::vec4>> DracoMesh::read(const std::string& attribute,
                                                      const tinygltf::Accessor& accessor) const {
    const int id = indexIn(memberOf(extension_, "attributes"), attribute);
    if (id < 0) {
        return std::nullopt;
    }

    const draco::PointAttribute* stored = mesh_->GetAttributeByUniqueId(id);
    if (stored == nullptr) {
        throw Damaged(fmt::format("a Draco mesh lacks its {}", attribute));
    }

    // Draco normalises by its own flag, but it is the accessor's that counts.
    const bool isScaled =
        accessor.normalized && !stored->normalized() && stored->data_type() != draco::DT_FLOAT32;
    const float scale = isScaled ? 1 / static_cast<float>(largestOf(accessor.componentType)) : 1;
    const auto lanes = static_cast<std::int8_t>(std::min<int>(stored->num_components(), 4));

    std::vector<glm::vec4> values(mesh_->num_points(), glm::vec4(0, 0, 0, 1 / scale));
    for (std::uint32_t point = 0; point < values.size(); ++point) {
        const draco::AttributeValueIndex place = stored->mapped_index(draco::PointIndex(point));
        if (place.value() >= stored->size() || !stored->ConvertValue(place, lanes, &values[point].x) ||
            !std::isfinite(glm::length(values[point]))) {
            throw Damaged(fmt::format("the {} of a Draco mesh is damaged", attribute));
        }
        values[point] *= scale;
    }
    return values;
}

std::vector<std::uint32_t> DracoMesh::indices() const {
    std::vector<std::uint32_t> all;
    for (draco::FaceIndex face(0); face < mesh_->num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh_->face(face)) {
            all.push_back(corner.value());
        }
    }
    return all;
}

} // namespace diorama::gltf
