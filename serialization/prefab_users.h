#pragma once

#include "serialization/changed_ids.h"
#include "serialization/rewrite.h"

namespace diorama {

/// How the scenes that place the prefab at a project path, directly or through others, follow a change to it.
/// `prefabs` and `schema` must outlive the result.
Rewrite followingPrefab(const std::string& prefab, const PrefabChange& change, const Prefabs& prefabs,
                        const Schema& schema);

} // namespace diorama
