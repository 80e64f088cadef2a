#pragma once

#include "engine/scene/scene.h"

#include <functional>

namespace diorama {

/// The prefab of each instance that a scene has, or had at any step of its history.
class InstanceIndex {
public:
    explicit InstanceIndex(const Scene& scene);

    void add(const Edit& edit);

    /// Empty unless the entity is an instance.
    std::string_view prefabOf(std::string_view id) const;

    /// That of the instance which the entity was added to.
    std::string_view prefabAbove(std::string_view id) const;

private:
    void add(const SceneEntity& entity, const std::string& parent);

    IdMap<std::string> prefabs_;
    IdMap<std::string> parents_;
};

/// How scenes follow something that they refer to, such as a file that has moved.
struct Rewrite {
    /// For a value in an open scene, or in an edit of its history.
    std::function<SetValue(SetValue, const InstanceIndex&)> value;

    /// For a scene's file.
    std::function<std::string(std::string_view)> text;

    /// If set, whether a file is so damaged that `text` would miss what it refers to.
    std::function<bool(std::string_view)> cannotFollow;

    Edit appliedTo(Edit edit, const InstanceIndex& instances) const;
    Edits editsFor(const Scene& scene) const;
};

} // namespace diorama
