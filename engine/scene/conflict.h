#pragma once

#include "engine/scene/diff.h"

namespace diorama {

inline constexpr const char* kConflictsKey = "conflicts";

// The last step of a conflict's path, where that is no key of the file.
inline constexpr const char* kChildOrderStep = "order of children";
inline constexpr const char* kItemOrderStep = "order of items";
inline constexpr const char* kWholeEntityStep = "whole entity";
inline constexpr const char* kWholeSceneStep = "whole scene";

/// Something that both sides of a merge changed, each in its own way. The scene holds our side.
struct Conflict {
    enum class Kind : unsigned char {
        Value,

        /// The path is {"parent"}.
        Move,

        /// The path is empty, and the side that did not delete has the list of those entities.
        Deletion,

        /// Each side is a list of ids or keys.
        ChildOrder,
        ItemOrder,

        /// Changes that are each sound, but not together. Each side has all the entity's values, or neither
        /// has any if there is nothing to choose between.
        WholeEntity,

        /// Both sides added the file. Theirs is their scene.
        WholeScene
    };

    /// Empty for a key at the top of the scene.
    std::string entity;

    Path path;

    MaybeValue base;
    MaybeValue ours;
    MaybeValue theirs;

    /// Why it is one, where the values don't tell.
    std::string reason;

    Kind kind() const;
    bool canKeepBoth() const { return (kind() == Kind::WholeEntity && theirs) || kind() == Kind::WholeScene; }

    Value value() const;

    /// "ours is 2, theirs is 3", or who deleted what. The scene gives parents their names.
    std::string text(const Scene& scene) const;
};

std::vector<Conflict> conflictsIn(const Scene& scene);

/// The top of a scene, with more conflicts listed there.
Value withConflicts(const Value& top, std::span<const Conflict> conflicts);

/// Those of the entities that the scene has, each as in a file.
Value entityList(const Scene& scene, std::span<const std::string> ids);

} // namespace diorama
