#pragma once

#include "editor/model/entity_source.h"

namespace diorama {

// What it means to use a file in a scene follows from the Schema: the first asset field that takes it, and
// its kind.

struct DropPlace {
    /// What it is dropped on, or empty.
    std::string entity;

    /// In the world. With it a new entity stands there, and without it goes under `entity`.
    std::optional<glm::vec3> point;
};

/// Such a file is placed as a prefab.
bool isSceneFile(const fs::path& file);

/// Null if it has no use in a scene.
const AssetKind* assetKindOf(const World& world, const fs::path& file);

bool canDrop(const EntitySource& source, const std::vector<fs::path>& files, const DropPlace& place);

/// Imports those from outside the project. All of it is one undo step.
void dropFiles(EntitySource& source, const std::vector<fs::path>& files, const DropPlace& place);

} // namespace diorama
