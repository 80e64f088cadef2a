#include "engine/world/problem_watch.h"

namespace diorama {

void ProblemWatch::update(const SceneChecker& checker, Scene::Node node, PathView path) {
    const SceneEntity& entity = scene_.at(node);
    Diagnostics problems;
    if (checker.checkWithoutOverrides(node, problems) || !problems.empty()) {
        entities_.insert(entity.id);
    } else {
        entities_.erase(entity.id);
    }

    const Value overrides = entity.extras[kOverridesKey];
    if (path.size() > 1 && path[0] == kOverridesKey) {
        overrides_[entity.id].erase(path[1]);
        if (const Value* override = overrides.find(path[1])) {
            updateOverride(checker, entity, {path[1], *override});
        }
    } else if (path.empty() || path[0] == kOverridesKey || path[0] == kPrefabKey) {
        overrides_.erase(entity.id);
        for (const Member& override : overrides.members()) {
            updateOverride(checker, entity, override);
        }
    }
}

void ProblemWatch::forget(const std::string& id) {
    entities_.erase(id);
    overrides_.erase(id);
}

void ProblemWatch::listAll(const SceneChecker& checker, Diagnostics& out) const {
    for (const std::string& id : entities_) {
        checker.checkWithoutOverrides(scene_.nodeOf(id), out);
    }
    for (const auto& [instance, overrides] : overrides_) {
        listOverrides(checker, instance, out);
    }
}

void ProblemWatch::listOf(const SceneChecker& checker, std::string_view id, Diagnostics& out) const {
    if (!isMemberId(id)) {
        checker.checkWithoutOverrides(scene_.nodeOf(id), out);
        listOverrides(checker, id, out);
        return;
    }

    const SceneEntity& instance = *scene_.find(instanceIdOf(id));
    const std::size_t first = out.size();
    if (const Value override = instance.extras[kOverridesKey][memberKeyOf(id)]; !override.isNull()) {
        checker.checkOverride(instance, {std::string(memberKeyOf(id)), override}, out);
    }
    for (Diagnostic& problem : std::span(out).subspan(first)) {
        problem.path.erase(problem.path.begin(), problem.path.begin() + 2);
    }
}

void ProblemWatch::updateOverride(const SceneChecker& checker, const SceneEntity& instance,
                                  const Member& override) {
    Diagnostics problems;
    if (checker.checkOverride(instance, override, problems) || !problems.empty()) {
        overrides_[instance.id][override.key] = override.value;
    }
}

void ProblemWatch::listOverrides(const SceneChecker& checker, std::string_view instance,
                                 Diagnostics& out) const {
    if (const auto watched = overrides_.find(instance); watched != overrides_.end()) {
        for (const auto& [key, value] : watched->second) {
            checker.checkOverride(*scene_.find(instance), {key, value}, out);
        }
    }
}

} // namespace diorama
