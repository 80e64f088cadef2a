#include "editor/commands/asset_drop.h"

#include "assets/asset_cache.h"
#include "assets/asset_store.h"
#include "editor/commands/operations.h"
#include "editor/commands/value_operations.h"
#include "editor/project/import/importing.h"
#include "editor/project/import/waiting.h"
#include "engine/spatial/spatial_index.h"

namespace diorama {
namespace {

struct AssetSlot {
    const Policy& policy;
    const ComponentType& type;
    const Field& field;
};

std::optional<AssetSlot> slotFor(const World& world, const fs::path& file) {
    for (const Policy* policy : world.recipes().allowedPolicies()) {
        for (const std::string& name : policy->components) {
            const ComponentType* type = world.schema().authored(name);
            if (type != nullptr) {
                for (const Field& field : type->fields) {
                    if (field.asset && !field.asset->extensions.empty() &&
                        field.asset->takes(file.string())) {
                        return AssetSlot{*policy, *type, field};
                    }
                }
            }
        }
    }
    return std::nullopt;
}

Entity firstWith(const World& world, const ComponentType& type) {
    Entity entity = world.firstChild({});
    while (entity && world.data(entity, type.id) == nullptr) {
        entity = world.next(entity);
    }
    return entity;
}

/// Null if it is damaged, or the user would rather not wait.
std::shared_ptr<const Model> awaitModel(AssetCache& assets, const std::string& path) {
    std::shared_ptr<const Model> model;
    waitUntil(QObject::tr("Loading %1…").arg(toQt(path)), [&] {
        assets.store()->collect();
        const std::size_t misses = assets.misses();
        model = assets.model(path).value_or(nullptr);
        return assets.misses() == misses;
    });
    return model;
}

void standAt(SceneEntity& entity, const glm::vec3& point) {
    const glm::vec3 position = glm::round(point * 1000.0f) / 1000.0f + 0.0f;
    entity.set(fieldPath("transform", "position"), Value::list({position.x, position.y, position.z}));
}

void placePrefab(EntitySource& source, const std::string& path, const DropPlace& where, Gesture gesture) {
    SceneEntity instance = instanceOf({}, path);
    if (where.point) {
        standAt(instance, *where.point);
    }
    const std::string selected = source.current();
    Operations(source).create(instance, where.point ? "" : where.entity, gesture);

    // Its size is known only once it is there.
    const World& world = source.world();
    auto* index = world.system<SpatialIndex>();
    const Entity root = where.point && index != nullptr && source.current() != selected
                            ? world.find(source.current())
                            : Entity();
    Aabb bounds;
    for (Entity entity = root; entity; entity = world.next(entity, root)) {
        bounds.add(index->boundsOf(entity));
    }

    if (!bounds.empty() && bounds.min.y < where.point->y) {
        const Path position = fieldPath("transform", "position");
        standAt(instance, *where.point + glm::vec3(0, where.point->y - bounds.min.y, 0));
        source.submit(
            {.edits = {SetValue{world.id(root), position, instance.get(position)}}, .gesture = gesture});
    }
}

void createWith(EntitySource& source, const AssetSlot& slot, const std::string& path, const DropPlace& where,
                Gesture gesture) {
    SceneEntity entity{.name = fs::path(path).stem().string(), .policies = {slot.policy.name}};
    entity.set(fieldPath(slot.type.name, slot.field.name), path);

    const bool isThing = slot.field.asset->use == AssetKind::Use::Place;
    const auto model = isThing && where.point ? awaitModel(source.world().assets(), path) : nullptr;
    if (isThing && where.point) {
        const float lift = model && !model->bounds.empty() ? -model->bounds.min.y : 0;
        standAt(entity, *where.point + glm::vec3(0, lift, 0));
    }

    entity.name = isThing ? entity.name : titleOf(slot.policy.name).toStdString();
    Operations(source).create(std::move(entity), isThing && !where.point ? where.entity : "", gesture);
}

void applyTo(EntitySource& source, const AssetSlot& slot, const std::string& path, const std::string& id,
             Gesture gesture) {
    const World& world = source.world();
    Change change{.label = QObject::tr("Give %1 to %2").arg(toQt(path), toQt(world.label(world.find(id)))),
                  .gesture = gesture,
                  .selection = Ids{id}};

    if (!world.recipe(world.find(id)).has(slot.policy)) {
        Names policies = source.authored(id).policies;
        policies.push_back(slot.policy.name);
        change.edits.emplace_back(SetValue{id, {"policies"}, Value::texts(policies)});
    }

    if (slot.type.isList()) {
        change.edits.emplace_back(InsertItem{id, componentPath(slot.type.name),
                                             ValueOperations(source).newItemKey(),
                                             Value::object({{slot.field.name, path}})});
    } else {
        change.edits.emplace_back(SetValue{id, fieldPath(slot.type.name, slot.field.name), path});
    }
    source.submit(std::move(change));
}

} // namespace

const AssetKind* assetKindOf(const World& world, const fs::path& file) {
    if (isSceneFile(file)) {
        return world.schema().assetKindOf(file.string());
    }

    const std::optional<AssetSlot> slot = slotFor(world, file);
    return slot ? &*slot->field.asset : nullptr;
}

bool canDrop(const EntitySource& source, const std::vector<fs::path>& files, const DropPlace& place) {
    return !files.empty() && std::ranges::all_of(files, [&](const fs::path& file) {
        const AssetKind* kind = assetKindOf(source.world(), file);
        // A scene of another project would miss its files here.
        const bool isForeign =
            isSceneFile(file) && pathInProject(source.world().assets().root(), file).empty();
        return kind != nullptr && !isForeign && (kind->use != AssetKind::Use::Apply || !place.entity.empty());
    });
}

void dropFiles(EntitySource& source, const std::vector<fs::path>& files, const DropPlace& place) {
    const Gesture gesture = source.beginGesture();
    Importer importer(source, gesture);
    for (const fs::path& file : files) {
        if (isSceneFile(file)) {
            placePrefab(source, pathInProject(source.world().assets().root(), file), place, gesture);
            continue;
        }

        const std::optional<AssetSlot> slot = slotFor(source.world(), file);
        if (!slot) {
            continue;
        }

        // One importer asks once for the units of them all.
        const Result<std::string> path =
            importer.import(file, slot->field.asset->folder).and_then([&](const std::string& own) {
                return source.adoptFile(source.world().assets().root() / own, *slot->field.asset, gesture);
            });
        if (!path) {
            continue;
        }

        const World& world = source.world();
        const AssetKind::Use use = slot->field.asset->use;
        const Entity target =
            use == AssetKind::Use::Set ? firstWith(world, slot->type) : world.find(place.entity);
        if (use != AssetKind::Use::Place && target) {
            applyTo(source, *slot, *path, world.id(target), gesture);
        } else if (use != AssetKind::Use::Apply) {
            createWith(source, *slot, *path, place, gesture);
        }
    }
}

bool isSceneFile(const fs::path& file) {
    return file.string().ends_with(kSceneSuffix);
}

} // namespace diorama
