#include "engine/scene/scene_entity.h"

#include <algorithm>

namespace diorama {
namespace {

/// An object with no members is the same as none.
Value nullIfEmpty(Value object) {
    return object.members().empty() ? Value() : std::move(object);
}

std::optional<Value> memberOf(const SceneEntity& entity, std::string_view key) {
    if (const Value* extra = entity.extras.find(key)) {
        return *extra;
    }
    if (key == "name" && !entity.name.empty()) {
        return entity.name;
    }
    if (key == "active" && !entity.active) {
        return false;
    }
    if (key == "policies" && !entity.policies.empty()) {
        return Value::texts(entity.policies.names());
    }
    if (key == kComponentsKey && !entity.components.isNull()) {
        return entity.components;
    }
    return std::nullopt;
}

bool holdsReference(const Value& value) {
    return std::ranges::any_of(value.items(), holdsReference) ||
           std::ranges::any_of(value.members(), [](const Member& member) {
               return (member.key == "entity" && member.value.isText()) || holdsReference(member.value);
           });
}

} // namespace

std::optional<Value> SceneEntity::get(PathView path) const {
    const std::optional<Value> member = memberOf(*this, path.front());
    const Value* value = member ? findAt(*member, path.subspan(1)) : nullptr;
    return value != nullptr ? std::optional(*value) : std::nullopt;
}

void SceneEntity::set(PathView path, const std::optional<Value>& value, std::string_view before) {
    const std::string& key = path.front();
    if (path.size() > 1) {
        if (value || get(path)) {
            set(path.first(1),
                withValueAt(memberOf(*this, key).value_or(Value()), path.subspan(1), value, before));
        }
    } else if (adopt(key, value.value_or(Value())) || !value) {
        extras = nullIfEmpty(extras.without(key));
    } else {
        extras = extras.with(key, *value, before);
    }
}

Value SceneEntity::values() const {
    std::vector<Member> members;
    for (const char* key : {"name", "active", "policies", kComponentsKey}) {
        if (std::optional<Value> value = extras.find(key) == nullptr ? memberOf(*this, key) : std::nullopt) {
            members.push_back({key, std::move(*value)});
        }
    }
    std::ranges::copy(extras.members(), std::back_inserter(members));
    return Value::object(std::move(members));
}

SceneEntity SceneEntity::withValues(std::string id, const Value& values) {
    SceneEntity entity{std::move(id)};
    for (const auto& [key, value] : values.members()) {
        entity.set(Path{key}, value);
    }
    return entity;
}

bool SceneEntity::adopt(std::string_view key, const Value& value) {
    if (key == "name") {
        name = value.text();
        return value.isText() || value.isNull();
    }
    if (key == "active") {
        active = !value.isBool() || value.flag();
        return value.isBool() || value.isNull();
    }
    if (key == "policies") {
        const bool fits = value.isList() && std::ranges::all_of(value.items(), &Value::isText);
        std::vector<std::string> names;
        if (fits) {
            for (const Value& policy : value.items()) {
                names.emplace_back(policy.text());
            }
        }
        policies = std::move(names);
        return fits || value.isNull();
    }
    if (key == kComponentsKey) {
        components = nullIfEmpty(value);
        return value.isObject() || value.isNull();
    }
    return false;
}

Value withReferencesReplaced(const Value& value,
                             const std::function<std::string(std::string_view)>& replace) {
    if (!holdsReference(value)) {
        return value;
    }
    if (const Value* id = value.find("entity"); id != nullptr && id->isText()) {
        return value.with("entity", replace(id->text()));
    }

    std::vector<Value> items(value.items().begin(), value.items().end());
    for (Value& item : items) {
        item = withReferencesReplaced(item, replace);
    }

    std::vector<Member> members(value.members().begin(), value.members().end());
    for (Member& member : members) {
        member.value = withReferencesReplaced(member.value, replace);
    }
    return value.isList() ? Value::list(std::move(items)) : Value::object(std::move(members));
}

} // namespace diorama
