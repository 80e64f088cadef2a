#pragma once

#include "tests/support/folder.h"

namespace diorama {

enum class SceneShape : unsigned char { Tree, Flat, Chain, Colourful, Instances, Varied, Level };

const char* nameOf(SceneShape shape);

/// Writes a wall of boxes named e0, e1, ..., with a camera and a light. A tree has ten children to a parent
/// and sixteen colours, as in versus_godot.py; each other shape changes one thing about that. An instance is
/// ten entities. In the varied shape every value differs. A level has the showcase's models and prefabs of
/// them, with colliders, lamps and scripts.
fs::path writeBoxes(const Folder& folder, std::size_t count, SceneShape shape = SceneShape::Tree);

} // namespace diorama
