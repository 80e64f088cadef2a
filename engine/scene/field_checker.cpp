#include "engine/scene/field_checker.h"

#include "engine/scene/faults.h"
#include <algorithm>
#include <unordered_set>

namespace diorama {
namespace {

/// Puts `step` in front of the paths of what `check` reports. Only faulty data pays for paths.
template <class Check>
bool under(std::string_view step, Diagnostics& out, Check check) {
    const std::size_t first = out.size();
    const bool result = check();
    for (Diagnostic& diagnostic : std::span(out).subspan(first)) {
        diagnostic.path.emplace(diagnostic.path.begin(), step);
    }
    return result;
}

std::string suggestPolicy(const Schema& schema, const std::string& component) {
    for (const Policy& policy : schema.policies) {
        if (std::ranges::count(policy.components, component) > 0) {
            return fmt::format("add the policy '{}'", policy.name);
        }
    }
    return {};
}

/// For a list of objects, each of which `check` gets.
template <class Check>
bool checkItems(const Value& items, Diagnostics& out, Check check) {
    bool hasReferences = false;

    std::unordered_set<std::string> keys;
    for (std::size_t index = 0; index < items.items().size(); ++index) {
        const Value& item = items.items()[index];
        const std::string key = itemKey(item, index);

        if (!item.isObject()) {
            out.push_back(wrongType({key}, "an object", item));
        } else if (!keys.insert(key).second) {
            out.push_back({.path = {key},
                           .message = fmt::format("two items have the key '{}'", key),
                           .fix = "give each its own"});
        } else {
            hasReferences |= under(key, out, [&] { return check(item); });
        }
    }
    return hasReferences;
}

} // namespace

bool FieldChecker::check(const Value& components, const Recipe& recipe, Diagnostics& out) const {
    bool hasReferences = false;
    for (const Member& component : components.members()) {
        hasReferences |= checkComponentOnce(component, recipe, out);
    }

    for (const ComponentId id : recipe.underived) {
        if (const ComponentType& type = schema_.components[id]; !type.derived && type.isFromPlugin()) {
            checkDefaultFiles(type.fields, components[type.name], componentPath(type.name), nullptr, out);
        }
    }
    return hasReferences;
}

bool FieldChecker::checkComponentOnce(const Member& component, const Recipe& recipe, Diagnostics& out) const {
    const std::uint64_t identity = component.value.identity();
    const auto isIt = [&](const SceneChecker::Faultless& known) {
        return known.component.value.identity() == identity && known.recipe == &recipe &&
               known.component.key == component.key;
    };
    if (checker_.faultless_.find(identity, isIt) != nullptr) {
        return false;
    }

    const std::size_t known = out.size();
    const bool hasReferences = checkComponent(component, recipe, out);

    // Most checkers see one entity, and would spend more on the cache than on that.
    constexpr std::size_t kFewComponents = 100;
    if (++checker_.componentsChecked_ > kFewComponents && !hasReferences && out.size() == known &&
        component.value.isShared()) {
        checker_.faultless_.put(identity, {component, &recipe});
    }
    return hasReferences;
}

bool FieldChecker::checkComponent(const Member& component, const Recipe& recipe, Diagnostics& out) const {
    const auto& [name, fields] = component;
    const ComponentType* type = schema_.components.find(name);
    if (type == nullptr) {
        out.push_back(
            warning(componentPath(name), "unknown component", schema_.components.suggestionFor(name)));
        return false;
    }
    if (type->derived) {
        out.push_back(warning(componentPath(name), "the engine derives this component, so it is not read"));
        return false;
    }
    if (!(type->isList() ? fields.isList() : fields.isObject()) && !fields.isNull()) {
        out.push_back(
            wrongType(componentPath(name), type->isList() ? "a list of objects" : "an object", fields));
        return false;
    }

    // With a broken policy list, this warning would only repeat that error.
    if (!recipe.has(type->id) && recipe.problems.empty() &&
        fields.members().size() + fields.items().size() > 0) {
        out.push_back(warning(componentPath(name),
                              "no policy of this entity uses the component, so it is kept but not spawned",
                              suggestPolicy(schema_, name)));
    }
    return under(kComponentsKey, out, [&] {
        return under(component.key, out, [&] {
            const auto checkOne = [&](const Value& one) { return checkFields(*type, one, out); };
            return type->isList() ? checkItems(component.value, out, checkOne) : checkOne(component.value);
        });
    });
}

bool FieldChecker::checkFields(const ComponentType& type, const Value& fields, Diagnostics& out) const {
    bool hasReferences = false;

    for (const Member& member : fields.members()) {
        const auto& [key, value] = member;

        if (key == kEnabledKey && (type.switchable || type.isList())) {
            if (!value.isBool() && !value.isNull()) {
                out.push_back(wrongType({key}, "true or false", value));
            }
        } else if (key == "key" && type.isList()) {
            if (!value.isText()) {
                out.push_back(wrongType({key}, "text", value));
            }
        } else if (const Field* field = type.field(key)) {
            const ComponentType* owner = field->type == FieldType::Group ? nullptr : &type;
            hasReferences |=
                under(key, out, [&] { return checkValue(*field, member.value, fields, owner, out); });
        } else {
            out.push_back(warning({key}, "unknown field", type.suggestField(key)));
        }
    }

    for (const Field& group : type.fields) {
        if (const auto members =
                group.members && surroundings_.membersOf ? surroundings_.membersOf(group, fields) : nullptr) {
            checkDefaultFiles(*members, fields[group.name], {group.name}, nullptr, out);
        }
    }
    return hasReferences;
}

bool FieldChecker::checkValue(const Field& field, const Value& value, const Value& siblings,
                              const ComponentType* owner, Diagnostics& out) const {
    if (field.isList() && value.isList()) {
        return checkList(field, value, owner, out);
    }
    if (field.type == FieldType::Record && value.isObject()) {
        checkDefaultFiles(*field.parts, value, {}, owner, out);
        return checkMembers(*field.parts, value, owner, out);
    }

    const auto decoded = field.decode(value);
    if (!decoded) {
        out.push_back(decoded.error());
        return false;
    }

    if (field.asset) {
        checkFile(field, value, owner, out);
    }
    if (field.type == FieldType::Group) {
        const auto members = surroundings_.membersOf ? surroundings_.membersOf(field, siblings) : nullptr;
        return members && checkMembers(*members, value, owner, out);
    }

    const auto* reference = std::get_if<EntityRef>(&*decoded);
    if (reference == nullptr || reference->id.empty()) {
        return false;
    }

    if (!checker_.hasEntity(reference->id)) {
        out.push_back(warning({}, fmt::format("there is no entity with the id '{}'", reference->id),
                              checker_.suggestId(reference->id, scene_)));
    }
    return true;
}

bool FieldChecker::checkList(const Field& field, const Value& list, const ComponentType* owner,
                             Diagnostics& out) const {
    if (field.item().type == FieldType::Record) {
        return checkItems(list, out, [&](const Value& item) {
            return checkValue(field.item(), item["key"].isText() ? item.without("key") : item, {}, owner,
                              out);
        });
    }

    bool hasReferences = false;
    for (std::size_t index = 0; index < list.items().size(); ++index) {
        hasReferences |= under(std::to_string(index), out,
                               [&] { return checkValue(field.item(), list.items()[index], {}, owner, out); });
    }
    return hasReferences;
}

bool FieldChecker::checkMembers(const Fields& members, const Value& group, const ComponentType* owner,
                                Diagnostics& out) const {
    bool hasReferences = false;

    for (const Member& member : group.members()) {
        if (const Field* field = findField(members, member.key)) {
            hasReferences |=
                under(member.key, out, [&] { return checkValue(*field, member.value, group, owner, out); });

            continue;
        }

        out.push_back(warning({member.key}, "no such property is declared, so the value is kept but not used",
                              didYouMean(member.key, members | std::views::transform(&Field::name))));
    }
    return hasReferences;
}

void FieldChecker::checkFile(const Field& field, const Value& value, const ComponentType* owner,
                             Diagnostics& out) const {
    const std::string_view path = value.text();
    if (path.empty() || !surroundings_.checkFile || std::ranges::count(field.asset->builtins, path) > 0 ||
        (owner != nullptr && loadsItsFiles(*owner))) {
        return;
    }

    if (const Result<void> found = surroundings_.checkFile(path); !found) {
        out.push_back({.message = fmt::format("cannot use '{}': {}", path, found.error())});
    } else if (const AssetKind* kind = schema_.assetKindOf(std::string(path));
               kind != nullptr && !field.asset->takes(std::string(path))) {
        out.push_back(warning(
            {}, fmt::format("'{}' is a {}, but this takes a {}", path, kind->name, field.asset->name)));
    }
}

void FieldChecker::checkDefaultFiles(const Fields& fields, const Value& written, const Path& prefix,
                                     const ComponentType* owner, Diagnostics& out) const {
    const std::size_t first = out.size();
    for (const Field& field : fields) {
        if ((field.asset || field.parts) && written[field.name].isNull()) {
            under(field.name, out,
                  [&] { return checkValue(field, field.encode(field.initial), {}, owner, out); });
        }
    }

    for (Diagnostic& problem : std::span(out).subspan(first)) {
        problem.path.insert(problem.path.begin(), prefix.begin(), prefix.end());
        problem.fix = "set the field, or mend its default";
    }
}

bool FieldChecker::loadsItsFiles(const ComponentType& type) const {
    return !type.isFromPlugin() &&
           std::ranges::any_of(schema_.transforms,
                               [&](const InitTransform& transform) { return transform.reads(type.id); });
}

} // namespace diorama
