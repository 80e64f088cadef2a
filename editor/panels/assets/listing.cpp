#include "editor/panels/assets/listing.h"

#include <algorithm>
#include <functional>

namespace diorama {
namespace {

template <class Test>
bool anyIn(const fs::path& folder, Test test) {
    std::error_code error;
    return std::ranges::any_of(fs::directory_iterator(folder, error),
                               [&](const fs::directory_entry& entry) { return test(entry.path()); });
}

bool isProject(const fs::path& folder) {
    std::error_code error;
    return fs::exists(folder / kProjectFileName, error);
}

} // namespace

bool isWorthListing(const fs::path& file) {
    if (file.filename().string().starts_with('.')) {
        return false;
    }

    std::error_code error;
    if (fs::is_directory(file, error)) {
        return !isProject(file) && (!anyIn(file, isProject) || anyIn(file, std::not_fn(isProject)));
    }
    return extensionOf(file) != ".bin" ||
           !anyIn(file.parent_path(), [](const fs::path& other) { return extensionOf(other) == ".gltf"; });
}

} // namespace diorama
