#include "engine/scene/instance.h"

#include "engine/scene/diff.h"

#include <algorithm>

namespace diorama {
namespace {

/// Objects are laid over each other member by member, and over a list item by item.
Value overlaid(const Value& base, const Value& over) {
    if (over.isNull()) {
        return base;
    }
    if (!isRecord(over)) {
        return over;
    }

    if (!base.isList()) {
        Value result = isRecord(base) ? base : Value::object({});
        for (const auto& [key, value] : over.members()) {
            result = value.isNull() ? result : result.with(key, overlaid(result[key], value));
        }
        return result;
    }

    std::vector<Value> items(base.items().begin(), base.items().end());
    for (const auto& [key, item] : over.members()) {
        if (const std::optional<std::size_t> index = findItem(base, key)) {
            items[*index] = overlaid(items[*index], item);
        } else if (item["key"].text() == key) {
            items.push_back(item);
        }
    }
    return Value::list(std::move(items));
}

void applyOverride(SceneEntity& member, const Value& override, const Schema& schema) {
    for (const std::string_view key : kOverridableKeys) {
        const Value value = override[key];
        if (!value.isNull() && (key != kComponentsKey || !value.isObject())) {
            member.set(Path{std::string(key)}, value);
        }
    }

    const Value components = override[kComponentsKey];
    for (const auto& [name, fields] : components.members()) {
        const ComponentType* type = schema.authored(name);
        const Value base = member.components[name];
        const bool lacksList = type != nullptr && type->isList() && !base.isList();
        member.components =
            member.components.with(name, overlaid(lacksList ? Value::list({}) : base, fields));
    }
}

/// So that a copy of a nested instance looks as the original does.
void handDownOverrides(SceneEntity& nested, const std::string& key, const Value& overrides) {
    for (const auto& [target, override] : overrides.members()) {
        if (target.starts_with(key + '/')) {
            const Path path{kOverridesKey, target.substr(key.size() + 1)};
            nested.set(path, overlaid(nested.get(path).value_or(Value()), override));
        }
    }
}

} // namespace

std::string_view prefabOf(const SceneEntity& entity) {
    const Value* path = entity.extras.find(kPrefabKey);
    return path != nullptr ? path->text() : std::string_view();
}

SceneEntity instanceOf(std::string id, const std::string& prefab) {
    const std::string file = prefab.substr(prefab.find_last_of("/\\") + 1);
    return {.id = std::move(id),
            .name = file.substr(0, file.rfind(kSceneSuffix)),
            .policies = {"spatial"},
            .extras = Value::object({{kPrefabKey, prefab}})};
}

bool isMemberId(std::string_view id) {
    return id.find('/') != std::string_view::npos;
}

std::string memberId(std::string_view instance, std::string_view key) {
    return std::string(instance).append(1, '/').append(key);
}

std::string_view instanceIdOf(std::string_view id) {
    return id.substr(0, id.find('/'));
}

std::string_view memberKeyOf(std::string_view id) {
    return isMemberId(id) ? id.substr(id.find('/') + 1) : std::string_view();
}

std::optional<Value> innerParentFor(std::string_view parent) {
    return isMemberId(parent) ? std::optional(Value(memberKeyOf(parent))) : std::nullopt;
}

std::string fullParentOf(const SceneEntity& entity, const SceneEntity& parent) {
    const Value* key = entity.extras.find(kInnerParentKey);
    return key != nullptr && key->isText() && !prefabOf(parent).empty() ? memberId(parent.id, key->text())
                                                                        : parent.id;
}

std::string fullParentIn(const Scene& scene, std::string_view id) {
    const Scene::Node node = scene.nodeOf(id);
    return fullParentOf(scene.at(node), scene.at(scene.tree().parent(node)));
}

SceneEntity asMember(const SceneEntity& original, const SceneEntity& instance, const Schema& schema) {
    SceneEntity member = original;
    member.id = memberId(instance.id, original.id);
    replaceReferences(member, [&](std::string_view id) { return memberId(instance.id, id); });

    const Value overrides = instance.extras[kOverridesKey];
    if (const Value* override = overrides.find(original.id)) {
        applyOverride(member, *override, schema);
    }
    if (!prefabOf(member).empty()) {
        handDownOverrides(member, original.id, overrides);
    }
    return member;
}

void replaceReferences(SceneEntity& entity, const std::function<std::string(std::string_view)>& replace) {
    entity.components = withReferencesReplaced(entity.components, replace);
    if (const Value* overrides = entity.extras.find(kOverridesKey)) {
        entity.extras = entity.extras.with(kOverridesKey, withReferencesReplaced(*overrides, replace));
    }
}

} // namespace diorama
