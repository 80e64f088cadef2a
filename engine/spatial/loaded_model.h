#pragma once

#include "assets/model.h"
#include "engine/spatial/large_model.h"

namespace diorama {

/// The shape that an entity has. One feature derives it, and others draw it, pose it or collide with it.
struct LoadedModel {
    std::shared_ptr<const Model> model;

    /// Which of its material variants it has, or -1.
    int variant = -1;

    /// If some of its nodes are hidden, what is left of it.
    std::shared_ptr<const Model> unhidden;

    /// If it is set, `model` has no parts.
    std::shared_ptr<const LargeModel> large;

    const std::shared_ptr<const Model>& shown() const { return unhidden ? unhidden : model; }
};

} // namespace diorama
