#pragma once

#include "engine/schema/schema.h"

namespace diorama {

/// A named place in the frame. A group is a stage too, and runs before its children.
struct StageTree {
    std::string name;
    std::vector<StageTree> children;

    bool operator==(const StageTree&) const = default;
};

/// The stages that every frame has, with each of the Schema's at its anchor.
std::vector<StageTree> defaultStages(const Schema& schema, Diagnostics& problems);

/// A project's own tree, with those stages put in that it does not list, but that are `used`.
std::vector<StageTree> completedStages(std::vector<StageTree> own, const Names& used, const Schema& schema,
                                       Diagnostics& problems);

} // namespace diorama
