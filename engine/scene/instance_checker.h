#pragma once

#include "engine/scene/check.h"

namespace diorama {

/// Finds what is wrong with prefabs and overrides.
class InstanceChecker {
public:
    explicit InstanceChecker(const SceneChecker& checker) : checker_(checker) {}

    void checkInstance(const SceneEntity& instance, Diagnostics& out) const;
    void checkInnerParent(Scene::Node node, Diagnostics& out) const;
    bool checkOverride(const SceneEntity& instance, const Member& override, Diagnostics& out) const;
    void checkPrefabs(std::span<const SceneEntity* const> instances, Diagnostics& out) const;

private:
    bool checkOverriddenValues(const SceneEntity& instance, const Member& override, Diagnostics& out) const;
    void checkPrefabFile(const SceneEntity& instance, const std::string& id, std::set<std::string>& seen,
                         Diagnostics& out) const;

    const SceneChecker& checker_;
    const Schema& schema_ = checker_.schema_;
    const Scene& scene_ = checker_.scene_;
    const SceneChecker::Surroundings& surroundings_ = checker_.surroundings_;
};

} // namespace diorama
