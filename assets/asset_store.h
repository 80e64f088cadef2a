#pragma once

#include "assets/load_context.h"
#include <future>
#include <map>
#include <memory>
#include <optional>

namespace diorama {

class Workers;

/// Holds each of a project's assets once, for all Worlds that use it, and remembers failures too.
/// Only one thread may call it; the loading that it starts runs on others.
class AssetStore {
public:
    explicit AssetStore(fs::path root);
    ~AssetStore();

    const fs::path& root() const { return root_; }

    /// Returns when it has loaded.
    LoadedAsset await(const AssetKey& key);

    /// Starts it loading if need be. Until that ends it gives the last version, or nothing.
    std::optional<LoadedAsset> request(const AssetKey& key);

    bool isLoading(const AssetKey& key) const;

    /// Those that it was read from, or that were looked for.
    std::vector<fs::path> filesOf(const AssetKey& key) const;

    /// Has everyone use this in place of what the file holds, until `reload`.
    void replace(const AssetKey& key, LoadedAsset asset);
    void reload(const AssetKey& key);

    /// Starts loading again each asset whose files have changed.
    void rescan();

    /// Takes in what has finished loading.
    void collect();

    /// Grows whenever the asset has loaded, or its files have changed after it was freed.
    std::uint64_t revisionOf(const AssetKey& key) const;

    /// Grows whenever any asset starts to load, or gets a new revision.
    std::uint64_t generation() const { return generation_; }

    std::size_t loadingCount() const { return loading_; }
    bool isLoadingAny() const { return loading_ > 0; }

    /// Runs other work on the threads that load. If the store ends first, it may never run.
    void enqueue(std::function<void()> work);

    /// Frees the assets that nothing else holds.
    void releaseUnused();

private:
    struct Outcome {
        LoadedAsset asset;
        StampedFiles files;
    };

    struct Entry {
        std::optional<LoadedAsset> asset;

        /// They outlast the asset, so that whoever found it wanting hears when it has changed.
        StampedFiles files;

        std::future<Outcome> loading;

        /// Does that loading, unless a worker has begun it.
        std::function<void()> loadOnce;
        std::uint64_t revision = 0;

        /// It has taken the place of one that was in use, and its users have yet to come for it.
        bool isAwaited = false;
    };

    static Outcome load(const fs::path& root, ImagePool& images, const AssetKey& key);
    void start(const AssetKey& key, Entry& entry);
    void finish(Entry& entry, Outcome outcome);

    fs::path root_;
    std::shared_ptr<ImagePool> images_;
    std::map<AssetKey, Entry> entries_;

    /// Their tasks share nothing with the store but its pool of images.
    std::unique_ptr<Workers> workers_;
    std::uint64_t generation_ = 0;
    std::size_t loading_ = 0;
};

} // namespace diorama
