#pragma once

#include "assets/load_context.h"
#include <tiny_gltf.h>

namespace diorama::gltf {

/// Where an image is. tinygltf never sees these, since it trusts their offsets and gives up if one is
/// missing.
struct ImageSource {
    std::string name;
    std::string uri;
    int bufferView = -1;
};

/// A parsed file whose indices are not checked yet.
struct File {
    tinygltf::Model data;
    std::vector<ImageSource> images;
    fs::path folder;

    /// Of the file itself and its buffers.
    std::size_t bytesRead = 0;
};

/// Throws Damaged.
File parseFile(const std::string& content, const fs::path& folder, const LoadContext& context);

/// Reads a file that a model in `folder` links to.
Result<std::string> readCompanion(const std::string& path, const fs::path& folder,
                                  const LoadContext& context);

} // namespace diorama::gltf
