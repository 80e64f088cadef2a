#pragma once

#include "engine/scene/prefabs.h"

namespace diorama {

struct NewId {
    std::string id;

    /// What was added to the entity's position, since its new parent stands elsewhere.
    glm::vec3 shift{0};

    bool operator==(const NewId&) const = default;
};

/// By their old ids, the entities that making or unpacking a prefab gives new ones. An instance's members
/// follow it.
using IdChange = IdMap<NewId>;

NewId changedAgain(const IdChange& change, const NewId& earlier);
IdChange reversed(const IdChange& change);

/// Nothing unless it is a list of three numbers.
std::optional<glm::vec3> vectorFrom(const Value& list);

Value idChangesValue(std::span<const IdChange> changes);
std::vector<IdChange> idChangesFrom(const Value& value);

/// What the scenes that place a prefab have to follow, from one version of it to another.
struct PrefabChange {
    /// A value that an unpacked model has handed to one of its nodes, or that has come back from there.
    struct Handover {
        std::string from;
        std::string to;
        Path path;
    };

    IdChange ids;
    std::vector<Handover> handovers;
};

/// `known` are the id changes that were ever made to it. The two versions tell which of them lie between, and
/// in which direction, so it doesn't matter whether a step was undone, recovered or taken from disk.
PrefabChange changeBetween(const Scene& from, const Scene& to, std::span<const IdChange> known);

} // namespace diorama
