#include "serialization/changed_ids.h"

#include "assets/files.h"
#include "serialization/scene_reader.h"
#include "serialization/scene_writer.h"

#include <algorithm>

namespace diorama {
namespace {

NewId changedAgain(const IdChange& change, const NewId& earlier) {
    const std::string& id = earlier.id;
    for (std::size_t end = id.size(); end != std::string::npos && end > 0; end = id.rfind('/', end - 1)) {
        if (const auto found = change.find(std::string_view(id).substr(0, end)); found != change.end()) {
            return {found->second.id + id.substr(end),
                    earlier.shift + (end == id.size() ? found->second.shift : glm::vec3(0))};
        }
    }
    return earlier;
}

std::optional<glm::vec3> vectorFrom(const Value& list) {
    const std::span<const Value> lanes = list.items();
    if (lanes.size() != 3 || !std::ranges::all_of(lanes, &Value::isNumber)) {
        return std::nullopt;
    }
    return glm::vec3(lanes[0].number(), lanes[1].number(), lanes[2].number());
}

/// `value` stands at `path` within an override. If it holds a position, that moves as the prefab's own did.
Value withPositionShifted(const Value& value, PathView path, const glm::vec3& shift) {
    const Path place = fieldPath("transform", "position");
    if (shift == glm::vec3(0) || path.size() > place.size() ||
        !std::ranges::equal(path, PathView(place).first(path.size()))) {
        return value;
    }

    const PathView rest = PathView(place).subspan(path.size());
    const Value* old = findAt(value, rest);
    const std::optional<glm::vec3> position = old != nullptr ? vectorFrom(*old) : std::nullopt;
    if (!position) {
        return value;
    }

    const glm::vec3 moved = *position + shift;
    const Value lanes = Value::list({moved.x, moved.y, moved.z});
    return rest.empty() ? lanes : withValueAt(value, rest, lanes);
}

class IdFollower {
public:
    IdFollower(std::string prefab, std::vector<IdChange> changes, const Prefabs& prefabs)
        : prefab_(std::move(prefab)), changes_(std::move(changes)), prefabs_(prefabs) {}

    SetValue operator()(SetValue set, const InstanceIndex& instances) const {
        const bool isOverride = set.path.front() == kOverridesKey;
        const std::string_view prefab = instances.prefabOf(set.id);
        if (isOverride && set.path.size() > 1) {
            const NewId key = keyIn(prefab, set.path[1]);
            set.path[1] = key.id;
            if (set.value) {
                set.value = withPositionShifted(*set.value, PathView(set.path).subspan(2), key.shift);
            }
        }
        if (!set.value) {
            return set;
        }

        if (isOverride && set.path.size() == 1 && set.value->isObject()) {
            std::vector<Member> overrides(set.value->members().begin(), set.value->members().end());
            for (Member& override : overrides) {
                // One that has lost its target may have that key already.
                if (const NewId key = keyIn(prefab, override.key);
                    key.id == override.key || set.value->find(key.id) == nullptr) {
                    override = {key.id, withPositionShifted(override.value, {}, key.shift)};
                }
            }
            set.value = Value::object(std::move(overrides));
        } else if (set.path.front() == kInnerParentKey && set.value->isText()) {
            set.value = keyIn(instances.prefabAbove(set.id), set.value->text()).id;
        }

        set.value = withReferencesReplaced(*set.value, [&](std::string_view id) {
            const std::string_view instance = instanceIdOf(id);
            return isMemberId(id)
                       ? memberId(instance, keyIn(instances.prefabOf(instance), memberKeyOf(id)).id)
                       : std::string(id);
        });
        return set;
    }

private:
    /// What the key of a member of `prefab` has become.
    NewId keyIn(std::string_view prefab, std::string_view old) const {
        NewId key{std::string(old)};
        if (prefab.empty()) {
            return key;
        }

        const std::shared_ptr<const Prefab> loaded = prefabs_.load(prefab);
        if (loaded->path == prefab_) {
            for (const IdChange& change : changes_) {
                key = changedAgain(change, key);
            }
        } else if (const SceneEntity* nested =
                       isMemberId(old) ? loaded->file.scene.find(instanceIdOf(old)) : nullptr) {
            key = keyIn(prefabOf(*nested), memberKeyOf(old));
            key.id = memberId(nested->id, key.id);
        }
        return key;
    }

    std::string prefab_;
    std::vector<IdChange> changes_;
    const Prefabs& prefabs_;
};

} // namespace

IdChange reversed(const IdChange& change) {
    IdChange back;
    for (const auto& [from, to] : change) {
        back[to.id] = {from, -to.shift};
    }
    return back;
}

Value idChangesValue(std::span<const IdChange> changes) {
    std::vector<Value> items;
    for (const IdChange& change : changes) {
        std::vector<Member> members;
        for (const auto& [from, to] : change) {
            members.push_back(
                {from, Value::object(
                           {{"id", to.id}, {"shift", Value::list({to.shift.x, to.shift.y, to.shift.z})}})});
        }
        items.push_back(Value::object(std::move(members)));
    }
    return Value::list(std::move(items));
}

std::vector<IdChange> idChangesFrom(const Value& value) {
    std::vector<IdChange> changes;
    for (const Value& item : value.items()) {
        IdChange& change = changes.emplace_back();
        for (const auto& [from, to] : item.members()) {
            change[from] = {std::string(to["id"].text()), vectorFrom(to["shift"]).value_or(glm::vec3(0))};
        }
    }
    return changes;
}

Rewrite followingIds(const std::string& prefab, std::vector<IdChange> changes, const Prefabs& prefabs,
                     const Schema& schema) {
    Rewrite rewrite{IdFollower(prefab, std::move(changes), prefabs)};
    rewrite.text = [inScene = rewrite, &schema](std::string_view text) {
        Diagnostics ignored;
        std::optional<SceneFile> file = readScene({"", std::string(text)}, schema, ignored);
        const Edits edits = file ? inScene.editsFor(file->scene) : Edits();
        return !edits.empty() && file->scene.apply(edits)
                   ? writeScene(file->scene, schema, file->source.aliases())
                   : std::string(text);
    };
    return rewrite;
}

} // namespace diorama
