#pragma once

#include "engine/scene/check.h"
#include "engine/world/component_store.h"
#include "engine/world/preload.h"
#include <deque>

namespace diorama {

struct WorldParts;

/// Turns a scene's data into a World's components while the scene is still being read, so that the data is
/// never all in memory. It takes only what is faultless by itself, so checking the scene later finds the
/// same.
class Staging {
public:
    explicit Staging(World& world);
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;
    ~Staging() { startOver(); }

    /// For each entity in the order of their nodes. If it takes it, the caller must clear its policies and
    /// its components.
    bool take(const SceneEntity& entity);
    void startOver();

    /// Gives a new entity what was taken from that node, ahead of composing it. Null if nothing was.
    const Recipe* handOver(Scene::Node node, Entity entity);

    /// The assets that are named by what it has taken, and so no longer by the scene.
    const AssetPaths& assetPaths() const { return assetPaths_; }

private:
    struct Taken {
        /// Among `recipes_`, from 1.
        std::uint32_t recipe = 0;
        std::uint32_t firstComponent = 0;
    };

    std::uint32_t numberOf(const Recipe& recipe);
    void noteAssets(ComponentId component, const Value& components);

    World& world_;
    WorldParts& parts_;
    const Scene nothing_;
    SceneChecker checker_;

    std::vector<const Recipe*> recipes_;
    std::deque<Taken> taken_;
    std::deque<ComponentStore::Loose> components_;
    AssetPaths assetPaths_;
};

} // namespace diorama
