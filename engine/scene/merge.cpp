#include "engine/scene/merge.h"

#include "engine/scene/instance.h"
#include "engine/scene/merge_values.h"

#include <map>
#include <ranges>
#include <set>

namespace diorama {
namespace {

class Merger {
public:
    Merger(const Scene& base, const Scene& ours, const Scene& theirs)
        : base_(base), ours_(ours), theirs_(theirs) {}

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
    };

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
            } else if (old != nullptr || above != deletionOf.end()) {
                const std::size_t index = above != deletionOf.end() ? above->second : deletions.size();
                deletions.resize(std::max(deletions.size(), index + 1));
                deletionOf[entity.id] = index;
                deletions[index].ids.push_back(entity.id);
                deletions[index].isDisputed |= hasMoved || *old != entity;
            }
        });

        for (const Deletion& deletion : deletions) {
            const bool areOurs = &keeper == &ours_;
            if (!deletion.isDisputed || !areOurs) {
                dropped_.insert(deletion.ids.begin(), deletion.ids.end());
            }
            if (deletion.isDisputed) {
                const MaybeValue kept = listOf(keeper, deletion.ids);
                conflicts_.push_back({deletion.ids.front(),
                                      {},
                                      listOf(base_, deletion.ids),
                                      areOurs ? kept : std::nullopt,
                                      areOurs ? std::nullopt : kept});
            }
        }
    }

    static Value listOf(const Scene& scene, const std::vector<std::string>& ids) {
        std::vector<Value> items;
        for (const std::string& id : ids) {
            if (const SceneEntity* entity = scene.find(id)) {
                const Value item = entity->values().with("id", id, "name");
                items.push_back(scene.parentOf(id).empty() ? item : item.with("parent", scene.parentOf(id)));
            }
        }
        return Value::list(std::move(items));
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
                const bool isKnown = base_.find(id) != nullptr;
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

    std::vector<std::string> childrenOf(const std::string& id) const {
        std::vector<std::string> ours = ours_.childrenOf(id);
        std::ranges::copy_if(disputed_, std::back_inserter(ours), [&](const std::string& each) {
            return parents_.at(each) == id && ours_.parentOf(each) != id;
        });

        return mergeOrders(
            {base_.childrenOf(id), ours, theirs_.childrenOf(id)},
            [&](const std::string& child) { return parents_.contains(child) && parents_.at(child) == id; });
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

        if (!conflicts_.empty()) {
            const Value earlier = extras.members[kConflictsKey];
            std::vector<Value> all(earlier.items().begin(), earlier.items().end());
            std::ranges::transform(conflicts_, std::back_inserter(all), &Conflict::value);
            extras.members = extras.members.with(kConflictsKey, Value::list(std::move(all)));
        }
        return extras;
    }

    const Scene& base_;
    const Scene& ours_;
    const Scene& theirs_;

    std::set<std::string> dropped_;
    std::set<std::string> disputed_;
    std::set<std::string> placedByThem_;

    /// Of every entity that the result has.
    std::map<std::string, std::string> parents_;
    std::vector<Conflict> conflicts_;
};

} // namespace

Scene mergeScenes(const Scene& base, const Scene& ours, const Scene& theirs) {
    return Merger(base, ours, theirs).run();
}

} // namespace diorama
