#include "assets/gltf/meshopt.h"

#include "assets/gltf/damaged.h"
#include "assets/gltf/names.h"
#include "assets/gltf/values.h"
#include <meshoptimizer.h>
#include <optional>
#include <span>

namespace diorama::gltf {
namespace {

/// A negative number comes out too large for any check.
std::size_t sizeIn(const tinygltf::Value& extension, const char* key) {
    return static_cast<unsigned>(indexIn(extension, key, 0));
}

// meshoptimizer only asserts that strides and counts suit a codec, so both functions look first.

bool decodeView(const std::string& mode, std::span<const unsigned char> from, std::size_t count,
                std::size_t stride, unsigned char* to) {
    const bool isIndexStride = stride == 2 || stride == 4;
    if (mode == "ATTRIBUTES" && stride % 4 == 0 && stride <= 256) {
        return meshopt_decodeVertexBuffer(to, count, stride, from.data(), from.size()) == 0;
    }
    if (mode == "TRIANGLES" && isIndexStride && count % 3 == 0) {
        return meshopt_decodeIndexBuffer(to, count, stride, from.data(), from.size()) == 0;
    }
    return mode == "INDICES" && isIndexStride &&
           meshopt_decodeIndexSequence(to, count, stride, from.data(), from.size()) == 0;
}

bool undoFilter(const std::string& filter, std::size_t count, std::size_t stride, unsigned char* data) {
    if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
        meshopt_decodeFilterOct(data, count, stride);
    } else if (filter == "QUATERNION" && stride == 8) {
        meshopt_decodeFilterQuat(data, count, stride);
    } else if (filter == "EXPONENTIAL" && stride % 4 == 0) {
        meshopt_decodeFilterExp(data, count, stride);
    } else {
        return filter.empty() || filter == "NONE";
    }
    return true;
}

std::optional<tinygltf::Buffer> decompress(const tinygltf::Model& file, const tinygltf::Value& extension) {
    const std::span<const unsigned char> buffer =
        checkedItem(file.buffers, indexIn(extension, "buffer"), "buffer").data;
    const std::size_t offset = sizeIn(extension, "byteOffset");
    const std::size_t length = sizeIn(extension, "byteLength");
    const std::size_t count = sizeIn(extension, "count");
    const std::size_t stride = sizeIn(extension, "byteStride");
    if (offset + length > buffer.size() || count * stride == 0) {
        return std::nullopt;
    }

    tinygltf::Buffer plain;
    plain.data.resize(count * stride);
    const bool isDecoded = decodeView(textIn(extension, "mode"), buffer.subspan(offset, length), count,
                                      stride, plain.data.data()) &&
                           undoFilter(textIn(extension, "filter"), count, stride, plain.data.data());
    return isDecoded ? std::optional(std::move(plain)) : std::nullopt;
}

} // namespace

double decompressedSizeOf(const tinygltf::BufferView& view) {
    const tinygltf::Value extension = extensionOf(view.extensions, kMeshoptExtension);
    return static_cast<double>(sizeIn(extension, "count") * sizeIn(extension, "byteStride"));
}

void decompressViews(tinygltf::Model& file) {
    for (tinygltf::BufferView& view : file.bufferViews) {
        if (!view.extensions.contains(kMeshoptExtension)) {
            continue;
        }

        std::optional<tinygltf::Buffer> plain = decompress(file, view.extensions.at(kMeshoptExtension));
        if (!plain) {
            throw Damaged(fmt::format("the compressed buffer view {} cannot be decoded",
                                      &view - file.bufferViews.data()));
        }

        view.buffer = static_cast<int>(file.buffers.size());
        view.byteOffset = 0;
        view.byteLength = plain->data.size();
        file.buffers.push_back(std::move(*plain));
    }
}

} // namespace diorama::gltf
