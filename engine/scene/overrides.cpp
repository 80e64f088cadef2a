#include "engine/scene/overrides.h"

#include "engine/scene/diff.h"
#include "engine/scene/policy_change.h"
#include "engine/scene/value_edits.h"

#include <algorithm>

namespace diorama {
namespace {

void gatherOverrides(const Override& whole, std::vector<Override>& out) {
    if (!isRecord(whole.value) || whole.addsItem() || whole.path == Path{"policies"}) {
        if (!whole.value.isNull() && !whole.path.empty()) {
            out.push_back(whole);
        }
        return;
    }

    for (const auto& [key, value] : whole.value.members()) {
        gatherOverrides({whole.member, whole.path / key, value}, out);
    }
}

bool liesInList(const Value& root, PathView path) {
    for (std::size_t length = 1; length + 1 < path.size(); ++length) {
        if (const Value* above = findAt(root, path.first(length)); above != nullptr && above->isList()) {
            return true;
        }
    }
    return false;
}

class EditTranslator {
public:
    EditTranslator(const Scene& scene, const Prefabs& prefabs) : scene_(scene), prefabs_(prefabs) {}

    Result<void> take(const Edit& edit) {
        if (const auto* insert = std::get_if<InsertEntity>(&edit)) {
            takeInsertion(*insert);
        } else if (isMemberId(subjectOf(edit))) {
            return pathOf(edit).empty() ? refuseTreeEdit(subjectOf(edit)) : takeOverride(edit);
        } else if (const auto* move = std::get_if<MoveEntity>(&edit)) {
            takeMove(*move);
        } else {
            edits.push_back(edit);
        }
        return {};
    }

    Edits edits;

private:
    /// What is added always follows the members.
    static std::string siblingFor(const std::string& before) { return isMemberId(before) ? "" : before; }

    void takeInsertion(const InsertEntity& insert) {
        InsertEntity stored{.before = siblingFor(insert.before)};
        for (const auto& [entity, parent] : insert.subtree) {
            if (stored.subtree.empty() || !isMemberId(entity.id)) {
                PlacedEntity& placed =
                    stored.subtree.emplace_back(PlacedEntity{entity, std::string(instanceIdOf(parent))});
                if (stored.subtree.size() == 1 || isMemberId(parent)) {
                    placed.entity.set(Path{kInnerParentKey}, innerParentFor(parent));
                }
            }
        }
        edits.emplace_back(std::move(stored));
    }

    void takeMove(const MoveEntity& move) {
        edits.emplace_back(
            MoveEntity{move.id, std::string(instanceIdOf(move.parent)), siblingFor(move.before)});

        const SceneEntity* entity = scene_.find(move.id);
        if (isMemberId(move.parent) ||
            (entity != nullptr && entity->extras.find(kInnerParentKey) != nullptr)) {
            edits.emplace_back(SetValue{move.id, {kInnerParentKey}, innerParentFor(move.parent)});
        }
    }

    Result<void> refuseTreeEdit(std::string_view id) const {
        const std::optional<SceneEntity> member = prefabs_.find(scene_, id);
        if (!member) {
            return failure("there is no entity with the id '{}'", id);
        }
        return failure("'{}' belongs to {}, so it cannot be moved or deleted here; deactivate it, open the "
                       "prefab, or unpack the instance",
                       member->label(), prefabOf(*scene_.find(instanceIdOf(id))));
    }

    Result<void> takeOverride(const Edit& edit) {
        const std::string id(instanceIdOf(subjectOf(edit)));
        const std::string key(memberKeyOf(subjectOf(edit)));
        if (scene_.find(id) == nullptr) {
            return failure("there is no entity with the id '{}'", subjectOf(edit));
        }

        // A copy, since this edit must see those before it.
        SceneEntity& instance = instances_.try_emplace(id, *scene_.find(id)).first->second;
        return editedOverrides(instance, key, edit).map([&](const Value& overrides) {
            const SetValue set = overrides.members().empty()
                                     ? SetValue{id, {kOverridesKey}}
                                     : SetValue{id, {kOverridesKey, key}, valueBelow(overrides, key)};
            instance.set(set.path, set.value);
            edits.emplace_back(set);
        });
    }

