#pragma once

#include "editor/model/file_watcher.h"
#include "engine/world/world.h"

namespace diorama {

/// Gives a World its assets as they finish loading, and has it read any file again that is saved.
class AssetSync final : public QObject {
    Q_OBJECT

public:
    explicit AssetSync(World& world);

    /// For when the World may have asked for more.
    void poke() { polling_.request(); }

    /// Returns when nothing is left to load.
    void finish();

    /// Looks at once for files that have changed.
    void rescan();

Q_SIGNALS:
    /// The World has read those scripts, prefabs or other sources again.
    void sourcesChanged(const diorama::Names& paths);
    /// Assets have arrived, or the number of those that are loading has changed.
    void changed();

private:
    void poll();

    World& world_;
    std::size_t loading_ = 0;
    std::optional<std::uint64_t> watchedRevision_;
    FileWatcher watcher_;
    Throttle polling_{20, [this] { poll(); }};
};

} // namespace diorama
