#pragma once

#include "engine/scene/prefabs.h"

namespace diorama {

/// One value that an instance sets for a member.
struct Override {
    /// The member's full id.
    std::string member;

    /// From the member, as in {"components", "light", "range"}.
    Path path;
    Value value;

    /// Whether it is a whole item that the instance has added to a list.
    bool addsItem() const;

    bool operator==(const Override&) const = default;
};

std::vector<Override> overridesOf(const SceneEntity& instance);
std::vector<Override> overridesOf(const SceneEntity& instance, const std::string& member);

/// Turns edits that may name members into edits of the Scene: a value that is set becomes an override, and
/// unsetting it reverts that. Members can be neither moved nor removed.
Result<Edits> asSceneEdits(const Scene& scene, const Prefabs& prefabs, const Edits& edits);

/// Also takes out the objects that this leaves empty.
Value withoutValueAt(Value root, PathView path);

} // namespace diorama
