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

/// Whether a value holds the text anywhere.
bool mentions(const Value& value, std::string_view text) {
    return (value.isText() && value.text() == text) ||
           std::ranges::any_of(value.items(), [&](const Value& item) { return mentions(item, text); }) ||
           std::ranges::any_of(value.members(),
                               [&](const Member& member) { return mentions(member.value, text); });
}

/// The entities whose components, prefab or overrides hold the text.
Names usersOf(const Scene& scene, std::string_view text) {
    Names ids;
    scene.forEach([&](Scene::Node, const SceneEntity& entity) {
        if (mentions(entity.components, text) || mentions(entity.extras, text)) {
            ids.push_back(entity.id);
        }
    });
    return ids;
}

/// Finds files that one side has renamed while the other began to use them. Git merges a scene while the
/// project's files are still ours, so the name that we don't have shows as an error: the old one in the base,
/// or the new one in theirs.
void disputeRenamedFiles(Scene& merged, const Branches& branches, const Diagnostics& errors,
                         const Scene& renamer) {
    std::set<std::string> tried;
    for (const Diagnostic& error : errors) {
        const SceneEntity* before = branches.base.find(error.entity);
        const SceneEntity* after = renamer.find(error.entity);
        if (before == nullptr || after == nullptr) {
            continue;
        }

        const Value oldName = before->get(error.path).value_or(Value());
        const Value newName = after->get(error.path).value_or(Value());
        const auto isFile = [](const Value& name) { return name.text().find('.') != std::string_view::npos; };
        if (!isFile(oldName) || !isFile(newName) || !tried.emplace(oldName.text()).second ||
            !usersOf(renamer, oldName.text()).empty()) {
            continue;
        }

        for (const std::string& id : usersOf(merged, oldName.text())) {
            dispute(
                merged,
                {.entity = id,
                 .path = {kWholeEntityStep},
                 .reason = fmt::format(
                     "one side made it use '{}', which the other has replaced by '{}'; choose its file again",
                     oldName.text(), newName.text())});
        }
    }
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

    const Diagnostics theirErrors = errorsOf(branches.theirs);
    disputeRenamedFiles(merged, branches, theirErrors, branches.theirs);
    disputeRenamedFiles(merged, branches, errorsOf(branches.base), branches.ours);

    std::set<std::pair<std::string, Path>> known;
    for (const Diagnostics& side : {errorsOf(branches.ours), theirErrors}) {
        for (const Diagnostic& error : side) {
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
