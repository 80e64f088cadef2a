#pragma once

#include "assets/load_context.h"
#include "assets/model.h"
#include "assets/sky.h"

#include <array>
#include <map>
#include <optional>
#include <utility>

namespace diorama {

class AssetStore;

/// One World's way to a project's assets.
class AssetCache {
public:
    /// With a store of its own.
    explicit AssetCache(fs::path root);
    explicit AssetCache(std::shared_ptr<AssetStore> store) : store_(std::move(store)) {}

    const fs::path& root() const;
    const std::shared_ptr<AssetStore>& store() const { return store_; }

    /// If it doesn't wait, asking for a file that is still loading fails, and counts as a miss.
    void setWaits(bool waits) { waits_ = waits; }
    std::size_t misses() const { return misses_; }

    bool waits() const { return waits_; }

    /// A file as `Parse` reads it, which takes the bytes and gives a Result. It may be called on a worker.
    template <auto Parse>
    auto load(std::string_view path) {
        using T = typename decltype(Parse(std::string()))::value_type;
        return load<T>(path, [](const std::string& file, const LoadContext& context) {
            return sharedAsset(context.read(file).and_then(Parse));
        });
    }

    /// For a loader that reads files by itself, and makes a T.
    template <class T>
    Result<std::shared_ptr<const T>> load(std::string_view path, AssetLoader loader,
                                          bool alwaysWaits = false) {
        return fetch(path, loader, alwaysWaits).map([](const std::shared_ptr<const void>& loaded) {
            return std::static_pointer_cast<const T>(loaded);
        });
    }

    /// Adds each path that is asked for to `log`, until another is given. Returns the one before.
    std::vector<std::string>* logReadsTo(std::vector<std::string>* log) {
        return std::exchange(readLog_, log);
    }

    Result<std::shared_ptr<const Model>> model(std::string_view path);
    Result<std::shared_ptr<const Image>> image(std::string_view path);
    Result<std::shared_ptr<const Sky>> sky(std::string_view path);

    /// The paths that were asked for here, and have loaded or changed since. They are forgotten until they
    /// are asked for again.
    std::vector<std::string> takeChanges();

    /// How many of those that were asked for are not there yet, or are about to be replaced.
    std::size_t loadingCount() const;

    /// Every file that they were or are being read from, with any that were missing.
    std::vector<fs::path> files() const;

    /// Grows whenever `files` may have changed, and with each `rescan`, so that nobody need list them to find
    /// out.
    std::uint64_t filesRevision() const;

    /// The bytes of a source: a file, such as a script or a prefab, that its reader keeps in a form of its
    /// own.
    /// No link is followed out of the project.
    Result<std::string> readSource(const std::string& path);

    /// For a path that is named but not loaded: says why not, if it leads to no file of the project.
    /// The answer is kept until `rescan`.
    const Result<void>& checkFile(std::string_view path);

    /// The paths that `readSource` and `checkFile` were asked about, with any that were missing.
    std::vector<std::string> sources() const;

    /// Those of them that have changed since they were first asked about, or last given here.
    std::vector<std::string> takeChangedSources();

    /// The project's files that have one of these extensions, or with none all. A huge folder is listed only
    /// in part.
    std::vector<std::string> filesWith(const std::vector<std::string>& extensions);

    /// For when the folder may have changed.
    void rescan();

private:
    LoadedAsset fetch(std::string_view path, AssetLoader loader, bool alwaysWaits);
    void track(const std::string& path);

    std::shared_ptr<AssetStore> store_;
    bool waits_ = true;
    std::size_t misses_ = 0;
    std::vector<std::string>* readLog_ = nullptr;

    struct Request {
        /// With the path in its normal form, so that "./a.glb" is no second copy of "a.glb".
        AssetKey key;

        /// The one that was handed out.
        std::uint64_t revision = 0;
    };

    /// By the path as it was asked for.
    std::map<AssetKey, Request> asked_;
    std::uint64_t requests_ = 0;

    /// The store's, when changes were last taken.
    std::uint64_t takenGeneration_ = 0;

    /// Panels ask after each edit, so the count is kept for as long as nothing that it depends on has moved.
    mutable std::array<std::uint64_t, 4> countedAt_{};
    mutable std::size_t loadingCount_ = 0;

    std::map<std::string, FileStamp> sources_;
    std::map<std::string, Result<void>, std::less<>> checked_;
    std::optional<std::vector<std::string>> files_;
};

} // namespace diorama
