#include "editor/commands/prefab_operations.h"

#include "assets/asset_cache.h"
#include "editor/commands/copying.h"
#include "editor/commands/unique_names.h"
#include "editor/commands/value_operations.h"
#include "engine/scene/diff.h"
#include "engine/scene/policy_change.h"
#include "engine/scene/value_edits.h"
#include "engine/spatial/placements.h"
#include "serialization/atomic_file.h"
#include "serialization/scene_writer.h"

namespace diorama {
namespace {

/// A prefab knows nothing of the scene around it, so such references become overrides of the instance.
void takeOutReferences(Scene& prefab, SceneEntity& instance, const Prefabs& prefabs) {
    Edits removals;
    const auto takeIfOuter = [&](const auto& self, const std::string& id, const Path& path,
                                 const Value& value) -> void {
        if (const Value* target = value.find("entity");
            target != nullptr && target->isText() && !prefabs.find(prefab, target->text())) {
            Path override{kOverridesKey, id};
            std::ranges::copy(path, std::back_inserter(override));
            instance.set(override, value);
            removals.emplace_back(SetValue{id, path});
            return;
        }

        for (const std::string& step : stepsOf(value)) {
            self(self, id, path / step, valueBelow(value, step).value_or(Value()));
        }
    };

    prefab.forEach([&](Scene::Node, const SceneEntity& entity) {
        takeIfOuter(takeIfOuter, entity.id, {kComponentsKey}, entity.components);
        for (const auto& [member, path, value] : overridesOf(entity)) {
            takeIfOuter(takeIfOuter, member, path, value);
        }
    });
    prefab.apply(asSceneEdits(prefab, prefabs, removals).value()).value();
}

Result<fs::path> newPrefabFile(const World& world, const std::string& path) {
    return resolveInProject(world.assets().root(), path)
        .and_then([&](const fs::path& file) -> Result<fs::path> {
            std::error_code error;
            if (fs::exists(fs::symlink_status(file, error))) {
                return failure("'{}' exists already", path);
            }
            fs::create_directories(file.parent_path(), error);
            return file;
        });
}

} // namespace

Result<void> makePrefab(EntitySource& source, const Ids& ids, const std::string& path) {
    const World& world = source.world();
    const std::vector<Entity> roots = topmostOf(world, ids);
    if (roots.empty() ||
        std::ranges::any_of(roots, [&](Entity root) { return isMemberId(world.id(root)); })) {
        return failure("select entities of the scene itself; those of an instance belong to their prefab");
    }

    const Entity branch = branchOfFirst(world, roots);
    const Entity parent = world.parent(branch);
    const auto* lone = roots.size() == 1 ? world.get<Transform>(roots.front()) : nullptr;
    const Transform pivot{lone != nullptr ? lone->position : middleOf(world, roots, parent)};
    Scene prefab = sceneOfEntities(source, roots, worldMatrixOf(world, parent) * pivot.matrix());

    SceneEntity instance = instanceOf(source.newId(), path);
    instance.name =
        roots.size() == 1 ? world.label(roots.front()) : UniqueNames(world).claim(parent, instance.name);
    takeOutReferences(prefab, instance, world.prefabs());

    Change change{.label = QObject::tr("Make Prefab %1").arg(toQt(path)), .selection = Ids{instance.id}};
    change.edits = referencesFollowing(source, [&](std::string_view id) {
        return prefab.find(instanceIdOf(id)) != nullptr ? memberId(instance.id, id) : std::string(id);
    });
    change.edits.emplace_back(InsertEntity{{{instance, world.id(parent)}}, world.id(branch)});
    setTransform(instance, {}, pivot, change.edits);
    for (const Entity root : roots) {
        change.edits.emplace_back(RemoveEntity{world.id(root)});
    }

    const Field& position = *world.schema().fieldAt(fieldPath("transform", "position"));
    const auto positionOf = [&](const SceneEntity& entity) {
        return std::get<glm::vec3>(
            position.decode(entity.components["transform"]["position"]).value_or(position.initial));
    };
    prefab.forEach([&](Scene::Node, const SceneEntity& entity) {
        change.idChange[entity.id] = {memberId(instance.id, entity.id),
                                      positionOf(entity) - positionOf(source.authored(entity.id))};
    });

    return newPrefabFile(world, path)
        .and_then(
            [&](const fs::path& file) { return writeAtomically(file, writeScene(prefab, world.schema())); })
        .and_then([&] { return source.submit(std::move(change)); });
}

void unpackInstance(EntitySource& source, const std::string& id) {
    const World& world = source.world();
    const SceneEntity instance = source.authored(id);
    if (const std::string& fault = world.prefabs().load(prefabOf(instance))->failure; !fault.empty()) {
        Q_EMIT source.notice(
            QObject::tr("%1 cannot be unpacked: %2").arg(toQt(instance.label()), toQt(fault)));
        return;
    }

    const auto isOwnMember = [&](const std::string& other) {
        return isMemberId(other) && instanceIdOf(other) == id;
    };
    const std::vector<PlacedEntity> subtree = subtreeOf(source, world.find(id));
    Renaming renaming;
    std::string firstAdded;
    for (const auto& [entity, parent] : subtree) {
        if (isOwnMember(entity.id)) {
            renaming.add(entity, [&] { return source.newId(); });
        } else if (parent == id && firstAdded.empty()) {
            firstAdded = entity.id;
        }
    }

    Change change{QObject::tr("Unpack %1").arg(toQt(instance.label())),
                  referencesFollowing(source, std::cref(renaming))};
    for (const auto& [entity, parent] : subtree) {
        if (isOwnMember(entity.id) && !isMemberId(renaming(entity.id))) {
            change.edits.emplace_back(
                InsertEntity{{{renaming.renamed(entity), renaming(parent)}}, parent == id ? firstAdded : ""});
            change.idChange[entity.id] = {renaming(entity.id)};
        } else if (!isOwnMember(entity.id) && isOwnMember(parent)) {
            change.edits.emplace_back(MoveEntity{entity.id, renaming(parent)});
        }
    }

    change.edits.insert(change.edits.end(), {SetValue{id, {kPrefabKey}}, SetValue{id, {kOverridesKey}}});
    const auto orphans = std::ranges::count_if(
        overridesOf(instance), [&](const Override& each) { return !world.find(each.member); });
    if (source.submit(std::move(change)) && orphans > 0) {
        Q_EMIT source.notice(
            QObject::tr("Overrides that had lost their targets are dropped: %1. Undo brings them back.")
                .arg(orphans));
    }
}

void revertOverrides(EntitySource& source, const std::vector<Override>& overrides) {
    Change change{overrides.size() == 1 ? QObject::tr("Revert %1").arg(toQt(pathText(overrides.front().path)))
                                        : QObject::tr("Revert %1 Overrides").arg(overrides.size())};
    for (const Override& override : overrides) {
        change.edits.emplace_back(SetValue{override.member, override.path});
    }
    source.submit(std::move(change));
}

std::optional<Edit> editApplying(const Override& override, const EntitySource& prefab) {
    bool refersOutside = false;
    const Value value = withReferencesReplaced(override.value, [&](std::string_view id) {
        refersOutside |= !isMemberId(id) || instanceIdOf(id) != instanceIdOf(override.member);
        return std::string(memberKeyOf(id));
    });

    const std::string id(memberKeyOf(override.member));
    const Path& path = override.path;
    SceneEntity target = prefab.authored(id);
    if (refersOutside || target.id.empty()) {
        return std::nullopt;
    }
    if (override.addsItem() && !target.get(path)) {
        return InsertItem{id, {path.begin(), path.end() - 1}, path.back(), value};
    }

    if (const auto policies = path == Path{"policies"} ? PolicyChange::from(value) : std::nullopt) {
        return SetValue{id, path, Value::texts(policies->appliedTo(target.policies))};
    }

    const bool isFlag = value.isBool() && (path == Path{"active"} || path.back() == kEnabledKey);
    const SetValue set{id, path, isFlag ? flagValue(id, value.flag()) : value};
    return applyValueEdit(target, set) ? std::optional(set) : std::nullopt;
}

std::vector<Override> overridesAmong(const EntitySource& source, const Ids& ids) {
    const std::set<std::string_view> chosen(ids.begin(), ids.end());
    std::vector<Override> all;
    for (const std::string& id : ids) {
        const SceneEntity instance = source.authored(instanceIdOf(id));
        if (!isMemberId(id)) {
            std::ranges::move(overridesOf(instance), std::back_inserter(all));
        } else if (!chosen.contains(instance.id)) {
            std::ranges::move(overridesOf(instance, id), std::back_inserter(all));
        }
    }
    return all;
}

Result<void> makeVariant(EntitySource& source, const std::string& id, const std::string& path) {
    const World& world = source.world();
    const SceneEntity old = source.authored(id);
    if (isMemberId(id) || prefabOf(old).empty()) {
        return failure("select an instance of a prefab");
    }

    // In the variant the instance is called "base", so each member's key gains that in front.
    const std::string base = "base";
    const auto isOwnMember = [&](std::string_view other) {
        return isMemberId(other) && instanceIdOf(other) == id;
    };
    const auto withinVariant = [&](std::string_view other) {
        return isOwnMember(other) ? memberId(base, memberKeyOf(other)) : std::string(other);
    };
    const auto afterwards = [&](std::string_view other) {
        return isOwnMember(other) ? memberId(id, withinVariant(other)) : std::string(other);
    };

    SceneEntity inner = instanceOf(base, std::string(prefabOf(old)));
    inner.set(Path{kOverridesKey}, old.get(Path{kOverridesKey}));
    replaceReferences(inner, withinVariant);

    Scene variant;
    variant.apply(Edits{InsertEntity{{{inner}}}, SetValue{{}, {kVariantKey}, true}}).value();
    SceneEntity outer;
    takeOutReferences(variant, outer, world.prefabs());

    Change change{QObject::tr("Make Variant %1").arg(toQt(path)), referencesFollowing(source, afterwards)};
    change.edits.emplace_back(SetValue{id, {kPrefabKey}, path});
    change.edits.emplace_back(SetValue{id, {kOverridesKey}, outer.get(Path{kOverridesKey})});
    for (const auto& [entity, parent] : subtreeOf(source, world.find(id))) {
        if (isOwnMember(entity.id)) {
            change.idChange[entity.id] = {afterwards(entity.id)};
        } else if (isOwnMember(parent)) {
            change.edits.emplace_back(
                SetValue{entity.id, {kInnerParentKey}, innerParentFor(afterwards(parent))});
        }
    }

    return newPrefabFile(world, path)
        .and_then(
            [&](const fs::path& file) { return writeAtomically(file, writeScene(variant, world.schema())); })
        .and_then([&] { return source.submit(std::move(change)); });
}

} // namespace diorama
