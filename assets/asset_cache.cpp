#include "assets/asset_cache.h"

#include "assets/gltf/gltf_loader.h"
#include "assets/importable.h"
#include "assets/primitives.h"

#include "assets/asset_store.h"
#include "assets/image_pool.h"
#include <algorithm>
#include <array>
#include <utility>

namespace diorama {
namespace {

constexpr std::size_t kMostFilesListed = 50'000;
constexpr std::string_view kBuiltinPrefix = "builtin:";

LoadedAsset loadModel(const std::string& path, const LoadContext& context) {
    if (path.starts_with(kBuiltinPrefix)) {
        std::optional<Model> shape = builtinModel(path);
        return shape ? sharedAsset<Model>(std::move(*shape)) : failure("there is no such builtin shape");
    }
    if (path.empty()) {
        return failure("no model is chosen");
    }
    if (needsConverting(path)) {
        return failure("only glTF is read; convert it with 'diorama import'");
    }

    return sharedAsset(resolveInProject(context.root, path).and_then([&](const fs::path& file) {
        return loadGltf(file, context);
    }));
}

LoadedAsset loadImage(const std::string& path, const LoadContext& context) {
    return context.read(path).and_then(
        [&](const std::string& bytes) { return context.images.decode(bytes); });
}

} // namespace

AssetCache::AssetCache(fs::path root) : AssetCache(std::make_shared<AssetStore>(std::move(root))) {}

const fs::path& AssetCache::root() const {
    return store_->root();
}

std::uint64_t AssetCache::filesRevision() const {
    return store_->generation() + requests_;
}

LoadedAsset AssetCache::fetch(std::string_view path, AssetLoader loader, bool alwaysWaits) {
    const bool isBuiltin = path.starts_with(kBuiltinPrefix);
    if (readLog_ != nullptr && !isBuiltin) {
        readLog_->emplace_back(path);
    }
    const bool isNormal = std::ranges::none_of(std::array{"./", "//", "\\"}, [&](std::string_view oddity) {
        return path.find(oddity) != std::string_view::npos;
    });
    const AssetKey key(isNormal ? std::string(path) : normalPath(path), loader);
    const bool waits = waits_ || alwaysWaits || isBuiltin;
    const std::optional<LoadedAsset> asset = waits ? store_->await(key) : store_->request(key);

    // Whoever got an earlier revision has yet to hear of this one, so only the first is noted.
    if (const auto [request, isNew] = asked_.try_emplace(AssetKey(path, loader)); isNew) {
        request->second = {key, store_->revisionOf(key)};
        ++requests_;
    }
    if (!asset) {
        ++misses_;
        return failure("'{}' is still loading", path);
    }
    return *asset;
}

Result<std::shared_ptr<const Model>> AssetCache::model(std::string_view path) {
    return load<Model>(path, loadModel);
}

Result<std::shared_ptr<const Image>> AssetCache::image(std::string_view path) {
    return load<Image>(path, loadImage);
}

Result<std::shared_ptr<const Sky>> AssetCache::sky(std::string_view path) {
    return load<decodeSky>(path);
}

std::vector<std::string> AssetCache::takeChanges() {
    store_->collect();
    if (std::exchange(takenGeneration_, store_->generation()) == store_->generation()) {
        return {};
    }

    std::vector<std::string> paths;
    std::erase_if(asked_, [&](const auto& asked) {
        const bool hasChanged = store_->revisionOf(asked.second.key) != asked.second.revision;
        if (hasChanged) {
            paths.push_back(asked.first.first);
        }
        return hasChanged;
    });
    return paths;
}

std::size_t AssetCache::loadingCount() const {
    if (!store_->isLoadingAny() && takenGeneration_ == store_->generation()) {
        return 0;
    }

    const std::array<std::uint64_t, 4> now{store_->generation(), store_->loadingCount(), requests_,
                                           takenGeneration_};
    if (std::exchange(countedAt_, now) != now) {
        loadingCount_ = std::ranges::count_if(asked_, [&](const auto& asked) {
            const Request& request = asked.second;
            return store_->isLoading(request.key) || store_->revisionOf(request.key) != request.revision;
        });
    }
    return loadingCount_;
}

std::vector<fs::path> AssetCache::files() const {
    std::vector<fs::path> all;
    for (const auto& [path, request] : asked_) {
        const AssetKey& key = request.key;
        std::ranges::move(store_->filesOf(key), std::back_inserter(all));
        if (store_->isLoading(key)) {
            all.push_back(root() / key.first);
        }
    }
    return all;
}

void AssetCache::track(const std::string& path) {
    if (const Result<fs::path> file = resolveInProject(root(), path);
        file && !path.empty() && !sources_.contains(path)) {
        sources_[path] = stampOf(*file);
        ++requests_;
    }
}

Result<std::string> AssetCache::readSource(const std::string& path) {
    track(path);
    return readWithin(root(), path);
}

std::vector<std::string> AssetCache::sources() const {
    std::vector<std::string> paths;
    paths.reserve(sources_.size());
    for (const auto& [path, stamp] : sources_) {
        paths.push_back(path);
    }
    return paths;
}

std::vector<std::string> AssetCache::takeChangedSources() {
    std::vector<std::string> paths;
    for (auto& [path, stamp] : sources_) {
        if (const FileStamp now = stampOf(root() / normalPath(path)); std::exchange(stamp, now) != now) {
            paths.push_back(path);
        }
    }
    return paths;
}

const Result<void>& AssetCache::checkFile(std::string_view path) {
    if (const auto known = checked_.find(path); known != checked_.end()) {
        return known->second;
    }
    track(std::string(path));
    return checked_[std::string(path)] = resolveInProject(root(), path).and_then(checkIsFile);
}

std::vector<std::string> AssetCache::filesWith(const std::vector<std::string>& extensions) {
    if (!files_) {
        files_ = listFiles(root(), kMostFilesListed);
    }

    std::vector<std::string> matches;
    std::ranges::copy_if(*files_, std::back_inserter(matches), [&](const std::string& file) {
        return extensions.empty() || hasAnyExtension(file, extensions);
    });
    return matches;
}

void AssetCache::rescan() {
    store_->rescan();
    files_.reset();
    ++requests_;
    for (auto& [path, outcome] : checked_) {
        outcome = resolveInProject(root(), path).and_then(checkIsFile);
    }
}

} // namespace diorama
