#include "serialization/scene_writer.h"

#include "engine/scene/check.h"
#include "serialization/json/json_writer.h"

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

Value canonicalComponents(const Schema& schema, const Value& components, bool areOverrides = false) {
    const auto rank = [&](const Member& member) {
        const ComponentType* type = schema.authored(member.key);
        return type != nullptr ? type->id : schema.components.size();
    };

    return canonicalObject(components, rank, [&](const Member& member) -> std::optional<Value> {
        const auto& [name, fields] = member;
        const ComponentType* type = schema.authored(name);
        if (type == nullptr || !(type->isList() ? fields.isList() : fields.isObject())) {
            return fields;
        }

        Value canonical =
            type->isList() ? canonicalItems(*type, fields) : canonicalFields(*type, fields, areOverrides);
        const bool isNeeded =
            type->isList() ? !fields.items().empty() || areOverrides : !canonical.members().empty();
        return isNeeded ? std::optional(std::move(canonical)) : std::nullopt;
    });
}

Value canonicalOverrides(const Schema& schema, const Value& overrides) {
    const auto rank = [](const Member& member) {
        return std::ranges::find(kOverridableKeys, member.key) - kOverridableKeys.begin();
    };
    const auto tidy = [&](const Member& member) {
        return std::optional(member.key == kComponentsKey ? canonicalComponents(schema, member.value, true)
                                                          : member.value);
    };
    return canonicalObject(overrides, &Member::key, [&](const Member& override) {
        return std::optional(canonicalObject(override.value, rank, tidy));
    });
}

std::string& appendKey(std::string& out, std::string_view key, int indent) {
    constexpr std::string_view kBreak = ",\n          ";
    out += kBreak.substr(0, 2 + indent).substr(out.back() == '{' ? 1 : 0);
    appendQuoted(out, key);
    return out += ": ";
}

void appendNames(std::string& out, const Names& names) {
    for (const std::string& name : names) {
        appendQuoted(out += &name == names.data() ? "[" : ", ", name);
    }
    out += ']';
}

bool hasPackedField(const Schema& schema, const Value& components) {
    return std::ranges::any_of(components.members(), [&](const Member& component) {
        const ComponentType* type = schema.authored(component.key);
        return type != nullptr && std::ranges::any_of(type->fields, [&](const Field& field) {
                   return field.isPacked && component.value.find(field.name) != nullptr;
               });
    });
}

/// One line for each member, unless it has tiles, which get one each.
void appendOverrides(std::string& out, const Schema& schema, const Value& overrides) {
    if (overrides.members().empty()) {
        appendJson(out, overrides);
        return;
    }

    out += '{';
    for (const auto& [member, values] : overrides.members()) {
        appendJson(appendKey(out, member, 8), values, hasPackedField(schema, values[kComponentsKey]) ? 4 : 0,
                   8);
    }
    out += "\n      }";
}

bool holdsRecords(const Value& value) {
    return !value.items().empty() && value.items().front().isObject();
}

/// One line for each component, or for each item of a list of records.
void appendComponents(std::string& out, const Schema& schema, const Value& components) {
    out += '{';
    for (const auto& [name, fields] : components.members()) {
        appendKey(out, name, 8);
        const auto isSpread = [&, component = std::string_view(name)](const Member& member) {
            const ComponentType* type = member.value.isObject() ? schema.authored(component) : nullptr;
            const Field* field = type != nullptr ? type->field(member.key) : nullptr;
            return holdsRecords(member.value) || (field != nullptr && field->isPacked);
        };
        if (std::ranges::none_of(fields.members(), isSpread)) {
            appendJson(out, fields, fields.isList() ? 1 : 0, 8);
            continue;
        }

        out += '{';
        for (const Member& member : fields.members()) {
            appendJson(appendKey(out, member.key, 10), member.value, isSpread(member) ? 1 : 0, 10);
        }
        out += "\n        }";
    }
    out += "\n      }";
}

/// Known keys whose values could not be used stand among the extras, and are written in their usual places.
void appendEntity(std::string& out, const Schema& schema, const SceneEntity& entity, const SceneEntity& above,
                  bool writesId) {
    const auto addText = [&](std::string_view key, std::string_view text) {
        appendKey(out, key, 6);
        appendQuoted(out, text);
    };
    const auto addExtra = [&](std::string_view key) {
        if (const Value* value = entity.extras.find(key)) {
            appendKey(out, key, 6);
            if (key == kOverridesKey) {
                appendOverrides(out, schema, canonicalOverrides(schema, *value));
            } else {
                appendJson(out, *value);
            }
        }
    };

    out += '{';
    if (writesId) {
        addText("id", entity.id);
    }
    if (entity.name.empty()) {
        addExtra("name");
    } else {
        addText("name", entity.name);
    }

    const std::string parent = fullParentOf(entity, above);
    if (parent.empty()) {
        addExtra("parent");
    } else {
        addText("parent", parent);
    }

    if (entity.active) {
        addExtra("active");
    } else {
        appendKey(out, "active", 6) += "false";
    }
    addExtra(kPrefabKey);
    if (entity.policies.empty()) {
        addExtra("policies");
    } else {
        appendNames(appendKey(out, "policies", 6), entity.policies);
    }

    const Value components = canonicalComponents(schema, entity.components);
    if (components.members().empty()) {
        addExtra(kComponentsKey);
    } else {
        appendComponents(appendKey(out, kComponentsKey, 6), schema, components);
    }
    addExtra(kOverridesKey);

    for (const auto& [key, value] : entity.extras.members()) {
        if (std::ranges::count(kKeysOfEntities, key) == 0 &&
            !(key == kInnerParentKey && isMemberId(parent))) {
            appendJson(appendKey(out, key, 6), value);
        }
    }
    out += "\n    }";
}

} // namespace

std::string writeScene(const Scene& scene, const Schema& schema, const IdMap<std::size_t>& unwrittenIds) {
    const Value& top = scene.extras().members;
    const Value* version = top.find("diorama");

    // Room that stays unused costs nothing, while growing copies all that is written.
    constexpr std::size_t kAmpleBytesForAnEntity = 512;
    std::string out = "{";
    out.reserve(scene.size() * kAmpleBytesForAnEntity);
    appendKey(out, "diorama", 2);
    appendJson(out, version != nullptr ? *version : Value(kFormatVersion));
    appendKey(out, "entities", 2);
    out += '[';

    const auto beginItem = [&] { out += out.back() == '[' ? "\n    " : ",\n    "; };
    scene.forEach([&](Scene::Node node, const SceneEntity& entity) {
        beginItem();
        appendEntity(out, schema, entity, scene.at(scene.tree().parent(node)),
                     !unwrittenIds.contains(entity.id));
    });
    for (const Member& stray : scene.extras().strays) {
        beginItem();
        appendJson(out, stray.value);
    }
    out += out.back() == '[' ? "]" : "\n  ]";

    for (const auto& [key, value] : top.members()) {
        if (key != "diorama") {
            appendKey(out, key, 2);
            appendJson(out, value, 1, 2);
        }
    }
    out += "\n}\n";
    return out;
}

} // namespace diorama
