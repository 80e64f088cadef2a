#include "assets/asset_cache.h"

#include "assets/gltf/gltf_loader.h"
#include "assets/primitives.h"

#include <algorithm>

namespace diorama {
namespace {

constexpr std::size_t kMostFilesListed = 50'000;
constexpr std::string_view kBuiltinPrefix = "builtin:";

template <class T, class Shelf, class Load>
Result<std::shared_ptr<const T>> fetch(Shelf& shelf, std::string_view path, Load load) {
    if (const auto known = shelf.find(path); known != shelf.end()) {
        return known->second;
    }

    Result<T> asset = load();
    if (!asset) {
        return shelf.emplace(path, failure("cannot load '{}': {}", path, asset.error())).first->second;
    }
    return shelf.emplace(path, std::make_shared<const T>(std::move(*asset))).first->second;
}

} // namespace

Result<std::shared_ptr<const Model>> AssetCache::model(std::string_view path) {
    return fetch<Model>(models_, path, [&] { return loadModel(path); });
}

Result<std::shared_ptr<const Image>> AssetCache::image(std::string_view path) {
    return fetch<Image>(images_, path, [&] { return loadImage(path); });
}

std::vector<std::string> AssetCache::filesWith(const std::vector<std::string>& extensions) {
    if (!files_) {
        files_ = listFiles(root_, kMostFilesListed);
    }

    std::vector<std::string> matches;
    std::ranges::copy_if(*files_, std::back_inserter(matches), [&](const std::string& file) {
        return std::ranges::count(extensions, extensionOf(file)) > 0;
    });
    return matches;
}

std::vector<fs::path> AssetCache::loadedFiles() const {
    std::vector<fs::path> files;
    for (const auto& [path, loaded] : models_) {
        if (loaded && !path.starts_with(kBuiltinPrefix)) {
            files.push_back(root_ / path);
            files.insert(files.end(), (*loaded)->companions.begin(), (*loaded)->companions.end());
        }
    }
    for (const auto& [path, loaded] : images_) {
        if (loaded) {
            files.push_back(root_ / path);
        }
    }
    return files;
}

void AssetCache::releaseUnused() {
    const auto unused = [](const auto& entry) { return entry.second && entry.second->use_count() == 1; };
    std::erase_if(models_, unused);
    std::erase_if(images_, unused);
}

void AssetCache::rescan() {
    const auto failed = [](const auto& entry) { return !entry.second; };
    std::erase_if(models_, failed);
    std::erase_if(images_, failed);
    files_.reset();
}

Result<Model> AssetCache::loadModel(std::string_view path) const {
    if (path.starts_with(kBuiltinPrefix)) {
        std::optional<Model> shape = builtinModel(path);
        return shape ? Result<Model>(std::move(*shape)) : failure("there is no such builtin shape");
    }
    if (path.empty()) {
        return failure("no model is chosen");
    }
    return resolveInProject(root_, path).and_then([&](const fs::path& file) {
        return loadGltf(file, root_);
    });
}

Result<Image> AssetCache::loadImage(std::string_view path) const {
    return resolveInProject(root_, path).and_then(readFile).and_then(decodeImage);
}

} // namespace diorama
