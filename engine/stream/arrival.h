#pragma once

#include "engine/scene/check.h"
#include "engine/stream/scene_fetch.h"
#include "engine/world/member_spawner.h"

namespace diorama {

/// Brings the members of one deferred instance into a World, over as many frames as it takes. Like any
/// spawning it is all or nothing: they are held until all are built, and the caller releases or removes them.
class Arrival {
public:
    enum class Status : unsigned char { UnderWay, Built, Failed };

    Arrival(World& world, Entity instance, SceneEntity authored);

    /// It reports what is wrong.
    Status advance(Pace& pace);

    /// Below 1.
    float progress() const;

    /// Whether its worker is done with the file.
    bool isRead() const { return fetch_.progress() > 0; }

private:
    void begin();
    void checkNext();
    void checkRest();
    void buildNext();

    void locateInPrefab();
    Diagnostic inScene(Diagnostic problem) const;

    World& world_;
    Entity instance_;
    SceneEntity authored_;
    SceneFetch fetch_;

    std::optional<SceneChecker> checker_;
    Scene::Node unchecked_ = Tree::kTop;
    std::vector<const SceneEntity*> nested_;

    std::optional<MemberSpawner> spawner_;
    std::size_t stepsDone_ = 0;
    std::size_t stepCount_ = 1;
    Diagnostics problems_;
};

} // namespace diorama
