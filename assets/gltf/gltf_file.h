#pragma once

#include "assets/files.h"
#include "assets/image.h"

#include <tiny_gltf.h>

#include <map>
#include <memory>

namespace diorama::gltf {

/// A parsed file whose indices are not checked yet.
struct File {
    tinygltf::Model data;
    std::map<int, std::shared_ptr<const Image>> images;
    std::vector<std::string> ignoredExtensions;
};

/// Throws Damaged.
File parseFile(const std::string& content, const fs::path& folder, const fs::path& root,
               const ReadListener& willRead);

} // namespace diorama::gltf
