#pragma once

#include "assets/asset_store.h"

namespace diorama {

/// Lets the open scenes of one project share its assets.
class AssetStores {
public:
    std::shared_ptr<AssetStore> of(const fs::path& root) {
        std::shared_ptr<AssetStore> store = stores_[root].lock();
        if (!store) {
            stores_[root] = store = std::make_shared<AssetStore>(root);
        }
        return store;
    }

private:
    std::map<fs::path, std::weak_ptr<AssetStore>> stores_;
};

} // namespace diorama
