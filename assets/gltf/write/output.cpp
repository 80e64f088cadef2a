#include "assets/gltf/write/output.h"

#include "assets/gltf/container.h"
#include <algorithm>
#include <tiny_gltf.h>

namespace diorama::gltf {
namespace {

template <class T>
std::string_view rawBytesOf(std::span<const T> numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes()};
}

/// Names from other formats may be in any encoding.
std::string textOf(const Json& json) {
    return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json accessorOf(int view, int componentType, std::size_t numbers, std::size_t lanes) {
    const std::string vectorType = lanes == 16 ? "MAT4" : fmt::format("VEC{}", lanes);
    return {{"bufferView", view},
            {"componentType", componentType},
            {"count", numbers / lanes},
            {"type", lanes == 1 ? "SCALAR" : vectorType}};
}

} // namespace

int Output::add(const char* list, Json item) {
    Json& items = top_[list];
    items.push_back(std::move(item));
    return static_cast<int>(items.size()) - 1;
}

int Output::addOnce(const char* list, Json item) {
    const auto [known, isNew] = items_.try_emplace(list + textOf(item));
    if (isNew) {
        known->second = add(list, std::move(item));
    }
    return known->second;
}

int Output::addView(std::string_view bytes, ViewTarget target, std::size_t stride) {
    // Bytes that serve two purposes need two views, but can lie in one place.
    Json view{{"buffer", 0}, {"byteOffset", store(bytes)}, {"byteLength", bytes.size()}};
    if (target != ViewTarget::Other) {
        view["target"] = target;
    }
    if (target == ViewTarget::Vertices) {
        view["byteStride"] = stride;
    }
    return addOnce("bufferViews", std::move(view));
}

int Output::addFloats(std::span<const float> numbers, std::size_t lanes, ViewTarget target, bool withBounds) {
    Json accessor = accessorOf(addView(rawBytesOf(numbers), target, lanes * sizeof(float)),
                               TINYGLTF_COMPONENT_TYPE_FLOAT, numbers.size(), lanes);
    for (std::size_t lane = 0; withBounds && lane < lanes; ++lane) {
        float least = numbers[lane];
        float most = least;
        for (std::size_t i = lane; i < numbers.size(); i += lanes) {
            least = std::min(least, numbers[i]);
            most = std::max(most, numbers[i]);
        }
        accessor["min"].push_back(least);
        accessor["max"].push_back(most);
    }
    return addOnce("accessors", std::move(accessor));
}

int Output::addWholeNumbers(std::span<const std::uint32_t> numbers, std::size_t lanes, ViewTarget target) {
    // As an index, the largest number would end a strip.
    if (target == ViewTarget::Indices && std::ranges::max(numbers) >= UINT16_MAX) {
        return addOnce("accessors", accessorOf(addView(rawBytesOf(numbers), target),
                                               TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, numbers.size(), lanes));
    }

    const std::vector<std::uint16_t> narrow(numbers.begin(), numbers.end());
    const int view = addView(rawBytesOf<std::uint16_t>(narrow), target, lanes * sizeof(std::uint16_t));
    return addOnce("accessors",
                   accessorOf(view, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, numbers.size(), lanes));
}

Json& Output::extend(Json& owner, const char* extension) {
    addOnce("extensionsUsed", extension);
    return owner["extensions"].emplace(extension, Json::object()).first.value();
}

std::string Output::finish() && {
    if (!buffer_.empty()) {
        add("buffers", {{"byteLength", buffer_.size()}});
    }
    return packGlb(textOf(top_), std::move(buffer_));
}

std::size_t Output::store(std::string_view bytes) {
    const std::size_t hash = std::hash<std::string_view>()(bytes);
    if (const auto known = offsets_.find(hash);
        known != offsets_.end() && std::string_view(buffer_).substr(known->second).starts_with(bytes)) {
        return known->second;
    }

    buffer_.resize((buffer_.size() + 3) / 4 * 4);
    offsets_[hash] = buffer_.size();
    buffer_.append(bytes);
    return offsets_[hash];
}

} // namespace diorama::gltf
