#include "editor/model/asset_sync.h"

#include "assets/asset_cache.h"
#include "assets/asset_store.h"

#include <QThread>

namespace diorama {

AssetSync::AssetSync(World& world) : world_(world) {
    connect(&watcher_, &FileWatcher::changed, this, &AssetSync::rescan);
    poke();
}

void AssetSync::rescan() {
    world_.assets().rescan();
    poke();

    if (const Names paths = world_.assets().takeChangedSources(); !paths.empty()) {
        world_.onFilesChanged(paths);
        Q_EMIT sourcesChanged(paths);
    }
}

void AssetSync::finish() {
    for (poll(); loading_ > 0; poll()) {
        QThread::msleep(1);
    }
}

void AssetSync::poll() {
    AssetCache& assets = world_.assets();
    const bool arrived = world_.takeAssetChanges();

    if (std::exchange(watchedRevision_, assets.filesRevision()) != assets.filesRevision()) {
        Names paths = assets.sources();
        for (const fs::path& file : assets.files()) {
            paths.push_back(pathInProject(assets.root(), file));
        }
        watcher_.watch(assets.root(), paths);
    }

    if (arrived) {
        // A file may have been saved while it was read, before it was watched.
        assets.store()->rescan();
        world_.refresh();
    }

    const std::size_t before = std::exchange(loading_, assets.loadingCount() + world_.runningJobs());
    if (loading_ > 0) {
        poke();
    }

    // Not before, since an entity that waits for a second asset does not hold its first.
    if (arrived && loading_ == 0 && !assets.store()->isLoadingAny()) {
        assets.store()->releaseUnused();
    }
    if (arrived || loading_ != before) {
        Q_EMIT changed();
    }
}

} // namespace diorama
