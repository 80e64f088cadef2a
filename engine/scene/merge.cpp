#include "engine/scene/merge.h"

#include "engine/scene/instance.h"
#include "engine/scene/merge_values.h"

#include <map>
#include <ranges>
#include <set>

namespace diorama {
namespace {

/// With the member that it stands under, if it does.
std::set<std::string> referencesOf(const Scene& scene, const SceneEntity* entity) {
    std::set<std::string> ids;
    if (entity != nullptr) {
        if (std::string parent = fullParentIn(scene, entity->id); isMemberId(parent)) {
            ids.insert(std::move(parent));
        }

        SceneEntity copy = *entity;
        replaceReferences(copy, [&](std::string_view id) { return *ids.emplace(id).first; });
    }
    return ids;
}

class Merger {
public:
    Merger(const Scene& base, const Scene& ours, const Scene& theirs, std::span<const Conflict> unknown)
        : base_(base), ours_(ours), theirs_(theirs) {
        for (const Conflict& conflict : unknown) {
            unknown_.emplace(conflict.kind(), conflict.entity);
        }
    }

    Scene run() {
        settleDeletions(ours_, theirs_);
        settleDeletions(theirs_, ours_);
        chooseParents();
        breakCycles();

        std::deque<SceneEntity> entities;
        std::vector<std::ptrdiff_t> parents;
        for (std::vector<std::pair<std::string, std::ptrdiff_t>> pending{{"", -1}}; !pending.empty();) {
            const auto [id, parent] = pending.back();
            pending.pop_back();

            if (!id.empty()) {
                entities.push_back(mergedEntity(id));
                parents.push_back(parent);
            }
            const std::vector<std::string> children = childrenOf(id);
            for (const std::string& child : children | std::views::reverse) {
                pending.emplace_back(child, std::ssize(entities) - 1);
            }
        }
        return {std::move(entities), parents, mergedExtras()};
    }

private:
    /// Entities of `keeper` that `deleter` lacks, with those that were added below them.
    struct Deletion {
        std::vector<std::string> ids;
        bool isDisputed = false;
        std::string reason;
    };

    bool isUnknown(Conflict::Kind kind, const std::string& id) const { return unknown_.contains({kind, id}); }

    void settleDeletions(const Scene& keeper, const Scene& deleter) {
        std::vector<Deletion> deletions;
        IdMap<std::size_t> deletionOf;

        keeper.forEach([&](Scene::Node, const SceneEntity& entity) {
            const SceneEntity* old = base_.find(entity.id);
            const auto above = deletionOf.find(keeper.parentOf(entity.id));
            const bool hasMoved = old == nullptr || base_.parentOf(entity.id) != keeper.parentOf(entity.id);

            if (deleter.find(entity.id) != nullptr) {
                if (above != deletionOf.end() && hasMoved) {
                    deletions[above->second].isDisputed = true;
                }
            } else if (old != nullptr || above != deletionOf.end() ||
                       isUnknown(Conflict::Kind::Deletion, entity.id)) {
                const std::size_t index = above != deletionOf.end() ? above->second : deletions.size();
                deletions.resize(std::max(deletions.size(), index + 1));
                deletionOf[entity.id] = index;
                deletions[index].ids.push_back(entity.id);
                deletions[index].isDisputed |=
                    hasMoved || *old != entity || isUnknown(Conflict::Kind::Deletion, entity.id);
            }
        });
        disputeNewReferences(keeper, deleter, deletionOf, deletions);

        for (const Deletion& deletion : deletions) {
            const bool areOurs = &keeper == &ours_;
            if (!deletion.isDisputed || !areOurs) {
                dropped_.insert(deletion.ids.begin(), deletion.ids.end());
            }
            if (deletion.isDisputed) {
                const MaybeValue kept = entityList(keeper, deletion.ids);
                conflicts_.push_back({deletion.ids.front(),
                                      {},
                                      entityList(base_, deletion.ids),
                                      areOurs ? kept : std::nullopt,
                                      areOurs ? std::nullopt : kept,
                                      deletion.reason});
            }
        }
    }

