#include "serialization/prefab_users.h"

#include "assets/files.h"
#include "engine/scene/overrides.h"
#include "serialization/scene_reader.h"
#include "serialization/scene_writer.h"

#include <algorithm>

namespace diorama {
namespace {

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
    IdFollower(std::string prefab, PrefabChange change, const Prefabs& prefabs)
        : prefab_(std::move(prefab)), change_(std::move(change)), prefabs_(prefabs) {}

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
            set.value = handedOver(prefab, Value::object(std::move(overrides)));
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
            key = changedAgain(change_.ids, key);
        } else if (const SceneEntity* nested =
                       isMemberId(old) ? loaded->file.scene.find(instanceIdOf(old)) : nullptr) {
            key = keyIn(prefabOf(*nested), memberKeyOf(old));
            key.id = memberId(nested->id, key.id);
        }
        return key;
    }

    /// What comes before the changed prefab's own id in the key of a member of `prefab`. Nothing if it is
    /// none of its entities.
    std::optional<std::string> prefixOf(std::string_view prefab, std::string_view key) const {
        if (prefab.empty()) {
            return std::nullopt;
        }

        const std::shared_ptr<const Prefab> loaded = prefabs_.load(prefab);
        if (loaded->path == prefab_) {
            return "";
        }

        const SceneEntity* nested = isMemberId(key) ? loaded->file.scene.find(instanceIdOf(key)) : nullptr;
        const std::optional<std::string> inner =
            nested != nullptr ? prefixOf(prefabOf(*nested), memberKeyOf(key)) : std::nullopt;
        return inner ? std::optional(nested->id + '/' + *inner) : std::nullopt;
    }

    Value handedOver(std::string_view prefab, const Value& overrides) const {
        Value result = overrides;
        for (const auto& [key, override] : overrides.members()) {
            const std::optional<std::string> prefix =
                change_.handovers.empty() ? std::nullopt : prefixOf(prefab, key);
            for (const auto& [from, to, path] : change_.handovers) {
                const Value* value = prefix && key == *prefix + from ? findAt(override, path) : nullptr;
                if (value == nullptr) {
                    continue;
                }

                // Where nodes come back with different values, the first wins, and the others stay in the
                // file.
                Path place = path;
                place.insert(place.begin(), *prefix + to);
                if (const Value* taken = findAt(result, place); taken == nullptr || *taken == *value) {
                    result = withValueAt(result, place, *value);
                    place.front() = key;
                    result = withoutValueAt(result, place);
                }
            }
        }
        return result;
    }

    std::string prefab_;
    PrefabChange change_;
    const Prefabs& prefabs_;
};

} // namespace

Rewrite followingPrefab(const std::string& prefab, const PrefabChange& change, const Prefabs& prefabs,
                        const Schema& schema) {
    Rewrite rewrite{IdFollower(prefab, change, prefabs)};
    rewrite.text = [inScene = rewrite, &schema](std::string_view text) {
        Diagnostics ignored;
        std::optional<SceneFile> file = readScene({"", std::string(text)}, schema, ignored);
        const Edits edits = file ? inScene.editsFor(file->scene) : Edits();
        return !edits.empty() && file->scene.apply(edits)
                   ? writeScene(file->scene, schema, file->source.aliases())
                   : std::string(text);
    };

    rewrite.cannotFollow = [ids = change.ids, &schema](std::string_view text) {
        const auto isNamed = [&](const auto& entry) {
            return text.find(entry.first + '"') != std::string_view::npos;
        };
        Diagnostics ignored;
        return text.find(kPrefabKey) != std::string_view::npos &&
               !readScene({"", std::string(text)}, schema, ignored) && std::ranges::any_of(ids, isNamed);
    };
    return rewrite;
}

} // namespace diorama
