#include "editor/commands/asset_drop.h"

#include "assets/asset_cache.h"
#include "assets/asset_store.h"
#include "editor/commands/nested_edits.h"
#include "editor/commands/operations.h"
#include "editor/commands/value_operations.h"
#include "editor/project/import/importing.h"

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

/// A model or a prefab rests on its pivot.
void createAt(EntitySource& source, SceneEntity entity, const DropPlace& where, Gesture gesture) {
    if (where.point) {
        writeTransform(entity, {*where.point, where.rotation});
    }
    Operations(source).create(std::move(entity), where.point ? "" : where.entity, gesture);
}

SceneEntity entityWith(const AssetSlot& slot, const std::string& path) {
    SceneEntity entity{.name = assetStemOf(path), .policies = {slot.policy.name}};
    entity.set(fieldPath(slot.type.name, slot.field.name), path);
    return entity;
}

Edit editGivingSlot(EntitySource& source, const Field& slots, const Path& list, const std::string& path,
                    const DropPlace& place) {
    const NestedValue whole(source, place.entity, list, slots, {});
    const Value items = whole.get();
    for (std::size_t index = 0; index < items.items().size(); ++index) {
        if (items.items()[index]["name"].text() == place.slot) {
            return NestedValue(source, place.entity, list, slots, {std::to_string(index), "source"})
                .set(path);
        }
    }

    // With the slot's name as its key, two branches that dress one face have a conflict rather than two
    // items.
    return whole.add(Value::object({{"name", place.slot}, {"source", path}}),
                     findItem(items, place.slot) ? ValueOperations(source).newItemKey() : place.slot);
}

void give(EntitySource& source, const AssetSlot& slot, const std::string& path, const DropPlace& place,
          Edits& out) {
    const std::string& id = place.entity;
    const Field* slots = slot.field.asset->component ? slot.type.field("slots") : nullptr;
    if (slot.type.isList()) {
        out.emplace_back(InsertItem{id, componentPath(slot.type.name), ValueOperations(source).newItemKey(),
                                    Value::object({{slot.field.name, path}})});
        return;
    }
    if (slots != nullptr && !place.slot.empty()) {
        out.push_back(editGivingSlot(source, *slots, fieldPath(slot.type.name, slots->name), path, place));
        return;
    }

    out.emplace_back(SetValue{id, fieldPath(slot.type.name, slot.field.name), path});
    if (!slot.field.asset->component) {
        return;
    }

    // The entity's own fields would win over the file's, and the drop would seem to do nothing.
    const SceneEntity entity = source.authored(id);
    for (const Field& field : slot.type.fields) {
        if (const Path own = fieldPath(slot.type.name, field.name);
            field.name != slot.field.name && entity.get(own)) {
            out.emplace_back(SetValue{
                id, own, field.isList() && isMemberId(id) ? std::optional(Value::list({})) : std::nullopt});
        }
    }
}

} // namespace

std::optional<SceneEntity> entityShowing(const World& world, const std::string& path) {
    if (isSceneFile(path)) {
        return instanceOf({}, path);
    }

    const std::optional<AssetSlot> slot = slotFor(world, path);
    return slot && slot->field.asset->use == AssetKind::Use::Place ? std::optional(entityWith(*slot, path))
                                                                   : std::nullopt;
}

Edits editsGiving(EntitySource& source, const std::string& path, const DropPlace& place) {
    const World& world = source.world();
    const Entity target = world.find(place.entity);
    const std::optional<AssetSlot> slot = slotFor(world, path);
    if (!slot || !target) {
        return {};
    }

    Edits edits;
    if (world.recipe(target).has(slot->type.id)) {
        give(source, *slot, path, place, edits);
    } else if (slot->policy.components.front() == slot->type.name) {
        Names policies = source.authored(place.entity).policies;
        policies.push_back(slot->policy.name);
        edits.emplace_back(SetValue{place.entity, {"policies"}, Value::texts(policies)});
        give(source, *slot, path, place, edits);
    } else {
        // A material is no reason to give a group a mesh, so it goes to the meshes within.
        for (Entity below = target; below; below = world.next(below, target)) {
            if (world.recipe(below).has(slot->type.id)) {
                give(source, *slot, path, {.entity = world.id(below)}, edits);
            }
        }
    }
    return edits;
}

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
            createAt(source, instanceOf({}, pathInProject(source.world().assets().root(), file)), place,
                     gesture);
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
            Edits edits = editsGiving(source, *path, {.entity = world.id(target), .slot = place.slot});
            if (edits.empty()) {
                Q_EMIT source.notice(QObject::tr("%1 has nothing that could use %2.")
                                         .arg(toQt(world.label(target)), toQt(*path)));
            }
            source.submit({.label = QObject::tr("Give %1 to %2").arg(toQt(*path), toQt(world.label(target))),
                           .edits = std::move(edits),
                           .gesture = gesture,
                           .selection = Ids{world.id(target)}});
        } else if (use == AssetKind::Use::Place) {
            createAt(source, entityWith(*slot, *path), place, gesture);
        } else if (use == AssetKind::Use::Set) {
            SceneEntity entity = entityWith(*slot, *path);
            entity.name = titleOf(slot->policy.name).toStdString();
            createAt(source, std::move(entity), {}, gesture);
        }
    }
}

bool isSceneFile(const fs::path& file) {
    return file.string().ends_with(kSceneSuffix);
}

} // namespace diorama
