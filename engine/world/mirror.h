#pragma once

#include "engine/scene/check.h"
#include "engine/scene/progress.h"
#include "engine/world/problem_watch.h"
#include "engine/world/world.h"

#include "engine/world/mirrored_instances.h"

namespace diorama {

/// Keeps a World equal to a Scene that is being edited, with its prefabs expanded. Every entity exists there,
/// even a broken one.
class Mirror {
public:
    /// Spawns the scene. All later changes to it must go through `apply`.
    Mirror(Scene& scene, World& world, const Progress& progress = {});

    /// Changes both, all or nothing. The inverses come in the order in which to apply them.
    Result<Edits> apply(std::span<const Edit> edits);

    /// Brings every instance up to date and checks every entity again, for when files have changed.
    void followFiles();

    /// What has happened to the World since the last call, members included. Inserted entities have only
    /// their ids.
    Edits takeChanges() { return changes_.take(); }

    /// An entity or a member, as it is written and overridden. Its id is empty if there is none.
    SceneEntity find(std::string_view id) const;

    /// Everything that is wrong now. Its cost does not grow with the number of healthy entities.
    Diagnostics problems() const;

    /// What is wrong with one entity.
    Diagnostics problemsOf(std::string_view id) const;

private:
    void check(const SceneChecker& checker, Scene::Node node);
    void follow(const Edit& edit, const SceneChecker& checker);
    void followTree(const Edit& edit, const SceneChecker& checker);
    Scene& scene_;
    World& world_;
    ChangeLog changes_{world_};
    MirroredInstances instances_{scene_, world_, changes_};
    ProblemWatch watch_{scene_};
};

} // namespace diorama
