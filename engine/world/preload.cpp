#include "engine/world/preload.h"

#include "assets/asset_cache.h"
#include "assets/asset_store.h"

namespace diorama {

void findAssetsIn(const Value& value, const Schema& schema, AssetPaths& out) {
    if (value.text().find('.') != std::string_view::npos) {
        std::string path(value.text());
        if (const AssetKind* kind = out.contains(path) ? nullptr : schema.assetKindOf(path);
            kind != nullptr && kind->preload) {
            out.insert(std::move(path));
        }
    }
    for (const Value& item : value.items()) {
        findAssetsIn(item, schema, out);
    }
    for (const Member& member : value.members()) {
        findAssetsIn(member.value, schema, out);
    }
}

void findAssetsIn(const Scene& scene, const Schema& schema, AssetPaths& out) {
    for (Scene::Node node = 1; node < scene.tree().capacity(); ++node) {
        findAssetsIn(scene.at(node).components, schema, out);
        findAssetsIn(scene.at(node).extras[kOverridesKey], schema, out);
    }
}

void findAssetsIn(const Prefabs& prefabs, const Schema& schema, AssetPaths& out) {
    for (const std::string& file : prefabs.files()) {
        findAssetsIn(prefabs.load(file)->file.scene, schema, out);
    }
}

bool preload(const World& world, const AssetPaths& paths, std::set<std::shared_ptr<const void>>& kept) {
    AssetCache& assets = world.assets();
    const ScopeExit restore([&, waited = assets.waits()] { assets.setWaits(waited); });
    assets.setWaits(false);
    assets.store()->collect();

    const std::size_t misses = assets.misses();
    for (const std::string& path : paths) {
        kept.insert(world.schema().assetKindOf(path)->preload(world, path));
    }
    return assets.misses() == misses;
}

} // namespace diorama
