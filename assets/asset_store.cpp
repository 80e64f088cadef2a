#include "assets/asset_store.h"

#include "assets/image_pool.h"
#include "assets/parallel.h"

#include <mutex>

namespace diorama {

AssetStore::AssetStore(fs::path root)
    : root_(std::move(root)), images_(std::make_shared<ImagePool>()), workers_(std::make_unique<Workers>()) {}

AssetStore::~AssetStore() = default;

LoadedAsset AssetStore::await(const AssetKey& key) {
    Entry& entry = entries_[key];
    entry.isAwaited = false;
    if (entry.loading.valid()) {
        entry.loadOnce();
        --loading_;
        finish(entry, entry.loading.get());
    } else if (!entry.asset) {
        finish(entry, load(root_, *images_, key));
    }
    return *entry.asset;
}

std::optional<LoadedAsset> AssetStore::request(const AssetKey& key) {
    Entry& entry = entries_[key];
    entry.isAwaited = false;
    if (!entry.asset && !entry.loading.valid()) {
        start(key, entry);
    }
    return entry.asset;
}

bool AssetStore::isLoading(const AssetKey& key) const {
    return entries_.contains(key) && entries_.at(key).loading.valid();
}

std::vector<fs::path> AssetStore::filesOf(const AssetKey& key) const {
    std::vector<fs::path> files;
    if (const auto found = entries_.find(key); found != entries_.end()) {
        for (const auto& [file, stamp] : found->second.files) {
            files.push_back(file);
        }
    }
    return files;
}

void AssetStore::replace(const AssetKey& key, LoadedAsset asset) {
    Entry& entry = entries_[key];
    const bool wasAwaited = entry.isAwaited;
    await(key);
    finish(entry, {std::move(asset), entry.files});
    entry.isAwaited |= wasAwaited;
}

void AssetStore::reload(const AssetKey& key) {
    Outcome outcome = load(root_, *images_, key);
    replace(key, std::move(outcome.asset));
    entries_[key].files = std::move(outcome.files);
}

void AssetStore::rescan() {
    for (auto& [key, entry] : entries_) {
        if (entry.loading.valid() || !anyHasChanged(entry.files)) {
            continue;
        }

        if (entry.asset) {
            start(key, entry);
        } else {
            entry.files.clear();
            ++entry.revision;
            ++generation_;
        }
    }
}

void AssetStore::collect() {
    if (!isLoadingAny()) {
        return;
    }

    for (auto& [key, entry] : entries_) {
        if (entry.loading.valid() &&
            entry.loading.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
            --loading_;
            finish(entry, entry.loading.get());
        }
    }
}

std::uint64_t AssetStore::revisionOf(const AssetKey& key) const {
    return entries_.contains(key) ? entries_.at(key).revision : 0;
}

void AssetStore::releaseUnused() {
    for (auto& [key, entry] : entries_) {
        if (entry.asset && *entry.asset && (*entry.asset)->use_count() == 1 && !entry.isAwaited) {
            entry.asset.reset();
        }
    }
}

AssetStore::Outcome AssetStore::load(const fs::path& root, ImagePool& images, const AssetKey& key) {
    // Each file is stamped before it is read, so that a write in the meantime counts as a change.
    Outcome outcome;
    const auto stamp = [&](const fs::path& file) { outcome.files.emplace_back(file, stampOf(file)); };
    try {
        outcome.asset = key.second(key.first, {root, images, stamp});
    } catch (const std::bad_alloc&) {
        outcome.asset = failure("there is not enough memory");
    }

    if (!outcome.asset) {
        outcome.asset = failure("cannot load '{}': {}", key.first, outcome.asset.error());
    }
    return outcome;
}

void AssetStore::start(const AssetKey& key, Entry& entry) {
    const auto task = std::make_shared<std::packaged_task<Outcome()>>(
        [root = root_, images = images_, key] { return load(root, *images, key); });
    entry.loading = task->get_future();
    ++loading_;
    ++generation_;
    entry.loadOnce = [task, once = std::make_shared<std::once_flag>()] {
        std::call_once(*once, std::ref(*task));
    };
    enqueue(entry.loadOnce);
}

void AssetStore::enqueue(std::function<void()> work) {
    workers_->enqueue(std::move(work));
}

void AssetStore::finish(Entry& entry, Outcome outcome) {
    entry.isAwaited = entry.isAwaited || (entry.asset && *entry.asset && (*entry.asset)->use_count() > 1);
    entry.loadOnce = nullptr;
    entry.asset = std::move(outcome.asset);
    entry.files = std::move(outcome.files);
    ++entry.revision;
    ++generation_;
}

} // namespace diorama
