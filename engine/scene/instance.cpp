#include "engine/scene/instance.h"

#include "engine/scene/diff.h"
#include "engine/scene/policy_change.h"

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
            if (!value.isNull()) {
                result = result.with(key, overlaid(result[key], value));
            }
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

/// An override that goes item by item needs a list to lie on. Where the prefab has none, that is the default.
Value withListsFor(const Value& over, const Value& base, const Fields& fields) {
    Value result = base;
    for (const auto& [name, part] : over.members()) {
        const Field* field = part.isObject() ? findField(fields, name) : nullptr;
        if (field == nullptr || !field->parts) {
            continue;
        }
        if (!field->isList()) {
            result = result.with(name, withListsFor(part, base[name], *field->parts));
            continue;
        }

        Value list = base[name].isList() ? base[name] : field->encode(field->initial);
        for (const auto& [key, item] : part.members()) {
            if (const auto index = findItem(list, key); index && field->item().type == FieldType::Record) {
                list = withValueAt(list, std::array{key},
                                   withListsFor(item, list.items()[*index], *field->item().parts));
            }
        }
        result = result.with(name, list);
    }
    return result;
}

void applyOverride(SceneEntity& member, const Value& override, const Schema& schema) {
    for (const std::string_view key : kOverridableKeys) {
        const Value value = override[key];
        if (const auto change = key == "policies" ? PolicyChange::from(value) : std::nullopt) {
            member.policies = change->appliedTo(member.policies);
        } else if (!value.isNull() && (key != kComponentsKey || !value.isObject())) {
            member.set(Path{std::string(key)}, value);
        }
    }

    const Value components = override[kComponentsKey];
    for (const auto& [name, fields] : components.members()) {
        const ComponentType* type = schema.authored(name);
        Value base = member.components[name];
        if (type != nullptr && !type->isList()) {
            base = withListsFor(fields, base, type->fields);
        } else if (type != nullptr && !base.isList()) {
            base = Value::list({});
        }
        member.components = member.components.with(name, overlaid(base, fields));
    }
}

/// One override that does what the two do in turn.
Value combined(const Value& inner, const Value& outer) {
    Value both = overlaid(inner.without("policies"), outer);
    const Value earlier = inner["policies"];
    const std::optional<PolicyChange> later = PolicyChange::from(outer["policies"]);
    if (earlier.isNull() || (!later && !outer["policies"].isNull())) {
        return both;
    }
    if (!later) {
        return both.with("policies", earlier);
    }
    if (const std::optional<PolicyChange> first = PolicyChange::from(earlier)) {
        return both.with("policies", first->then(*later).value());
    }

    SceneEntity listing;
    listing.adopt("policies", earlier);
    return both.with("policies", Value::texts(later->appliedTo(listing.policies)));
}

bool isBelowKey(std::string_view target, std::string_view key) {
    return target.size() > key.size() && target[key.size()] == '/' && target.starts_with(key);
}

/// So that a copy of a nested instance looks as the original does.
void handDownOverrides(SceneEntity& nested, const std::string& key, std::span<const Member> overrides) {
    const Value own = nested.extras[kOverridesKey];
    std::vector<Member> all(own.members().begin(), own.members().end());
    for (const auto& [target, override] : overrides) {
        if (!isBelowKey(target, key)) {
            continue;
        }

        const std::string inner = target.substr(key.size() + 1);
        const std::span<Member> known = std::span(all).first(own.members().size());
        if (const auto found = std::ranges::find(known, inner, &Member::key); found != known.end()) {
            found->value = combined(found->value, override);
        } else {
            all.push_back({inner, override});
        }
    }

    if (!all.empty()) {
        nested.extras = nested.extras.with(kOverridesKey, Value::object(std::move(all)));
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

bool anyInstanceAbove(std::string_view id, const std::function<bool(std::string_view instance)>& test) {
    for (std::size_t slash = id.find('/'); slash != std::string_view::npos; slash = id.find('/', slash + 1)) {
        if (test(id.substr(0, slash))) {
            return true;
        }
    }
    return false;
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
    const Value overrides = instance.extras[kOverridesKey];
    return asMember(original, instance.id, overrides.members(), schema);
}

SceneEntity asMember(const SceneEntity& original, std::string_view instance,
                     std::span<const Member> overrides, const Schema& schema) {
    SceneEntity member = original;
    member.id = memberId(instance, original.id);
    replaceReferences(member, [&](std::string_view id) { return memberId(instance, id); });

    if (const auto own = std::ranges::find(overrides, original.id, &Member::key); own != overrides.end()) {
        applyOverride(member, own->value, schema);
    }
    if (!prefabOf(member).empty()) {
        handDownOverrides(member, original.id, overrides);
    }
    return member;
}

MemberMaker::MemberMaker(const SceneEntity& instance, const Schema& schema)
    : instance_(instance.id), schema_(schema) {
    const Value overrides = instance.extras[kOverridesKey];
    sortedOverrides_.assign(overrides.members().begin(), overrides.members().end());
    std::ranges::sort(sortedOverrides_, {}, &Member::key);
}

SceneEntity MemberMaker::operator()(const SceneEntity& original) const {
    // Its own key sorts first, and those of its members go on with '/', which '0' follows.
    const auto first = std::ranges::lower_bound(sortedOverrides_, original.id, {}, &Member::key);
    const auto last = std::ranges::lower_bound(sortedOverrides_, original.id + '0', {}, &Member::key);
    return asMember(original, instance_, {first, last}, schema_);
}

void replaceReferences(SceneEntity& entity, const std::function<std::string(std::string_view)>& replace) {
    entity.components = withReferencesReplaced(entity.components, replace);
    if (const Value* overrides = entity.extras.find(kOverridesKey)) {
        entity.extras = entity.extras.with(kOverridesKey, withReferencesReplaced(*overrides, replace));
    }
}

} // namespace diorama
