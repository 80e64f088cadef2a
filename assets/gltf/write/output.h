#pragma once

#include <glm/glm.hpp>
#include <nlohmann/json.hpp>
#include <span>
#include <unordered_map>

namespace diorama::gltf {

using Json = nlohmann::json;

/// What a buffer view holds. The numbers are glTF's.
enum class ViewTarget : std::uint16_t { Other = 0, Vertices = 34962, Indices = 34963 };

/// The JSON and the buffer of a .glb file, while they are being written. Each `add` gives an index.
class Output {
public:
    /// To one of the lists at the top, such as "nodes".
    int add(const char* list, Json item);

    /// The same, unless the list has an equal item already.
    int addOnce(const char* list, Json item);

    /// Equal bytes are stored once.
    int addView(std::string_view bytes, ViewTarget target = ViewTarget::Other, std::size_t stride = 0);

    /// An accessor with `lanes` numbers to an element. Positions and key times must have their bounds.
    int addFloats(std::span<const float> numbers, std::size_t lanes, ViewTarget target,
                  bool withBounds = false);
    int addWholeNumbers(std::span<const std::uint32_t> numbers, std::size_t lanes, ViewTarget target);

    /// Gives the place for an extension's data in `owner`, and notes that the file uses it.
    Json& extend(Json& owner, const char* extension);

    Json& top() { return top_; }

    /// The bytes of the file.
    std::string finish() &&;

private:
    std::size_t store(std::string_view bytes);
    Json top_ = Json::object();
    std::string buffer_;

    /// By the list and the item's text.
    std::unordered_map<std::string, int> items_;

    /// Within the buffer, by the hash of what is there.
    std::unordered_map<std::size_t, std::size_t> offsets_;
};

/// As a JSON list. What is not finite becomes 0, since JSON cannot hold it.
template <glm::length_t N>
Json listOf(const glm::vec<N, float>& vector) {
    Json list = Json::array();
    for (glm::length_t lane = 0; lane < N; ++lane) {
        list.push_back(std::isfinite(vector[lane]) ? vector[lane] : 0);
    }
    return list;
}

} // namespace diorama::gltf