    /// A reference that `keeper` has added must not lose its target to a deletion, or to an unpacking.
    void disputeNewReferences(const Scene& keeper, const Scene& deleter, const IdMap<std::size_t>& deletionOf,
                              std::vector<Deletion>& deletions) {
        keeper.forEach([&](Scene::Node, const SceneEntity& entity) {
            const SceneEntity* old = base_.find(entity.id);
            if (deletionOf.contains(entity.id) || (old != nullptr && *old == entity)) {
                return;
            }

            const std::set<std::string> known = referencesOf(base_, old);
            for (const std::string& target : referencesOf(keeper, &entity)) {
                const std::string_view owner = instanceIdOf(target);
                if (known.contains(target)) {
                    continue;
                }

                if (const auto found = deletionOf.find(owner); found != deletionOf.end()) {
                    if (Deletion& deletion = deletions[found->second];
                        !std::exchange(deletion.isDisputed, true)) {
                        deletion.reason = fmt::format("made '{}' refer to it", entity.label());
                    }
                } else if (isMemberId(target) && hasLostItsMembers(deleter, owner)) {
                    conflicts_.push_back(
                        {.entity = entity.id,
                         .path = {kWholeEntityStep},
                         .reason = fmt::format("one side made it refer to '{}', and the other unpacked that "
                                               "instance; choose its target again",
                                               target)});
                }
            }
        });
    }

    bool hasLostItsMembers(const Scene& side, std::string_view instance) const {
        const SceneEntity* old = base_.find(instance);
        const SceneEntity* now = side.find(instance);
        return old != nullptr && now != nullptr && !prefabOf(*old).empty() && prefabOf(*now).empty();
    }

    static MaybeValue parentIn(const Scene& scene, const std::string& id) {
        return scene.parentOf(id).empty() ? std::nullopt : MaybeValue(fullParentIn(scene, id));
    }

    void chooseParents() {
        for (const Scene* side : {&ours_, &theirs_}) {
            side->forEach([&](Scene::Node, const SceneEntity& entity) {
                const std::string& id = entity.id;
                if (dropped_.contains(id) || !parents_.emplace(id, side->parentOf(id)).second ||
                    side != &ours_ || theirs_.find(id) == nullptr) {
                    return;
                }

                const MaybeValue wanted = parentIn(theirs_, id);
                const bool isKnown = base_.find(id) != nullptr && !isUnknown(Conflict::Kind::Move, id);
                if (wanted == parentIn(ours_, id) || (isKnown && wanted == parentIn(base_, id))) {
                    return;
                }

                parents_[id] = theirs_.parentOf(id);
                placedByThem_.insert(id);
                if (!isKnown || parentIn(ours_, id) != parentIn(base_, id) ||
                    dropped_.contains(theirs_.parentOf(id))) {
                    disputeMove(id);
                }
            });
        }
    }

    /// It stays where we have it, or as near to that as still exists.
    void disputeMove(const std::string& id) {
        conflicts_.push_back(
            {id, {"parent"}, parentIn(base_, id), parentIn(ours_, id), parentIn(theirs_, id)});
        disputed_.insert(id);
        placedByThem_.erase(id);

        std::string parent = ours_.parentOf(id);
        while (dropped_.contains(parent)) {
            parent = ours_.parentOf(parent);
        }
        parents_[id] = parent;
    }

    /// Our moves alone make no cycle, so each cycle has one of theirs to take back.
    void breakCycles() {
        std::set<std::string> rooted{""};
        for (const auto& [start, unused] : parents_) {
            std::vector<std::string> trail;
            std::set<std::string> onTrail;

            for (std::string id = start; !rooted.contains(id);) {
                if (onTrail.insert(id).second) {
                    trail.push_back(id);
                    id = parents_.at(id);
                    continue;
                }

                const auto isTheirMove = [&](const std::string& each) {
                    return ours_.find(each) != nullptr && parents_.at(each) != ours_.parentOf(each) &&
                           !disputed_.contains(each);
                };
                disputeMove(*std::find_if(std::ranges::find(trail, id), trail.end(), isTheirMove));
                trail.clear();
                onTrail.clear();
                id = start;
            }
            rooted.merge(onTrail);
        }
    }

    std::vector<std::string> childrenOf(const std::string& id) {
        std::vector<std::string> ours = ours_.childrenOf(id);
        std::ranges::copy_if(disputed_, std::back_inserter(ours), [&](const std::string& each) {
            return parents_.at(each) == id && ours_.parentOf(each) != id;
        });

        const Names base = isUnknown(Conflict::Kind::ChildOrder, id) ? Names() : base_.childrenOf(id);
        return mergeOrdersAt(
            {id, {kChildOrderStep}}, {base, ours, theirs_.childrenOf(id)},
            [&](const std::string& child) { return parents_.contains(child) && parents_.at(child) == id; },
            conflicts_);
    }

