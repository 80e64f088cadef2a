#pragma once

#include "engine/scene/check.h"
#include "engine/world/world.h"

#include <set>

namespace diorama {

/// Keeps a World equal to a Scene that is being edited. Every entity exists there, even a broken one.
class Mirror {
public:
    /// Spawns the scene. All later changes to it must go through `apply`.
    Mirror(Scene& scene, World& world);

    /// Changes both, all or nothing. The inverses come in the order in which to apply them.
    Result<Edits> apply(std::span<const Edit> edits);

    /// Checks every entity again, for when what scripts declare has changed.
    void recheck();

    /// Everything that is wrong now. Its cost does not grow with the number of healthy entities.
    Diagnostics problems() const;

    /// What is wrong with one entity.
    Diagnostics problemsOf(std::string_view id) const;

private:
    void follow(const Edit& edit, const SceneChecker& checker);

    void watchIfNeeded(const SceneChecker& checker, Scene::Node node);

    Scene& scene_;
    World& world_;

    /// The entities that have a problem, or could get one when others change.
    std::set<std::string, std::less<>> watched_;
};

} // namespace diorama
