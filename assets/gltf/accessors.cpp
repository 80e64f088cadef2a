#include "assets/gltf/accessors.h"

#include "assets/gltf/damaged.h"

#include <tiny_gltf.h>

#include <cstring>
#include <limits>
#include <utility>

namespace diorama::gltf {
namespace {

/// An accessor without a buffer is all zeros, so no file size bounds its count.
constexpr std::size_t kMostElements = 30'000'000;

template <class T>
double readAs(const unsigned char* bytes, bool normalised) {
    T number;
    std::memcpy(&number, bytes, sizeof number);
    if (normalised && std::is_integral_v<T>) {
        return std::max(static_cast<double>(number) / std::numeric_limits<T>::max(), -1.0);
    }
    return number;
}

struct Format {
    std::size_t size;
    double (*read)(const unsigned char*, bool);
};

Format formatOf(int componentType) {
    switch (componentType) {
    case TINYGLTF_COMPONENT_TYPE_BYTE:
        return {1, readAs<std::int8_t>};
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
        return {1, readAs<std::uint8_t>};
    case TINYGLTF_COMPONENT_TYPE_SHORT:
        return {2, readAs<std::int16_t>};
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
        return {2, readAs<std::uint16_t>};
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
        return {4, readAs<std::uint32_t>};
    case TINYGLTF_COMPONENT_TYPE_FLOAT:
        return {4, readAs<float>};
    default:
        throw Damaged(fmt::format("an accessor has the unknown component type {}", componentType));
    }
}

/// Room for a matrix.
using Element = std::array<double, 16>;

/// A run of elements that is known to lie inside its buffer.
class Elements {
public:
    Elements(const tinygltf::Model& file, int viewIndex, std::size_t offset, std::size_t count,
             int componentType, int lanes, bool normalised)
        : format_(formatOf(componentType)), lanes_(lanes), normalised_(normalised) {
        const std::span<const unsigned char> bytes = bytesOf(file, viewIndex);
        const auto& view = file.bufferViews[viewIndex];
        const std::size_t size = format_.size * lanes;
        stride_ = view.byteStride != 0 ? view.byteStride : size;

        if (count > kMostElements || offset > view.byteLength ||
            (count > 0 && (count - 1) * stride_ + size > view.byteLength - offset)) {
            throw Damaged(fmt::format("data in buffer view {} runs past the end of its buffer", viewIndex));
        }
        first_ = bytes.data() + offset;
    }

    Element operator[](std::size_t index) const {
        Element element{0, 0, 0, 1};
        for (int lane = 0; lane < lanes_; ++lane) {
            element[lane] = format_.read(first_ + index * stride_ + lane * format_.size, normalised_);
        }
        return element;
    }

private:
    Format format_;
    int lanes_;
    bool normalised_;
    std::size_t stride_ = 0;
    const unsigned char* first_ = nullptr;
};

template <class T, class Convert>
std::vector<T> readAccessor(const tinygltf::Model& file, int index, Convert convert) {
    const auto& accessor = checkedItem(file.accessors, index, "accessor");
    const int lanes = tinygltf::GetNumComponentsInType(accessor.type);
    if (lanes < 1 || accessor.count > kMostElements) {
        throw Damaged(fmt::format("accessor {} has an impossible type or count", index));
    }

    std::vector<T> result;
    if (accessor.bufferView >= 0) {
        const Elements dense(file, accessor.bufferView, accessor.byteOffset, accessor.count,
                             accessor.componentType, lanes, accessor.normalized);
        result.reserve(accessor.count);
        for (std::size_t i = 0; i < accessor.count; ++i) {
            result.push_back(convert(dense[i]));
        }
    } else {
        result.assign(accessor.count, convert(Element()));
    }

    if (const auto& sparse = accessor.sparse; sparse.isSparse) {
        const Elements places(file, sparse.indices.bufferView, sparse.indices.byteOffset, sparse.count,
                              sparse.indices.componentType, 1, false);
        const Elements values(file, sparse.values.bufferView, sparse.values.byteOffset, sparse.count,
                              accessor.componentType, lanes, accessor.normalized);
        for (int i = 0; i < sparse.count; ++i) {
            const double place = places[i][0];
            if (place >= 0 && place < static_cast<double>(result.size())) {
                result[static_cast<std::size_t>(place)] = convert(values[i]);
            } else {
                throw Damaged(fmt::format("sparse accessor {} names an element that it lacks", index));
            }
        }
    }
    return result;
}

float checkedFinite(double number, int accessor) {
    return std::isfinite(number)
               ? static_cast<float>(number)
               : throw Damaged(fmt::format("accessor {} holds a number that is not finite", accessor));
}

} // namespace

std::vector<glm::vec4> readVectors(const tinygltf::Model& file, int accessor) {
    return readAccessor<glm::vec4>(file, accessor, [&](const Element& element) {
        glm::vec4 vector;
        for (int lane = 0; lane < 4; ++lane) {
            vector[lane] = checkedFinite(element[lane], accessor);
        }
        return vector;
    });
}

std::vector<float> readNumbers(const tinygltf::Model& file, int accessor, std::size_t lanes) {
    if (std::cmp_not_equal(
            tinygltf::GetNumComponentsInType(checkedItem(file.accessors, accessor, "accessor").type),
            lanes)) {
        throw Damaged(fmt::format("accessor {} should have {} numbers to an element", accessor, lanes));
    }

    std::vector<float> numbers;
    if (lanes <= 4) {
        for (const glm::vec4& vector : readVectors(file, accessor)) {
            numbers.insert(numbers.end(), &vector.x, &vector.x + lanes);
        }
        return numbers;
    }

    for (const Element& element : readAccessor<Element>(file, accessor, std::identity())) {
        for (const double number : std::span(element).first(lanes)) {
            numbers.push_back(checkedFinite(number, accessor));
        }
    }
    return numbers;
}

std::span<const unsigned char> bytesOf(const tinygltf::Model& file, int view) {
    const auto& place = checkedItem(file.bufferViews, view, "buffer view");
    const auto& bytes = checkedItem(file.buffers, place.buffer, "buffer").data;
    if (place.byteOffset > bytes.size() || place.byteLength > bytes.size() - place.byteOffset) {
        throw Damaged(fmt::format("buffer view {} runs past the end of its buffer", view));
    }
    return std::span(bytes).subspan(place.byteOffset, place.byteLength);
}

double largestOf(int componentType) {
    const bool isSigned =
        componentType == TINYGLTF_COMPONENT_TYPE_BYTE || componentType == TINYGLTF_COMPONENT_TYPE_SHORT;
    return std::exp2(formatOf(componentType).size * 8 - (isSigned ? 1 : 0)) - 1;
}

std::vector<std::uint32_t> readIndices(const tinygltf::Model& file, int accessor) {
    if (checkedItem(file.accessors, accessor, "accessor").componentType == TINYGLTF_COMPONENT_TYPE_FLOAT) {
        throw Damaged(fmt::format("the indices in accessor {} are not whole numbers", accessor));
    }
    return readAccessor<std::uint32_t>(file, accessor, [](const Element& element) {
        return static_cast<std::uint32_t>(static_cast<std::int64_t>(element[0]));
    });
}

} // namespace diorama::gltf
