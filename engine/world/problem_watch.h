#pragma once

#include "engine/scene/check.h"

#include <map>
#include <set>

namespace diorama {

/// Knows which entities and overrides of a scene have a problem, or could get one when others change, so that
/// listing the problems costs nothing for the healthy ones.
class ProblemWatch {
public:
    explicit ProblemWatch(const Scene& scene) : scene_(scene) {}

    /// Checks an entity again, as far as an edit at that path reaches. An empty path is all of it.
    void update(const SceneChecker& checker, Scene::Node node, PathView path = {});

    void forget(const std::string& id);

    void listAll(const SceneChecker& checker, Diagnostics& out) const;

    /// Those of an entity with its overrides. Of a member, those of its override, with paths from the member.
    void listOf(const SceneChecker& checker, std::string_view id, Diagnostics& out) const;

private:
    void updateOverride(const SceneChecker& checker, const SceneEntity& instance, const Member& override);
    void listOverrides(const SceneChecker& checker, std::string_view instance, Diagnostics& out) const;

    const Scene& scene_;
    std::set<std::string, std::less<>> entities_;

    /// By instance, and then by the member's key.
    std::map<std::string, std::map<std::string, Value, std::less<>>, std::less<>> overrides_;
};

} // namespace diorama
