#pragma once

#include "assets/files.h"

namespace diorama {

class ImagePool;

/// What the loader of one asset works with.
struct LoadContext {
    /// All that it reads must lie below this.
    fs::path root;
    ImagePool& images;
    ReadListener willRead = [](const fs::path& /*file*/) {};

    /// The bytes at a project path.
    Result<std::string> read(const std::string& path) const {
        return resolveInProject(root, path).and_then([&](const fs::path& file) {
            willRead(file);
            return readAssetFile(file);
        });
    }
};

} // namespace diorama