    Result<Value> editedOverrides(const SceneEntity& instance, const std::string& key,
                                  const Edit& edit) const {
        const Value overrides = instance.extras[kOverridesKey];
        Path path{key};
        std::ranges::copy(pathOf(edit), std::back_inserter(path));

        const auto* set = std::get_if<SetValue>(&edit);
        if (set != nullptr && !set->value) {
            // In a list that is overridden whole, nothing would show through the gap.
            const std::optional<SceneEntity> plain =
                liesInList(overrides, path) ? withoutOverrides(instance, key) : std::nullopt;
            return plain && plain->get(set->path) ? withValueAt(overrides, path, plain->get(set->path))
                                                  : withoutValueAt(overrides, path);
        }

        std::optional<SceneEntity> member = prefabs_.memberOf(instance, key);
        if (!member || std::ranges::count(kOverridableKeys, path[1]) == 0) {
            return failure("the prefab has no '{}' to override", member ? path[1] : key);
        }
        if (const Result<Edit> fits = applyValueEdit(*member, edit); !fits) {
            return tl::unexpected(fits.error());
        }
        if (set != nullptr && set->path == Path{"policies"} && member->extras.find("policies") == nullptr) {
            const Value* old = findAt(overrides, path);
            const PolicyChange change =
                PolicyChange::from(old != nullptr ? *old : Value())
                    .value_or(PolicyChange())
                    .leadingTo(member->policies, withoutOverrides(instance, key)->policies);
            return change.empty() ? withoutValueAt(overrides, path)
                                  : withValueAt(overrides, path, change.value());
        }
        return set != nullptr ? withValueAt(overrides, path, set->value)
                              : withListEdited(overrides, path, edit, *member);
    }

    std::optional<SceneEntity> withoutOverrides(const SceneEntity& instance, const std::string& key) const {
        return prefabs_.memberOf(instanceOf(instance.id, std::string(prefabOf(instance))), key);
    }

    /// Adding an item, and taking that out again, leaves the others following the prefab. All else overrides
    /// the whole list.
    static Value withListEdited(const Value& overrides, const Path& list, const Edit& edit,
                                const SceneEntity& edited) {
        const Value* old = findAt(overrides, list);
        const bool isInAddedItem = findAt(overrides, Path(list.begin(), list.end() - 1) / "key") != nullptr;
        const bool isByItem =
            (old == nullptr || !old->isList()) && !isInAddedItem && !liesInList(overrides, list);

        if (const auto* insert = std::get_if<InsertItem>(&edit);
            insert != nullptr && isByItem && insert->before.empty()) {
            return withValueAt(overrides, list / insert->key, insert->item.with("key", insert->key));
        }
        if (const auto* remove = std::get_if<RemoveItem>(&edit);
            remove != nullptr && isByItem && findAt(overrides, list / remove->key / "key") != nullptr) {
            return withoutValueAt(overrides, list / remove->key);
        }
        return withValueAt(overrides, list, edited.get(pathOf(edit)));
    }

    const Scene& scene_;
    const Prefabs& prefabs_;
    IdMap<SceneEntity> instances_;
};

} // namespace

bool Override::addsItem() const {
    return path.size() >= 3 && value["key"].text() == path.back();
}

std::vector<Override> overridesOf(const SceneEntity& instance) {
    std::vector<Override> all;
    const Value overrides = instance.extras[kOverridesKey];
    for (const auto& [key, value] : overrides.members()) {
        gatherOverrides({memberId(instance.id, key), {}, value}, all);
    }
    return all;
}

std::vector<Override> overridesOf(const SceneEntity& instance, const std::string& member) {
    std::vector<Override> all;
    gatherOverrides({member, {}, instance.extras[kOverridesKey][memberKeyOf(member)]}, all);
    return all;
}

Result<Edits> asSceneEdits(const Scene& scene, const Prefabs& prefabs, const Edits& edits) {
    EditTranslator translator(scene, prefabs);
    for (const Edit& edit : edits) {
        if (const Result<void> taken = translator.take(edit); !taken) {
            return tl::unexpected(taken.error());
        }
    }
    return std::move(translator.edits);
}

Value withoutValueAt(Value root, PathView path) {
    root = withValueAt(root, path, std::nullopt);
    for (std::size_t length = path.size() - 1; length > 0; --length) {
        if (const Value* left = findAt(root, path.first(length));
            left != nullptr && *left == Value::object({})) {
            root = withValueAt(root, path.first(length), std::nullopt);
        }
    }
    return root;
}

} // namespace diorama
