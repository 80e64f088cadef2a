#include "serialization/canonical_form.h"

#include "engine/scene/instance.h"
#include <algorithm>

namespace diorama {

namespace {

/// Sorts an object's members by `rank`, keeping the order of equals, after `tidy` has replaced some or
/// dropped them. Nearly always there is nothing to do, and then nothing is allocated.
template <class Rank, class Tidy>
Value canonicalObject(const Value& object, Rank rank, Tidy tidy) {
    const auto isTidy = [&](const Member& member) { return tidy(member) == member.value; };
    if (std::ranges::all_of(object.members(), isTidy) && std::ranges::is_sorted(object.members(), {}, rank)) {
        return object;
    }

    std::vector<Member> members;
    for (const Member& member : object.members()) {
        if (std::optional<Value> value = tidy(member)) {
            members.push_back({member.key, std::move(*value)});
        }
    }
    std::ranges::stable_sort(members, {}, rank);
    return Value::object(std::move(members));
}

Value canonicalFields(const ComponentType& type, const Value& fields, bool isOverride = false) {
    const auto rank = [&](const Member& member) -> std::ptrdiff_t {
        const std::string_view key = member.key;
        if (key == kEnabledKey || (key == "key" && type.isList())) {
            return key == "key" ? -2 : -1;
        }
        return std::ranges::find(type.fields, key, &Field::name) - type.fields.begin();
    };

    return canonicalObject(fields, rank, [&](const Member& member) {
        const bool isOn =
            member.value.flag() && member.key == kEnabledKey && (type.switchable || type.isList());
        const Field* empty =
            member.value.isObject() && member.value.members().empty() ? type.field(member.key) : nullptr;
        if (const Field* field = member.value.isObject() ? type.field(member.key) : nullptr;
            field != nullptr && field->isPacked) {
            const Value sorted = canonicalObject(
                member.value, &Member::key, [](const Member& each) { return std::optional(each.value); });
            return empty != nullptr ? std::nullopt : std::optional(sorted);
        }
        return (isOn && !isOverride) || (empty != nullptr && empty->type == FieldType::Group)
                   ? std::nullopt
                   : std::optional(member.value);
    });
}

Value canonicalItems(const ComponentType& type, const Value& list) {
    std::vector<Value> items;
    for (const Value& item : list.items()) {
        items.push_back(item.isObject() ? canonicalFields(type, item) : item);
    }
    return Value::list(std::move(items));
}

Value canonicalOverriddenComponents(const Schema& schema, const Value& components) {
    return canonicalObject(
        components, [&](const Member& member) { return rankOfComponent(schema, member); },
        [&](const Member& member) { return canonicalComponent(schema, member, true); });
}

} // namespace

std::size_t rankOfComponent(const Schema& schema, const Member& component) {
    const ComponentType* type = schema.authored(component.key);
    return type != nullptr ? type->id : schema.components.size();
}

std::optional<Value> canonicalComponent(const Schema& schema, const Member& component, bool isOverride) {
    const auto& [name, fields] = component;
    const ComponentType* type = schema.authored(name);
    if (type == nullptr || !(type->isList() ? fields.isList() : fields.isObject())) {
        return fields;
    }

    Value canonical =
        type->isList() ? canonicalItems(*type, fields) : canonicalFields(*type, fields, isOverride);
    const bool isNeeded =
        type->isList() ? !fields.items().empty() || isOverride : !canonical.members().empty();
    return isNeeded ? std::optional(std::move(canonical)) : std::nullopt;
}

Value canonicalOverrides(const Schema& schema, const Value& overrides) {
    const auto rank = [](const Member& member) {
        return std::ranges::find(kOverridableKeys, member.key) - kOverridableKeys.begin();
    };
    const auto tidy = [&](const Member& member) {
        return std::optional(member.key == kComponentsKey
                                 ? canonicalOverriddenComponents(schema, member.value)
                                 : member.value);
    };
    return canonicalObject(overrides, &Member::key, [&](const Member& override) {
        return std::optional(canonicalObject(override.value, rank, tidy));
    });
}

} // namespace diorama