    SceneEntity mergedEntity(const std::string& id) {
        const SceneEntity* base = base_.find(id);
        const SceneEntity* ours = ours_.find(id);
        const SceneEntity* theirs = theirs_.find(id);
        if (ours == nullptr || theirs == nullptr || *ours == *theirs) {
            return ours != nullptr ? *ours : *theirs;
        }

        // The place within an instance goes with the parent, which is settled already.
        const auto valuesOf = [&](const SceneEntity& side) {
            return withValueAt(side.values(), Path{kInnerParentKey},
                               (placedByThem_.contains(id) ? theirs : ours)->get(Path{kInnerParentKey}));
        };
        const Value before = base != nullptr ? valuesOf(*base) : Value::object({});
        const std::size_t earlier = conflicts_.size();
        Value values =
            mergeValues({before, valuesOf(*ours), valuesOf(*theirs)}, id, {}, conflicts_).value_or(Value());

        // A component that is kept is of no use without its policy, so that is a choice too.
        const auto isRemovedComponent = [](const Conflict& conflict) {
            return conflict.path.size() == 2 && conflict.path[0] == kComponentsKey &&
                   (!conflict.ours || !conflict.theirs);
        };
        const Conflict policies{id,
                                {"policies"},
                                valueBelow(before, "policies"),
                                valueBelow(ours->values(), "policies"),
                                valueBelow(theirs->values(), "policies")};
        if (policies.ours != policies.theirs &&
            std::ranges::any_of(std::span(conflicts_).subspan(earlier), isRemovedComponent)) {
            conflicts_.push_back(policies);
            values = policies.ours ? values.with("policies", *policies.ours) : values.without("policies");
        }
        // Overrides do nothing to an instance that the other side has unpacked.
        const Conflict overrides{id,
                                 {kOverridesKey},
                                 valueBelow(before, kOverridesKey),
                                 ours->get(Path{kOverridesKey}),
                                 theirs->get(Path{kOverridesKey})};
        if (before.find(kPrefabKey) != nullptr && values.find(kPrefabKey) == nullptr &&
            !values[kOverridesKey].members().empty() &&
            std::ranges::none_of(std::span(conflicts_).subspan(earlier),
                                 [](const Conflict& each) { return each.path.front() == kOverridesKey; })) {
            conflicts_.push_back(overrides);
            values = withValueAt(values, overrides.path, overrides.ours);
        }
        return SceneEntity::withValues(id, values);
    }

    Scene::Extras mergedExtras() {
        Scene::Extras extras{
            mergeValues({base_.extras().members, ours_.extras().members, theirs_.extras().members}, {}, {},
                        conflicts_)
                .value_or(Value()),
            ours_.extras().strays};

        // What is no entity at all is an error in any case, and none of it is dropped unless a side has
        // dropped it.
        const auto isIn = [](const Scene& scene, const Member& stray) {
            return std::ranges::count(scene.extras().strays, stray.value, &Member::value) > 0;
        };
        std::erase_if(extras.strays,
                      [&](const Member& stray) { return isIn(base_, stray) && !isIn(theirs_, stray); });
        std::ranges::copy_if(theirs_.extras().strays, std::back_inserter(extras.strays),
                             [&](const Member& stray) { return !isIn(base_, stray) && !isIn(ours_, stray); });

        extras.members = withConflicts(extras.members, conflicts_);
        return extras;
    }

    const Scene& base_;
    const Scene& ours_;
    const Scene& theirs_;

    std::set<std::pair<Conflict::Kind, std::string>> unknown_;
    std::set<std::string> dropped_;
    std::set<std::string> disputed_;
    std::set<std::string> placedByThem_;

    /// Of every entity that the result has.
    std::map<std::string, std::string> parents_;
    std::vector<Conflict> conflicts_;
};

} // namespace

Scene mergeScenes(const Scene& base, const Scene& ours, const Scene& theirs,
                  std::span<const Conflict> unknown) {
    return Merger(base, ours, theirs, unknown).run();
}

Scene rebase(std::span<const Revision> revisions, Scene onto) {
    for (const auto& [before, after] : revisions) {
        onto = mergeScenes(before, after, onto);
    }
    return onto;
}

} // namespace diorama
