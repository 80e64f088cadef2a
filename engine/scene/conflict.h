#pragma once

#include "engine/scene/diff.h"

namespace diorama {

inline constexpr const char* kConflictsKey = "conflicts";

/// Something that both sides of a merge changed, each in its own way. The scene holds our side.
struct Conflict {
    /// Empty for a key at the top of the scene.
    std::string entity;

    /// {"parent"} for a move. Empty where one side deleted what the other changed: then the other's value is
    /// the list of those entities, each as in a scene.
    Path path;

    MaybeValue base;
    MaybeValue ours;
    MaybeValue theirs;

    Value value() const;

    /// "ours is 2, theirs is 3", or who deleted what. The scene gives parents their names.
    std::string text(const Scene& scene) const;
};

std::vector<Conflict> conflictsIn(const Scene& scene);

enum class Side : bool { Ours, Theirs };

/// The edits that settle one of `conflictsIn`, and strike it off.
Edits settleConflict(const Scene& scene, std::size_t index, Side side);

} // namespace diorama
