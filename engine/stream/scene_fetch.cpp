#include "engine/stream/scene_fetch.h"

#include "assets/asset_cache.h"
#include "assets/asset_store.h"
#include "engine/world/preload.h"

namespace diorama {

namespace {

std::unique_ptr<SceneFetch::Read> readAside(const Schema& schema, const SceneReader& reader,
                                            const std::string& path, SceneFetch::Purpose purpose) {
    auto read = std::make_unique<SceneFetch::Read>(
        SceneFetch::Read{Prefabs(schema, reader, Prefabs::Deferring::Yes)});
    Prefabs& prefabs = read->prefabs;
    if (purpose == SceneFetch::Purpose::Placing) {
        read->prefab = prefabs.load(path);
        prefabs.contentsOf(*read->prefab);
        findAssetsIn(prefabs, schema, read->assets);
        return read;
    }

    read->scene = reader ? reader(path, read->problems) : std::nullopt;
    if (read->scene && prefabs.expandedSize(read->scene->scene) <= kMostEntities) {
        findAssetsIn(read->scene->scene, schema, read->assets);
        findAssetsIn(prefabs, schema, read->assets);
    }
    return read;
}

} // namespace

SceneFetch::SceneFetch(World& world, std::string path, Purpose purpose) : world_(world) {
    // The World's assets must know of each file that it uses, for reloading and for recordings.
    world.assets().checkFile(path);

    const auto task = std::make_shared<std::packaged_task<std::unique_ptr<Read>()>>(
        [&schema = world.schema(), reader = world.services().readSceneAside, path = std::move(path),
         purpose] { return readAside(schema, reader, path, purpose); });
    reading_ = task->get_future();
    world.assets().store()->enqueue([task] { (*task)(); });
}

SceneFetch::~SceneFetch() {
    if (reading_.valid()) {
        reading_.wait();
    }
}

bool SceneFetch::advance(const Pace& pace) {
    if (!read_ && pace.takesUp(reading_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)) {
        read_ = reading_.get();
        for (const std::string& file : read_->prefabs.files()) {
            world_.assets().checkFile(file);
        }
    }

    // One that is not ready after all is waited for by the first entity that needs it.
    hasAssets_ =
        hasAssets_ ||
        (read_ && (read_->assets.empty() || pace.takesUp(preload(world_, read_->assets, keptAssets_))));
    return hasAssets_;
}

} // namespace diorama
