#include "engine/render/prefab_models.h"

#include "assets/asset_cache.h"
#include "engine/render/meshes.h"
#include "engine/render/render_feature.h"
#include "engine/scene/instance.h"
#include "engine/world/spawn.h"

namespace diorama {

Result<std::shared_ptr<const Model>> PrefabModels::modelAt(const std::string& path, Entity user,
                                                           ComponentId component) {
    if (!path.ends_with(kSceneSuffix)) {
        return world_.assets().model(path);
    }

    auto known = built_.find(path);
    if (known == built_.end()) {
        known = built_.emplace(path, build(path)).first;
    }
    known->second.users.emplace(user, component);
    return known->second.model;
}

Aabb PrefabModels::boundsOf(const std::string& path) const {
    const auto model =
        path.ends_with(kSceneSuffix) ? build(path).model : AssetCache(world_.assets().store()).model(path);
    return model ? (*model)->bounds : Aabb();
}

PrefabModels::Built PrefabModels::build(const std::string& path) const {
    // Without the policies that come here, a prefab cannot end up within itself.
    Names policies;
    for (const Policy* policy : world_.recipes().allowedPolicies()) {
        if (std::ranges::count(policy->systems, "prefab_models") == 0) {
            policies.push_back(policy->name);
        }
    }

    AssetCache assets(world_.assets().store());
    const WorldServices& services = world_.services();
    World scratch(world_.schema(), assets, {policies},
                  {.plays = false,
                   .readScene = services.readScene,
                   .loadJson = services.loadJson,
                   .loadText = services.loadText});
    Diagnostics problems;
    spawn(scratch, Scene({instanceOf("prefab", path)}, std::array<std::ptrdiff_t, 1>{-1}, {}), problems);
    scratch.refresh();

    Model model;
    Built built{.files = {path}};
    const Meshes* meshes = scratch.system<Meshes>();
    for (Entity entity = scratch.firstChild({}); entity; entity = scratch.next(entity)) {
        if (meshes == nullptr || !scratch.system<SpatialIndex>()->isLive(entity)) {
            continue;
        }

        const Surface* surface = meshes->surfaceOf(entity);
        for (Part part : meshes->modelOf(entity)->parts) {
            const std::shared_ptr<const PbrMaterial> own = part.materialIn(meshes->variantOf(entity));
            part.material = surface != nullptr ? surface->over(own) : own;
            addPlacedPart(model, part, worldMatrixOf(scratch, entity));
        }
    }

    // This has them watched, and exported with the game.
    for (const fs::path& file : assets.files()) {
        world_.assets().checkFile(*built.files.insert(pathInProject(assets.root(), file)).first);
    }

    if (const auto error = std::ranges::find(problems, Severity::Error, &Diagnostic::severity);
        error != problems.end()) {
        const bool isNested = error->message.starts_with("the project does not allow");
        built.model =
            failure("cannot use '{}': {}", path,
                    isNested ? "it has a spline, a scatter or a policy that the project does not allow"
                             : error->explanation());
    } else if (model.parts.empty()) {
        built.model = failure("'{}' has no live mesh", path);
    } else {
        built.model = std::make_shared<const Model>(std::move(model));
    }
    return built;
}

void PrefabModels::onFilesChanged(const Names& paths) {
    std::set<std::pair<Entity, ComponentId>> users;
    std::erase_if(built_, [&](auto& each) {
        // Any prefab may be nested in it.
        const bool isStale = std::ranges::any_of(paths, [&](const std::string& path) {
            return path.ends_with(kSceneSuffix) || each.second.files.contains(path);
        });
        if (isStale) {
            users.insert(each.second.users.begin(), each.second.users.end());
        }
        return isStale;
    });

    for (const auto& [entity, component] : users) {
        if (world_.valid(entity) && world_.data(entity, component) != nullptr) {
            world_.markChanged(entity, component);
        }
    }
}

AssetKind modelOrPrefabKind() {
    AssetKind kind = modelAssetKind();
    kind.extensions.emplace_back(kSceneSuffix);
    return kind;
}

} // namespace diorama
