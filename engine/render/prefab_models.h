#pragma once

#include "assets/model.h"
#include "engine/world/world.h"

#include <map>

namespace diorama {

/// For features that draw many copies of something without making entities: gives a model's file as it is,
/// and the meshes of a prefab as one model.
class PrefabModels final : public System {
public:
    explicit PrefabModels(World& world) : world_(world) {}

    /// For an init transform that reads `component` of `user`. It runs again when any file that went in
    /// changes.
    Result<std::shared_ptr<const Model>> modelAt(const std::string& path, Entity user, ComponentId component);

    /// It waits for the files. Empty if there is no such model.
    Aabb boundsOf(const std::string& path) const;

    void onFilesChanged(const Names& paths) override;

private:
    struct Built {
        Result<std::shared_ptr<const Model>> model;
        std::set<std::string> files;
        std::set<std::pair<Entity, ComponentId>> users;
    };

    Built build(const std::string& path) const;

    World& world_;
    std::map<std::string, Built> built_;
};

/// For a field that names a model or a prefab.
AssetKind modelOrPrefabKind();

} // namespace diorama
