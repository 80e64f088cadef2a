#include "engine/scene/check.h"

#include <fmt/ranges.h>
#include <unordered_set>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/scene/conflict.h"

namespace diorama {
namespace {

constexpr std::size_t kLongestCycleShown = 8;

struct KnownKey {
    std::string_view name;
    std::string_view holds;
};

constexpr std::array kEntityKeys{KnownKey{"id", "text"},
                                 KnownKey{"name", "text"},
                                 KnownKey{"parent", "an entity's id"},
                                 KnownKey{"active", "true or false"},
                                 KnownKey{"policies", "a list of policy names"},
                                 KnownKey{"components", "an object"},
                                 KnownKey{kPrefabKey, "a path"},
                                 KnownKey{kOverridesKey, "an object"}};

Diagnostic warning(Path path, std::string message, std::string fix = {}) {
    return {.severity = Severity::Warning,
            .path = std::move(path),
            .message = std::move(message),
            .fix = std::move(fix)};
}

Diagnostic wrongType(Path path, std::string_view wanted, const Value& found) {
    return {.path = std::move(path),
            .message = fmt::format("expected {}, found {}", wanted, describe(found))};
}

/// Only a warning, since nothing that runs reads a note.
void checkNote(const Value& note, Diagnostics& out) {
    if (!note.isText() && !note.isNull()) {
        out.push_back(warning({kNoteKey}, "expected text, found " + describe(note)));
    }
}

/// Puts `step` in front of the paths of what `check` reports. Only faulty data pays for paths.
template <class Check>
bool under(std::string_view step, Diagnostics& out, Check check) {
    const std::size_t first = out.size();
    const bool result = check();
    for (Diagnostic& diagnostic : std::span(out).subspan(first)) {
        diagnostic.path.emplace(diagnostic.path.begin(), step);
    }
    return result;
}

std::string suggestPolicy(const Schema& schema, const std::string& component) {
    for (const Policy& policy : schema.policies) {
        if (std::ranges::count(policy.components, component) > 0) {
            return fmt::format("add the policy '{}'", policy.name);
        }
    }
    return {};
}

} // namespace

bool isReadableVersion(const Value& version) {
    return version.number() >= 1 && version.number() <= kFormatVersion &&
           version.number() == std::floor(version.number());
}

void checkVersion(const Value& version, Diagnostics& out) {
    if (version.number() > kFormatVersion) {
        out.push_back({.path = {"diorama"},
                       .message = fmt::format(
                           "the file has format version {}, newer than the version {} that this build reads",
                           version.digits(), kFormatVersion),
                       .fix = "update Diorama"});
    } else if (!isReadableVersion(version)) {
        out.push_back(wrongType({"diorama"}, fmt::format("the format version {}", kFormatVersion), version));
    }
}

void SceneChecker::checkAll(Diagnostics& out) const {
    checkTop(out);

    std::vector<const SceneEntity*> instances;
    scene_.forEach([&](Scene::Node node, const SceneEntity& entity) {
        checkEntity(node, out);
        if (!prefabOf(entity).empty()) {
            instances.push_back(&entity);
        }
    });
    checkPrefabs(instances, out);
}

void SceneChecker::checkTop(Diagnostics& out) const {
    for (const auto& [key, value] : scene_.extras().members.members()) {
        if (key == "diorama") {
            checkVersion(value, out);
        } else if (key == kNoteKey) {
            checkNote(value, out);
        } else if (key != "$schema" && !(key == kConflictsKey && value.isList())) {
            out.push_back(warning({key}, "unknown key", didYouMean(key, std::array{"diorama", "entities"})));
        }
    }
    checkConflicts(out);

    for (const auto& [item, stray] : scene_.extras().strays) {
        out.push_back(wrongType(item.empty() ? Path{"entities"} : Path{"entities", item},
                                "a list of objects, one for each entity", stray));
    }
}

void SceneChecker::checkConflicts(Diagnostics& out) const {
    for (const Conflict& conflict : conflictsIn(scene_)) {
        const SceneEntity* entity = scene_.find(conflict.entity);
        out.push_back({.entity = conflict.entity,
                       .entityName = entity != nullptr ? entity->name : "",
                       .path = conflict.path,
                       .message = "a merge conflict: " + conflict.text(scene_),
                       .fix = "choose a side in the editor, or mend it and take it out of \"conflicts\""});
    }
}

bool SceneChecker::checkEntity(Scene::Node node, Diagnostics& out) const {
    bool dependsOnOthers = checkWithoutOverrides(node, out);
    const Value overrides = scene_.at(node).extras[kOverridesKey];
    for (const Member& override : overrides.members()) {
        dependsOnOthers |= checkOverride(scene_.at(node), override, out);
    }
    return dependsOnOthers;
}

bool SceneChecker::checkWithoutOverrides(Scene::Node node, Diagnostics& out) const {
    const SceneEntity& entity = scene_.at(node);
    const std::size_t first = out.size();

    bool dependsOnOthers = checkValues(node, entity, out);
    if (!entity.extras.isNull()) {
        dependsOnOthers |=
            entity.extras.find("parent") != nullptr || entity.extras.find(kInnerParentKey) != nullptr;
        checkInstance(entity, out);
        checkInnerParent(node, out);
    }

    for (Diagnostic& diagnostic : std::span(out).subspan(first)) {
        diagnostic.entity = entity.id;
        diagnostic.entityName = entity.name;
    }
    return dependsOnOthers;
}

bool SceneChecker::checkValues(Scene::Node node, const SceneEntity& entity, Diagnostics& out) const {
    for (const Member& extra : entity.extras.members()) {
        checkExtra(node, extra, out);
    }

    const Recipe& recipe = recipes_.resolve(entity.policies);
    out.insert(out.end(), recipe.problems.begin(), recipe.problems.end());

    bool hasReferences = false;
    for (const Member& component : entity.components.members()) {
        hasReferences |= checkComponent(component, recipe, out);
    }

    for (const ComponentId id : recipe.components) {
        // Only a plugin's components have no C++ type.
        if (const ComponentType& type = schema_.components[id];
            !type.derived && type.cppType == typeid(void)) {
            checkDefaultFiles(type.fields, entity.components[type.name], componentPath(type.name), out);
        }
    }
    return hasReferences;
}

void SceneChecker::checkExtra(Scene::Node node, const Member& extra, Diagnostics& out) const {
    const auto* known = std::ranges::find(kEntityKeys, extra.key, &KnownKey::name);
    if ((extra.key == kPrefabKey && !extra.value.text().empty()) ||
        (extra.key == kOverridesKey && extra.value.isObject()) || extra.key == kFormerIdKey ||
        extra.key == kInnerParentKey) {
        return;
    }

    if (extra.key == kNoteKey) {
        checkNote(extra.value, out);
    } else if (extra.key == "parent" && extra.value.isText()) {
        out.push_back(checkParent(node, extra.value.text()));
    } else if (extra.key == "policies" && extra.value.isList()) {
        out.push_back(wrongType({extra.key}, "only policy names",
                                *std::ranges::find_if_not(extra.value.items(), &Value::isText)));
    } else if (known != kEntityKeys.end()) {
        out.push_back(wrongType({extra.key}, known->holds, extra.value));

    } else if (schema_.authored(extra.key) != nullptr) {
        out.push_back(warning({extra.key}, "unknown key", "move it into \"components\""));
    } else {
        NearMiss search(extra.key);
        for (const KnownKey& key : kEntityKeys) {
            search.consider(key.name);
        }
        out.push_back(warning({extra.key}, "unknown key", search.suggestion()));
    }
}

Diagnostic SceneChecker::checkParent(Scene::Node node, std::string_view parent) const {
    const Scene::Node wanted = scene_.nodeOf(parent);
    if (wanted == Tree::kTop) {
        return {.path = {"parent"},
                .message = fmt::format("there is no entity with the id '{}'", parent),
                .fix = suggestId(parent, scene_)};
    }
    if (!scene_.tree().isWithin(wanted, node)) {
        return {.path = {"parent"},
                .message = fmt::format("it is not under its parent '{}'", parent),
                .fix = "move it"};
    }

    Names cycle{scene_.at(node).id};
    for (Scene::Node step = wanted; step != node; step = scene_.tree().parent(step)) {
        if (cycle.size() == kLongestCycleShown) {
            cycle.emplace_back("...");
            break;
        }
        cycle.push_back(scene_.at(step).id);
    }
    return {.path = {"parent"},
            .message =
                fmt::format("parents form a cycle: {} -> {}", fmt::join(cycle, " -> "), cycle.front())};
}

bool SceneChecker::checkComponent(const Member& component, const Recipe& recipe, Diagnostics& out) const {
    const auto& [name, fields] = component;
    const ComponentType* type = schema_.components.find(name);
    if (type == nullptr) {
        out.push_back(
            warning(componentPath(name), "unknown component", schema_.components.suggestionFor(name)));
        return false;
    }
    if (type->derived) {
        out.push_back(warning(componentPath(name), "the engine derives this component, so it is not read"));
        return false;
    }
    if (!(type->isList() ? fields.isList() : fields.isObject()) && !fields.isNull()) {
        out.push_back(
            wrongType(componentPath(name), type->isList() ? "a list of objects" : "an object", fields));
        return false;
    }

    // With a broken policy list, this warning would only repeat that error.
    if (!recipe.has(type->id) && recipe.problems.empty() &&
        fields.members().size() + fields.items().size() > 0) {
        out.push_back(warning(componentPath(name),
                              "no policy of this entity uses the component, so it is kept but not spawned",
                              suggestPolicy(schema_, name)));
    }
    return under(kComponentsKey, out, [&] {
        return under(component.key, out, [&] {
            return type->isList() ? checkItems(*type, component.value, out)
                                  : checkFields(*type, component.value, out);
        });
    });
}

bool SceneChecker::checkItems(const ComponentType& type, const Value& items, Diagnostics& out) const {
    bool hasReferences = false;

    std::unordered_set<std::string> keys;
    for (std::size_t index = 0; index < items.items().size(); ++index) {
        const Value& item = items.items()[index];
        const std::string key = itemKey(item, index);

        if (!item.isObject()) {
            out.push_back(wrongType({key}, "an object", item));
        } else if (!keys.insert(key).second) {
            out.push_back({.path = {key},
                           .message = fmt::format("two items have the key '{}'", key),
                           .fix = "give each its own"});
        } else {
            hasReferences |= under(key, out, [&] { return checkFields(type, item, out); });
        }
    }
    return hasReferences;
}

bool SceneChecker::checkFields(const ComponentType& type, const Value& fields, Diagnostics& out) const {
    bool hasReferences = false;

    for (const Member& member : fields.members()) {
        const auto& [key, value] = member;

        if (key == kEnabledKey && (type.switchable || type.isList())) {
            if (!value.isBool() && !value.isNull()) {
                out.push_back(wrongType({key}, "true or false", value));
            }
        } else if (key == "key" && type.isList()) {
            if (!value.isText()) {
                out.push_back(wrongType({key}, "text", value));
            }
        } else if (const Field* field = type.field(key)) {
            hasReferences |= under(key, out, [&] { return checkValue(*field, member.value, fields, out); });
            if (field->asset && !loadsItsFiles(type)) {
                checkFile(*field, value, out);
            }
        } else {
            out.push_back(warning({key}, "unknown field", type.suggestField(key)));
        }
    }

    for (const Field& group : type.fields) {
        if (const auto members =
                group.members && surroundings_.membersOf ? surroundings_.membersOf(group, fields) : nullptr) {
            checkDefaultFiles(*members, fields[group.name], {group.name}, out);
        }
    }
    return hasReferences;
}

bool SceneChecker::checkValue(const Field& field, const Value& value, const Value& siblings,
                              Diagnostics& out) const {
    const auto decoded = field.decode(value);
    if (!decoded) {
        out.push_back(decoded.error());
        return false;
    }

    if (field.type == FieldType::Group) {
        const auto members = surroundings_.membersOf ? surroundings_.membersOf(field, siblings) : nullptr;
        return members && checkMembers(*members, value, out);
    }

    const auto* reference = std::get_if<EntityRef>(&*decoded);
    if (reference == nullptr || reference->id.empty()) {
        return false;
    }

    if (!hasEntity(reference->id)) {
        out.push_back(warning({}, fmt::format("there is no entity with the id '{}'", reference->id),
                              suggestId(reference->id, scene_)));
    }
    return true;
}

bool SceneChecker::checkMembers(const Fields& members, const Value& group, Diagnostics& out) const {
    bool hasReferences = false;

    for (const Member& member : group.members()) {
        if (const Field* field = findField(members, member.key)) {
            hasReferences |=
                under(member.key, out, [&] { return checkValue(*field, member.value, group, out); });
            if (field->asset) {
                checkFile(*field, member.value, out);
            }
            continue;
        }

        NearMiss search(member.key);
        for (const Field& field : members) {
            search.consider(field.name);
        }
        out.push_back(warning({member.key}, "no such property is declared, so the value is kept but not used",
                              search.suggestion()));
    }
    return hasReferences;
}

void SceneChecker::checkFile(const Field& field, const Value& value, Diagnostics& out) const {
    const std::string_view path = value.text();
    if (path.empty() || !surroundings_.checkFile || std::ranges::count(field.asset->builtins, path) > 0) {
        return;
    }

    if (const Result<void> found = surroundings_.checkFile(path); !found) {
        out.push_back(
            {.path = {field.name}, .message = fmt::format("cannot use '{}': {}", path, found.error())});
    }
}

void SceneChecker::checkDefaultFiles(const Fields& fields, const Value& written, const Path& owner,
                                     Diagnostics& out) const {
    const std::size_t first = out.size();
    for (const Field& field : fields) {
        if (field.asset && written[field.name].isNull()) {
            checkFile(field, field.encode(field.initial), out);
        }
    }

    for (Diagnostic& problem : std::span(out).subspan(first)) {
        problem.path.insert(problem.path.begin(), owner.begin(), owner.end());
        problem.fix = "set the field, or mend its default";
    }
}

/// If so, an init transform reports a file that is missing.
bool SceneChecker::loadsItsFiles(const ComponentType& type) const {
    return type.cppType != typeid(void) &&
           std::ranges::any_of(schema_.transforms, [&](const InitTransform& transform) {
               return std::ranges::count(transform.inputs, type.id) > 0;
           });
}

std::string SceneChecker::suggestId(std::string_view wrong, const Scene& scene) const {
    if (idSearchesLeft_ == 0) {
        return {};
    }
    --idSearchesLeft_;

    NearMiss search(wrong);
    scene.forEach([&](Scene::Node, const SceneEntity& entity) {
        if (entity.name == wrong) {
            search.accept(entity.id);
        } else {
            search.consider(entity.id);
        }
    });
    return search.suggestion();
}

bool SceneChecker::hasEntity(std::string_view id) const {
    if (isMemberId(id) && surroundings_.prefabs != nullptr && surroundings_.prefabs->find(scene_, id)) {
        return true;
    }
    return scene_.find(id) != nullptr || (surroundings_.hasEntity && surroundings_.hasEntity(id));
}

} // namespace diorama
