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
};

} // namespace diorama
