#include "engine/scene/instance_checker.h"

#include <algorithm>

namespace diorama {
namespace {

Diagnostic unusedOverride(Path path, const std::string& reason, std::string fix = {}) {
    return {.severity = Severity::Warning,
            .path = std::move(path),
            .message = reason + ", so the override is kept but not used",
            .fix = std::move(fix)};
}

/// `result` is what the override has led to.
void checkOverriddenItems(const Value& override, const Value& result, const Path& path, Diagnostics& out) {
    for (const auto& [step, part] : override.members()) {
        const Value* below = findAt(result, std::array{step});
        if (below != nullptr && part.isObject()) {
            checkOverriddenItems(part, *below, path / step, out);
        } else if (below == nullptr && result.isList()) {
            out.push_back(unusedOverride(path / step, "the prefab has no item with this key"));
        }
    }
}

void checkOverrideKeys(const Value& override, const SceneEntity& member, Diagnostics& out) {
    for (const auto& [key, value] : override.members()) {
        if (std::ranges::count(kOverridableKeys, key) == 0) {
            out.push_back(unusedOverride({key},
                                         "only name, active, policies, components and note can be overridden",
                                         didYouMean(key, kOverridableKeys)));
        }
    }

    checkOverriddenItems(override[kComponentsKey], member.components, {kComponentsKey}, out);
}

} // namespace

void InstanceChecker::checkInstance(const SceneEntity& instance, Diagnostics& out) const {
    if (instance.extras.find(kPrefabKey) == nullptr && !instance.extras[kOverridesKey].members().empty()) {
        out.push_back(unusedOverride({kOverridesKey}, "the entity names no prefab"));
    }
    if (prefabOf(instance).empty() || surroundings_.prefabs == nullptr) {
        return;
    }

    if (surroundings_.prefabs->isDeferred(instance)) {
        if (const Result<void> found = surroundings_.checkFile(prefabOf(instance)); !found) {
            out.push_back(
                {.path = {kPrefabKey},
                 .message = fmt::format("cannot load '{}': {}", prefabOf(instance), found.error())});
        }
    } else if (const std::shared_ptr<const Prefab> prefab = surroundings_.prefabs->load(prefabOf(instance));
               !prefab->failure.empty()) {
        out.push_back({.path = {kPrefabKey}, .message = prefab->failure});
    }
}

bool InstanceChecker::checkOverride(const SceneEntity& instance, const Member& override,
                                    Diagnostics& out) const {
    if (surroundings_.prefabs == nullptr || !surroundings_.prefabs->expands(instance) ||
        !surroundings_.prefabs->load(prefabOf(instance))->failure.empty()) {
        return false;
    }

    const std::size_t first = out.size();
    const bool hasReferences = checkOverriddenValues(instance, override, out);
    for (Diagnostic& diagnostic : std::span(out).subspan(first)) {
        diagnostic.entity = instance.id;
        diagnostic.entityName = instance.name;
        diagnostic.path.insert(diagnostic.path.begin(), {kOverridesKey, override.key});
    }
    return hasReferences;
}

bool InstanceChecker::checkOverriddenValues(const SceneEntity& instance, const Member& override,
                                            Diagnostics& out) const {
    const Scene& contents = surroundings_.prefabs->contentsOf(instance);
    const SceneEntity* original = contents.find(override.key);
    if (original == nullptr && surroundings_.prefabs->isBelowDeferred(contents, override.key)) {
        return false;
    }
    if (original == nullptr) {
        out.push_back(unusedOverride({}, fmt::format("{} has no entity with this id", prefabOf(instance)),
                                     checker_.suggestId(override.key, contents)));
        return false;
    }
    if (!override.value.isObject() && !override.value.isNull()) {
        out.push_back({.message = "expected an object, found " + describe(override.value)});
        return false;
    }
    const SceneEntity member = asMember(*original, instance.id, {&override, 1}, schema_);
    checkOverrideKeys(override.value, member, out);

    // What is wrong with the prefab's own values is reported in its file.
    Diagnostics all;
    const bool hasReferences = checker_.checkValues(Tree::kTop, member, all);
    std::ranges::copy_if(all, std::back_inserter(out), [&](const Diagnostic& each) {
        return std::ranges::count(kOverridableKeys, each.path.front()) > 0 &&
               findAt(override.value, each.path) != nullptr;
    });
    return hasReferences;
}

void InstanceChecker::checkInnerParent(Scene::Node node, Diagnostics& out) const {
    const Value key = scene_.at(node).extras[kInnerParentKey];
    const SceneEntity& parent = scene_.at(scene_.tree().parent(node));
    if (!key.isNull() && surroundings_.prefabs != nullptr &&
        !surroundings_.prefabs->memberOf(parent, key.text()) &&
        !surroundings_.prefabs->isBelowDeferred(scene_, memberId(parent.id, key.text()))) {
        out.push_back({.severity = Severity::Warning,
                       .path = {"parent"},
                       .message = fmt::format(
                           "no prefab there has an entity with the id '{}', so it stands right below '{}'",
                           shortText(key), parent.label()),
                       .fix = "move it"});
    }
}

void InstanceChecker::checkPrefabs(std::span<const SceneEntity* const> instances, Diagnostics& out) const {
    if (surroundings_.prefabs == nullptr) {
        return;
    }

    std::set<std::string> seen;
    std::size_t size = scene_.size();
    for (const SceneEntity* instance : instances) {
        if (surroundings_.prefabs->isDeferred(*instance)) {
            continue;
        }

        const std::shared_ptr<const Prefab> prefab = surroundings_.prefabs->load(prefabOf(*instance));
        size += prefab->failure.empty() ? prefab->size : 0;
        checkPrefabFile(*instance, instance->id, seen, out);
    }

    if (size > kMostEntities) {
        out.push_back(
            {.path = {"entities"},
             .message = fmt::format("with its prefabs the scene has {} entities, and the limit is {}", size,
                                    kMostEntities)});
    }
}

void InstanceChecker::checkPrefabFile(const SceneEntity& instance, const std::string& id,
                                      std::set<std::string>& seen, Diagnostics& out) const {
    const std::shared_ptr<const Prefab> prefab = surroundings_.prefabs->load(prefabOf(instance));
    if (!prefab->failure.empty() || !seen.insert(prefab->path).second) {
        return;
    }

    const SceneChecker checker(schema_, checker_.recipes_, prefab->file.scene,
                               {surroundings_.membersOf, {}, surroundings_.prefabs, surroundings_.checkFile});
    Diagnostics found = prefab->readingProblems;
    checker.checkTop(found);
    prefab->file.scene.forEach([&](Scene::Node node, const SceneEntity& entity) {
        checker.checkEntity(node, found);
        if (surroundings_.prefabs->expands(entity)) {
            checkPrefabFile(entity, memberId(id, entity.id), seen, out);
        }
    });
    prefab->file.locate(found);

    // They are pinned to the members of this instance, the first that was found.
    for (Diagnostic& diagnostic : found) {
        if (!diagnostic.entity.empty()) {
            if (diagnostic.entityName.empty()) {
                diagnostic.entityName = diagnostic.entity;
            }
            diagnostic.entity = memberId(id, diagnostic.entity);
        }
        out.push_back(std::move(diagnostic));
    }
}

} // namespace diorama
