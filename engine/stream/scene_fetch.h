#pragma once

#include "engine/stream/pace.h"
#include <future>
#include <set>

namespace diorama {

/// Has workers read a scene, the prefabs within it and the assets that those name.
class SceneFetch {
public:
    struct Read {
        /// Its own, so that all of it is freed with this.
        Prefabs prefabs;

        /// Set for one that is read to be placed.
        std::shared_ptr<const Prefab> prefab;

        /// Set for one that is read to be played, unless it cannot be.
        std::optional<LoadedScene> scene;
        Diagnostics problems;

        /// The texts in it that may be paths of assets.
        std::set<std::string> assets;
    };

    enum class Purpose : bool { Placing, Playing };

    SceneFetch(World& world, std::string path, Purpose purpose);
    SceneFetch(const SceneFetch&) = delete;
    SceneFetch& operator=(const SceneFetch&) = delete;

    /// It waits for the worker, which uses the World's Schema.
    ~SceneFetch();

    /// Returns whether all of it is there.
    bool advance(const Pace& pace);

    /// 0 while it is being read, a half while its assets load, and then 1.
    float progress() const { return (read_ ? 0.5f : 0) + (hasAssets_ ? 0.5f : 0); }

    /// Only once it has been read.
    Read& read() { return *read_; }

private:
    World& world_;
    std::future<std::unique_ptr<Read>> reading_;
    std::unique_ptr<Read> read_;

    std::set<std::shared_ptr<const void>> keptAssets_;
    bool hasAssets_ = false;
};

} // namespace diorama
