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
    glm::vec3 rotation{0};

    /// For a material: the slot of `entity` that it is for. Without one, it is for all.
    std::string slot;
};

/// Such a file is placed as a prefab.
bool isSceneFile(const fs::path& file);

/// Null if it has no use in a scene.
const AssetKind* assetKindOf(const World& world, const fs::path& file);

/// A new entity that shows a model or a prefab of the project. Nothing for any other kind of file.
std::optional<SceneEntity> entityShowing(const World& world, const std::string& path);

/// What it would take to give a file of the project to an entity, or to one slot of it.
Edits editsGiving(EntitySource& source, const std::string& path, const DropPlace& place);

bool canDrop(const EntitySource& source, const std::vector<fs::path>& files, const DropPlace& place);

/// Imports those from outside the project. All of it is one undo step.
void dropFiles(EntitySource& source, const std::vector<fs::path>& files, const DropPlace& place);

} // namespace diorama
