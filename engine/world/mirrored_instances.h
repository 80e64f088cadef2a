#pragma once

#include "engine/world/change_log.h"
#include <map>
#include <set>

namespace diorama {

/// Keeps the members of a scene's instances in a World equal to their prefabs and overrides.
class MirroredInstances {
public:
    MirroredInstances(const Scene& scene, World& world, ChangeLog& changes)
        : scene_(scene), world_(world), changes_(changes) {}

    /// These take any entity, and pass over one that is no instance.
    void note(const SceneEntity& entity);
    void forget(const std::string& id);
    void noteChildrenChanged(const std::string& parent);
    void followEdit(const SceneEntity& entity, PathView path);

    /// Does what those have put off until all edits of a change are made.
    void catchUp();

    void followFiles();

    /// What is wrong within the prefabs.
    const Diagnostics& problems() const;

private:
    void updateMembers(const SceneEntity& instance, std::optional<std::string_view> onlyKey = std::nullopt);
    void respawnMembers(const SceneEntity& instance);
    void arrangeAdded(const std::string& instance);

    const Scene& scene_;
    World& world_;
    ChangeLog& changes_;

    /// By instance, what its members were built from.
    std::map<std::string, std::shared_ptr<const Prefab>, std::less<>> instances_;

    /// The instances whose members must be built again, and those whose own children may be out of place.
    std::set<std::string> stale_;
    std::set<std::string> unarranged_;

    mutable std::optional<Diagnostics> prefabProblems_;
};

} // namespace diorama
