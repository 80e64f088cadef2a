#pragma once

#include "engine/schema/path.h"

#include "engine/scene/policy_list.h"
#include <functional>

namespace diorama {

/// An entity as its author wrote it, less its place in the tree.
struct SceneEntity {
    std::string id;
    std::string name;
    bool active = true;
    PolicyList policies;
    /// By component name, only the fields that were set.
    Value components;
    /// What has no place above, kept for saving: unknown keys, and known ones whose values can't be used.
    Value extras;

    /// The value that was set at a path such as {"name"} or {"components", "mesh", "source"}.
    std::optional<Value> get(PathView path) const;

    /// Sets or unsets it. A new member goes in front of the member `before`.
    void set(PathView path, const std::optional<Value>& value, std::string_view before = {});

    /// Stores a value under one of the entity's own keys. False if it belongs in `extras` instead.
    bool adopt(std::string_view key, const Value& value);

    /// All that `get` gives, as one object.
    Value values() const;
    static SceneEntity withValues(std::string id, const Value& values);

    /// The name, or else the id.
    const std::string& label() const { return name.empty() ? id : name; }

    bool operator==(const SceneEntity&) const = default;
};

/// Calls `replace` with the id in each {"entity": ID} inside `value`, and puts its result there.
Value withReferencesReplaced(const Value& value, const std::function<std::string(std::string_view)>& replace);

} // namespace diorama
