#pragma once

#include <string>
#include <string_view>
#include <unordered_map>

namespace diorama {

struct IdHash {
    using is_transparent = void;

    std::size_t operator()(std::string_view id) const { return std::hash<std::string_view>()(id); }
};

/// A map from entity ids that can be searched without making a string.
template <class T>
using IdMap = std::unordered_map<std::string, T, IdHash, std::equal_to<>>;

} // namespace diorama
