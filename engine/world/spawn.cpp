#include "engine/world/spawn.h"

#include "assets/asset_cache.h"
#include "engine/scene/check.h"
#include "engine/world/deferred_instances.h"
#include "engine/world/entity_budget.h"
#include "engine/world/member_spawner.h"
#include "engine/world/preload.h"
#include "engine/world/spawned_instances.h"
#include "engine/world/staging.h"

namespace diorama {

namespace {

Entity createBare(World& world, const SceneEntity& authored, Entity parent, Entity before, bool held) {
    const Entity entity = world.create({authored.id, authored.name, parent, before, authored.active, held});
    if (entity && !authored.extras.isNull()) {
        world.deferredInstances().note(entity, authored);
    }
    return entity;
}

} // namespace

Entity spawnEntity(World& world, const SceneEntity& authored, Entity parent, Entity before, bool held) {
    const Entity entity = createBare(world, authored, parent, before, held);
    world.compose(entity, authored.policies, authored.components);
    return entity;
}

void spawnMembers(World& world, const SceneEntity& instance, Entity entity) {
    if (!world.prefabs().expands(instance)) {
        return;
    }

    const std::shared_ptr<const Prefab> prefab = world.prefabs().load(prefabOf(instance));
    if (world.size() + prefab->size > kMostEntities) {
        return;
    }

    MemberSpawner spawner(world, world.prefabs().contentsOf(*prefab), instance, entity,
                          MemberSpawner::Timing::Now);
    while (!spawner.isDone()) {
        spawner.spawnNext();
    }
}

Entity placeBelow(const World& world, Entity parent, const SceneEntity& authored) {
    const Value* key = authored.extras.find(kInnerParentKey);
    const Entity member = key != nullptr ? world.find(memberId(world.id(parent), key->text())) : Entity();
    return member ? member : parent;
}

std::vector<Entity> spawnHeld(World& world, const Scene& scene, Entity parent, const AfterSpawning& afterEach,
                              Staging* staging) {
    const std::size_t size = world.prefabs().expandedSize(scene);
    const bool expands = size <= kMostEntities;
    world.reserve(expands ? size : scene.size());

    std::vector<Entity> roots;
    std::vector<Entity> entityAt(scene.tree().capacity());
    entityAt[Tree::kTop] = parent;

    scene.forEach([&](Scene::Node node, const SceneEntity& authored) {
        world.prefetch(scene.at(scene.tree().next(node, Tree::kTop)).id);
        const Scene::Node above = scene.tree().parent(node);
        const Entity entity = entityAt[node] = createBare(
            world, authored, placeBelow(world, entityAt[above], authored), {}, above == Tree::kTop);
        const Recipe* staged = staging != nullptr && entity ? staging->handOver(node, entity) : nullptr;
        world.compose(entity, staged != nullptr ? staged->listed : authored.policies.names(),
                      authored.components);
        if (expands) {
            spawnMembers(world, authored, entityAt[node]);
        }
        if (above == Tree::kTop) {
            roots.push_back(entityAt[node]);
        }
        if (afterEach) {
            afterEach(node);
        }
    });

    // A transform may have read an entity that came after its own.
    world.rerunStaleTransforms();
    return roots;
}

namespace {

void addFailuresWithin(const World& world, Entity root, Diagnostics& out) {
    if (world.hasInitFailures()) {
        for (Entity entity = root; entity; entity = world.next(entity, root)) {
            std::ranges::move(world.initFailures(entity), std::back_inserter(out));
        }
    }
}

/// Builds a scene held, and returns its roots. With errors, it leaves nothing.
std::optional<std::vector<Entity>> buildChecked(World& world, const Scene& scene, Diagnostics& diagnostics,
                                                Entity parent, Staging* staging) {
    const std::size_t first = diagnostics.size();
    checkerFor(world, scene).checkAll(diagnostics);

    // Each entity waits for its own assets, while workers load those of the others.
    std::set<std::shared_ptr<const void>> assets;
    if (world.services().plays && !parent) {
        AssetPaths paths = staging != nullptr ? staging->assetPaths() : AssetPaths();
        findAssetsIn(scene, world.schema(), paths);
        findAssetsIn(world.prefabs(), world.schema(), paths);
        preload(world, paths, assets);
    }

    // Even a scene with errors is built, so that one run reports its missing assets as well.
    std::vector<Entity> roots = spawnHeld(world, scene, parent, {}, staging);
    for (const Entity root : roots) {
        addFailuresWithin(world, root, diagnostics);
    }

    if (!hasErrors(std::span(diagnostics).subspan(first))) {
        return roots;
    }

    for (const Entity root : roots) {
        world.discard(root);
    }
    return std::nullopt;
}

SceneChecker::Surroundings surroundingsOf(const World& world, const Prefabs& prefabs) {
    return {[&world](const Field& group, const Value& siblings) {
                return group.members ? group.members(world, siblings) : nullptr;
            },
            [&world](std::string_view id) { return world.valid(world.find(id)); }, &prefabs,
            [&world](std::string_view path) { return world.assets().checkFile(path); }};
}

/// The members of an instance share their values with its prefab, but each has its own copy of their text.
std::size_t memoryOfMembers(const World& world, const SceneEntity& instance) {
    std::size_t bytes = 0;
    if (world.prefabs().expands(instance)) {
        world.prefabs().contentsOf(instance).forEach([&](Scene::Node, const SceneEntity& member) {
            bytes += EntityBudget::kBytesPerPart + member.name.size() + memoryOf(member.components);
        });
    }
    return bytes;
}

/// Shares out the cost of a new entity among it and its members, which may outlive it.
void chargeFor(World& world, Entity root, std::size_t bytes) {
    std::size_t count = 0;
    for (Entity entity = root; entity; entity = world.next(entity, root)) {
        ++count;
    }

    for (Entity entity = root; entity; entity = world.next(entity, root)) {
        const std::size_t parts = world.recipe(entity).components.size() * EntityBudget::kBytesPerPart;
        world.entityBudget().charge(entity, static_cast<std::ptrdiff_t>(bytes / count + parts));
    }
}

} // namespace

std::optional<std::vector<Entity>> spawn(World& world, const Scene& scene, Diagnostics& diagnostics,
                                         Entity parent, Staging* staging) {
    if (parent && !world.valid(parent)) {
        return std::nullopt;
    }

    std::optional<std::vector<Entity>> roots = buildChecked(world, scene, diagnostics, parent, staging);
    if (roots) {
        releaseScene(world, *roots);
    }
    return roots;
}

void releaseScene(World& world, std::span<const Entity> roots) {
    for (const auto& system : world.systems()) {
        system->onSceneBuilt();
    }
    for (const Entity root : roots) {
        world.release(root);
    }
}

bool trySpawn(World& world, const Scene& scene, Diagnostics& diagnostics, Staging* staging) {
    const std::optional<std::vector<Entity>> roots = buildChecked(world, scene, diagnostics, {}, staging);
    if (!roots) {
        return false;
    }

    for (const Entity root : *roots) {
        world.discard(root);
    }
    return true;
}

Result<Entity> createEntity(World& world, const Value& data) {
    if (!data.isObject() && !data.isNull()) {
        return failure("expected an entity's data, found {}", describe(data));
    }

    SceneEntity authored;
    for (const auto& [key, value] : data.members()) {
        if (key != "parent") {
            authored.set(Path{key}, value);
        }
    }
    if (Result<void> checked = checkData(world, authored); !checked) {
        return tl::unexpected(checked.error());
    }

    const Value reference = data["parent"];
    const Entity parent = world.find(reference.isText() ? reference.text() : reference["entity"].text());
    if (!reference.isNull() && !parent && !reference["entity"].isText()) {
        return failure("parent: expected an entity, found {}", describe(reference));
    }

    const std::size_t bytes = EntityBudget::kBytesPerPart + memoryOf(data) + memoryOfMembers(world, authored);
    if (Result<void> room = world.entityBudget().checkCreation(bytes); !room) {
        return tl::unexpected(room.error());
    }
    const EntityBudget::Creation creating(world.entityBudget());

    const bool isOrphan = !reference.isNull() && !world.valid(parent);
    const Entity entity = spawnEntity(world, authored, isOrphan ? Entity() : parent, {}, true);
    spawnMembers(world, authored, entity);
    world.rerunStaleTransforms();

    Diagnostics failures;
    addFailuresWithin(world, entity, failures);

    if (!failures.empty() || isOrphan) {
        world.discard(entity);
        return failures.empty() ? Result<Entity>(entity)
                                : failure("{}", failures.front().placedExplanation());
    }

    chargeFor(world, entity, bytes);
    if (!prefabOf(authored).empty()) {
        world.spawnedInstances().add(entity);
    }
    world.release(entity);
    return entity;
}

SceneChecker checkerFor(const World& world, const Scene& scene, const Prefabs* prefabs) {
    return {world.schema(), world.recipes(), scene,
            surroundingsOf(world, prefabs != nullptr ? *prefabs : world.prefabs())};
}

Diagnostics checkAlone(const World& world, SceneEntity entity) {
    const Scene scene({std::move(entity)}, std::array<std::ptrdiff_t, 1>{-1}, {});
    Diagnostics problems;
    checkerFor(world, scene).checkAll(problems);
    return problems;
}

Result<void> checkData(World& world, SceneEntity entity) {
    for (const Diagnostic& problem : checkAlone(world, std::move(entity))) {
        if (problem.severity == Severity::Error) {
            return failure("{}", problem.placedExplanation());
        }
        world.report(problem);
    }
    return {};
}

} // namespace diorama
