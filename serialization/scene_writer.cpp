#include "serialization/scene_writer.h"

#include "engine/scene/check.h"
#include "serialization/json/json_writer.h"

#include <algorithm>

namespace diorama {
namespace {

/// Sorts members by `rank`, keeping the order of equals.
template <class Rank>
Value sortedObject(std::vector<Member> members, Rank rank) {
    if (!std::ranges::is_sorted(members, {}, rank)) {
        std::ranges::stable_sort(members, {}, rank);
    }
    return Value::object(std::move(members));
}

Value canonicalFields(const ComponentType& type, const Value& fields, bool isOverride = false) {
    std::vector<Member> members(fields.members().begin(), fields.members().end());
    if ((type.switchable || type.isList()) && !isOverride) {
        std::erase(members, Member{kEnabledKey, true});
    }
    std::erase_if(members, [&](const Member& member) {
        const bool isEmpty = member.value.isObject() && member.value.members().empty();
        return isEmpty && type.field(member.key) != nullptr &&
               type.field(member.key)->type == FieldType::Group;
    });

    return sortedObject(std::move(members), [&](const Member& member) {
        return member.key == kEnabledKey || (member.key == "key" && type.isList())
                   ? (member.key == "key" ? -2 : -1)
                   : std::ranges::find(type.fields, member.key, &Field::name) - type.fields.begin();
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
    std::vector<Member> members;
    for (const auto& [name, fields] : components.members()) {
        const ComponentType* type = schema.authored(name);
        if (type == nullptr || !(type->isList() ? fields.isList() : fields.isObject())) {
            members.push_back({name, fields});
        } else if (!fields.items().empty() || (areOverrides && fields.isList())) {
            members.push_back({name, canonicalItems(*type, fields)});
        } else if (Value canonical = canonicalFields(*type, fields, areOverrides);
                   !canonical.members().empty()) {
            members.push_back({name, std::move(canonical)});
        }
    }

    return sortedObject(std::move(members), [&](const Member& member) {
        const ComponentType* type = schema.authored(member.key);
        return type != nullptr ? type->id : schema.components.size();
    });
}

Value canonicalOverrides(const Schema& schema, const Value& overrides) {
    std::vector<Member> members(overrides.members().begin(), overrides.members().end());
    for (auto& [key, override] : members) {
        if (const Value components = override[kComponentsKey]; components.isObject()) {
            override = override.with(kComponentsKey, canonicalComponents(schema, components, true));
        }
        if (override.isObject()) {
            override = sortedObject(
                {override.members().begin(), override.members().end()}, [](const Member& member) {
                    return std::ranges::find(kOverridableKeys, member.key) - kOverridableKeys.begin();
                });
        }
    }
    return sortedObject(std::move(members), &Member::key);
}

void appendKey(std::string& out, std::string_view key, int indent) {
    out.append(out.back() == '{' ? "\n" : ",\n").append(indent, ' ');
    appendQuoted(out, key);
    out += ": ";
}

/// One line for each component, or for each item of one that is a list.
void appendComponents(std::string& out, const Value& components) {
    out += '{';
    for (const auto& [name, fields] : components.members()) {
        appendKey(out, name, 8);
        appendJson(out, fields, fields.isList() ? 1 : 0, 8);
    }
    out += "\n      }";
}

void appendEntity(std::string& out, const Schema& schema, const Value& entity) {
    out += '{';
    for (const auto& [key, value] : entity.members()) {
        if (key == kOverridesKey && value.isObject()) {
            appendKey(out, key, 6);
            appendJson(out, canonicalOverrides(schema, value), 1, 6);
        } else if (key != kComponentsKey || !value.isObject()) {
            appendKey(out, key, 6);
            appendJson(out, value);
        } else if (const Value components = canonicalComponents(schema, value);
                   !components.members().empty()) {
            appendKey(out, key, 6);
            appendComponents(out, components);
        }
    }
    out += "\n    }";
}

Value entityValue(const SceneEntity& entity, const SceneEntity& above) {
    const std::string parent = fullParentOf(entity, above);
    std::vector<Member> members{{"id", entity.id}};
    const auto add = [&](const Path& path) {
        if (std::optional<Value> value = entity.get(path)) {
            members.push_back({path.front(), std::move(*value)});
        }
    };

    add({"name"});
    parent.empty() ? add({"parent"}) : members.push_back({"parent", parent});
    add({"active"});
    add({kPrefabKey});
    add({"policies"});
    add({kComponentsKey});
    add({kOverridesKey});

    const auto known = std::ssize(members);
    for (const Member& extra : entity.extras.members()) {
        if (std::ranges::count(members.begin(), members.begin() + known, extra.key, &Member::key) == 0 &&
            !(extra.key == kInnerParentKey && isMemberId(parent))) {
            members.push_back(extra);
        }
    }
    return Value::object(std::move(members));
}

} // namespace

std::string writeScene(const Scene& scene, const Schema& schema, const IdMap<std::size_t>& unwrittenIds) {
    const Value& top = scene.extras().members;
    const Value* version = top.find("diorama");

    std::string out = "{";
    appendKey(out, "diorama", 2);
    appendJson(out, version != nullptr ? *version : Value(kFormatVersion));
    appendKey(out, "entities", 2);
    out += '[';

    const auto beginItem = [&] { out += out.back() == '[' ? "\n    " : ",\n    "; };
    scene.forEach([&](Scene::Node node, const SceneEntity& entity) {
        const Value value = entityValue(entity, scene.at(scene.tree().parent(node)));
        beginItem();
        appendEntity(out, schema, unwrittenIds.contains(entity.id) ? value.without("id") : value);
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
    return out + "\n}\n";
}

} // namespace diorama
