#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <vector>

namespace diorama::gltf {

/// Ends the reading of a model. It never leaves loadGltf.
struct Damaged : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// The item that an index from the file names. No such index is trusted.
template <class T>
const T& checkedItem(const std::vector<T>& items, int index, const char* kind) {
    if (index < 0 || static_cast<std::size_t>(index) >= items.size()) {
        throw Damaged(fmt::format("it refers to {} {}, but has {}", kind, index, items.size()));
    }
    return items[index];
}

} // namespace diorama::gltf
