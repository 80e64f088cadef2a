#include "engine/scene/check.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/scene/conflict.h"
#include "engine/scene/faults.h"
#include "engine/scene/field_checker.h"
#include "engine/scene/instance_checker.h"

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

/// Only a warning, since nothing that runs reads a note.
void checkNote(const Value& note, Diagnostics& out) {
    if (!note.isText() && !note.isNull()) {
        out.push_back(warning({kNoteKey}, "expected text, found " + describe(note)));
    }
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
        if (!entity.policies.empty() || !entity.components.isNull() || !entity.extras.isNull()) {
            checkEntity(node, out);
        }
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
        } else if (key != "$schema" && !(key == kVariantKey && value.isBool()) &&
                   !(key == kConflictsKey && value.isList())) {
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
        const InstanceChecker instances(*this);
        instances.checkInstance(entity, out);
        instances.checkInnerParent(node, out);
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

    return FieldChecker(*this).check(entity.components, recipe, out);
}

bool SceneChecker::isFaultlessAlone(const Value& components, const Recipe& recipe) const {
    Diagnostics problems;
    return recipe.problems.empty() && !FieldChecker(*this).check(components, recipe, problems) &&
           problems.empty();
}

void SceneChecker::checkExtra(Scene::Node node, const Member& extra, Diagnostics& out) const {
    const auto known = std::ranges::find(kEntityKeys, extra.key, &KnownKey::name);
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
        out.push_back(warning({extra.key}, "unknown key",
                              didYouMean(extra.key, kEntityKeys | std::views::transform(&KnownKey::name))));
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
    if (isMemberId(id) && surroundings_.prefabs != nullptr &&
        (surroundings_.prefabs->find(scene_, id) || surroundings_.prefabs->isBelowDeferred(scene_, id))) {
        return true;
    }
    return scene_.find(id) != nullptr || (surroundings_.hasEntity && surroundings_.hasEntity(id));
}

bool SceneChecker::checkOverride(const SceneEntity& instance, const Member& override,
                                 Diagnostics& out) const {
    return InstanceChecker(*this).checkOverride(instance, override, out);
}

void SceneChecker::checkPrefabs(std::span<const SceneEntity* const> instances, Diagnostics& out) const {
    InstanceChecker(*this).checkPrefabs(instances, out);
}

} // namespace diorama
