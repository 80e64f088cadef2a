#pragma once

#include "engine/stream/scene_fetch.h"

namespace diorama {

/// Reads the next scene while this one goes on, and then has it take this one's place.
class BackgroundLoad final : public System {
public:
    explicit BackgroundLoad(World& world) : world_(world) {}

    /// It replaces one that is under way.
    void begin(const std::string& path);

    /// Nothing unless one is under way.
    std::optional<float> progress() const;

    void step();
    void onSceneEnded() override { path_.reset(); }

private:
    World& world_;
    std::optional<std::string> path_;

    std::shared_ptr<SceneFetch> fetch_;
};

} // namespace diorama
