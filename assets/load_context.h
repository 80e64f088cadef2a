#pragma once

#include "assets/files.h"
#include <memory>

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

/// An asset of any type, or why it cannot be loaded.
using LoadedAsset = Result<std::shared_ptr<const void>>;
using AssetLoader = LoadedAsset (*)(const std::string& path, const LoadContext& context);

/// A project path, and what it is read as.
using AssetKey = std::pair<std::string, AssetLoader>;

template <class T>
LoadedAsset sharedAsset(Result<T> asset) {
    return std::move(asset).map([](T&& loaded) -> std::shared_ptr<const void> {
        return std::make_shared<const T>(std::move(loaded));
    });
}

} // namespace diorama
