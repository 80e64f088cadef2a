#include "engine/scene/branch_merge.h"

#include "engine/scene/instance.h"
#include "engine/scene/merge.h"
#include "engine/scene/merge_orders.h"
#include "engine/scene/settling.h"

#include <algorithm>
#include <set>

namespace diorama {
namespace {

using Branches = Versions<const Scene&>;

/// Lists a conflict, after putting back our side of it.
void dispute(Scene& merged, const Conflict& conflict) {
    merged.apply(editsChoosing(merged, conflict, conflict.ours));
    merged.apply(
        SetValue{{}, {kConflictsKey}, withConflicts(merged.extras().members, {&conflict, 1})[kConflictsKey]});
}

Scene disputedAsAWhole(const Scene& ours, const Scene& theirs) {
    Scene merged = ours;
    if (editsBetween(ours, theirs).empty()) {
        return merged;
    }

    Names ids;
    theirs.forEach([&](Scene::Node, const SceneEntity& entity) { ids.push_back(entity.id); });
    dispute(merged, {.path = {kWholeSceneStep},
                     .theirs = theirs.extras().members.with("entities", entityList(theirs, ids)),
                     .reason = "both sides have added a scene of this name"});
    return merged;
}

/// The conflicts that both sides have settled.
std::vector<Conflict> settledSince(const Branches& branches) {
    std::vector<Conflict> conflicts = conflictsIn(branches.base);
    for (const Scene* side : {&branches.ours, &branches.theirs}) {
        for (const Conflict& open : conflictsIn(*side)) {
            std::erase_if(conflicts, [&](const Conflict& each) {
                return each.entity == open.entity && each.path == open.path;
            });
        }
    }
    return conflicts;
}

/// What a scene has at the place of a conflict about an entity's values, or about a key at the top.
MaybeValue sideAt(const Scene& scene, const Conflict& place) {
    const SceneEntity* entity = scene.find(place.entity);
    if (entity == nullptr) {
        return place.entity.empty() ? valueBelow(scene.extras().members, place.path.front()) : std::nullopt;
    }

    if (place.kind() == Conflict::Kind::ItemOrder && place.path.size() > 1) {
        return Value::texts(stepsOf(entity->get(PathView(place.path).first(place.path.size() - 1))));
    }
    return place.kind() == Conflict::Kind::WholeEntity ? entity->values() : entity->get(place.path);
}

/// Nothing unless both sides have the entity, and differ there.
std::optional<Conflict> differenceAt(const Branches& branches, Conflict place) {
    const bool isShared = place.entity.empty() || (branches.ours.find(place.entity) != nullptr &&
                                                   branches.theirs.find(place.entity) != nullptr);
    place.ours = sideAt(branches.ours, place);
    place.theirs = sideAt(branches.theirs, place);
    return isShared && place.ours != place.theirs ? std::optional(place) : std::nullopt;
}

void disputeSettlements(Scene& merged, const Branches& branches, std::span<const Conflict> settled) {
    using Kind = Conflict::Kind;

    const std::vector<Conflict> found = conflictsIn(merged);
    for (const Conflict& earlier : settled) {
        const Kind kind = earlier.kind();
        const bool isListedAgain = std::ranges::any_of(found, [&](const Conflict& each) {
            return each.entity == earlier.entity && each.path == earlier.path;
        });
        if (isListedAgain || (kind != Kind::Value && kind != Kind::ItemOrder && kind != Kind::WholeEntity)) {
            continue;
        }

        if (const std::optional<Conflict> conflict = differenceAt(branches, earlier)) {
            dispute(merged, *conflict);
        }
    }
}

/// The smallest choice that mends an error.
Conflict conflictOver(const Diagnostic& error, const Branches& branches) {
    Conflict place{.entity = std::string(instanceIdOf(error.entity)),
                   .path = {kWholeEntityStep},
                   .reason = "the two sides' changes don't go together: " + error.explanation()};

    const auto withBase = [&](Conflict conflict) {
        conflict.base = sideAt(branches.base, conflict);
        return conflict;
    };
    if (place.entity.empty()) {
        return place;
    }

    if (!error.path.empty() && error.path.back() == "policies") {
        const Conflict policies{.entity = place.entity, .path = error.path, .reason = error.message};
        if (const std::optional<Conflict> conflict = differenceAt(branches, policies)) {
            return withBase(*conflict);
        }
    }

    const std::optional<Conflict> whole = differenceAt(branches, place);
    return whole ? withBase(*whole) : place;
}

void disputeNewErrors(Scene& merged, const Branches& branches, const ProblemFinder& problemsOf) {
    const auto errorsOf = [&](Scene scene) {
        scene.apply(SetValue{{}, {kConflictsKey}});
        Diagnostics errors = problemsOf(scene);
        std::erase_if(errors, [](const Diagnostic& each) { return each.severity != Severity::Error; });
        return errors;
    };

    const Diagnostics errors = errorsOf(merged);
    if (errors.empty()) {
        return;
    }

    std::set<std::pair<std::string, Path>> known;
    for (const Scene* side : {&branches.ours, &branches.theirs}) {
        for (const Diagnostic& error : errorsOf(*side)) {
            known.emplace(error.entity, error.path);
        }
    }

    // What has a conflict already is looked at in any case.
    std::set<std::string> disputed;
    for (const Conflict& conflict : conflictsIn(merged)) {
        disputed.insert(conflict.entity);
    }

    for (const Diagnostic& error : errors) {
        if (!known.contains({error.entity, error.path}) &&
            disputed.emplace(instanceIdOf(error.entity)).second) {
            dispute(merged, conflictOver(error, branches));
        }
    }
}

} // namespace

Scene mergeBranches(const Scene* base, const Scene& ours, const Scene& theirs,
                    const ProblemFinder& problemsOf) {
    const std::vector<Conflict> settled =
        base != nullptr ? settledSince({*base, ours, theirs}) : std::vector<Conflict>();
    if (base == nullptr || std::ranges::count(settled, Conflict::Kind::WholeScene, &Conflict::kind) > 0) {
        return disputedAsAWhole(ours, theirs);
    }

    Scene merged = mergeScenes(*base, ours, theirs, settled);
    disputeSettlements(merged, {*base, ours, theirs}, settled);
    disputeNewErrors(merged, {*base, ours, theirs}, problemsOf);
    return merged;
}

} // namespace diorama
