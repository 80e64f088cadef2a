#pragma once

#include "engine/scene/scene_entity.h"

#include <variant>

// The only ways to change a Scene. They name things by id or key, never by position.
// An empty `parent` is the top of the scene, and an empty `before` is the last place.

namespace diorama {

struct PlacedEntity {
    SceneEntity entity;
    std::string parent;

    bool operator==(const PlacedEntity&) const = default;
};

/// Inserts an entity with its descendants, listed depth first.
struct InsertEntity {
    std::vector<PlacedEntity> subtree;
    std::string before;

    bool operator==(const InsertEntity&) const = default;
};

/// Removes an entity with its descendants.
struct RemoveEntity {
    std::string id;

    bool operator==(const RemoveEntity&) const = default;
};

struct MoveEntity {
    std::string id;
    std::string parent;
    std::string before;

    bool operator==(const MoveEntity&) const = default;
};

/// Sets the value at a path, or without a value unsets it.
/// With an empty id, the path is one key at the top of the scene.
struct SetValue {
    std::string id;
    Path path;
    std::optional<Value> value;
    /// The member that a new one goes in front of, so that undo restores the order of unknown keys.
    std::string before;

    bool operator==(const SetValue&) const = default;
};

/// Inserts an object into the list at a path. Like the two below, it writes every item's key.
struct InsertItem {
    std::string id;
    Path list;
    std::string key;
    Value item;
    std::string before;

    bool operator==(const InsertItem&) const = default;
};

struct RemoveItem {
    std::string id;
    Path list;
    std::string key;

    bool operator==(const RemoveItem&) const = default;
};

struct MoveItem {
    std::string id;
    Path list;
    std::string key;
    std::string before;

    bool operator==(const MoveItem&) const = default;
};

using Edit = std::variant<InsertEntity, RemoveEntity, MoveEntity, SetValue, InsertItem, RemoveItem, MoveItem>;
using Edits = std::vector<Edit>;

/// The id of the entity that an edit is about.
std::string_view subjectOf(const Edit& edit);

/// The path whose value an edit changes; empty if it changes the tree.
PathView pathOf(const Edit& edit);

} // namespace diorama
