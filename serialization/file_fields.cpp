#include "serialization/file_fields.h"

#include "engine/scene/conflict.h"
#include "serialization/json/json_reader.h"
#include "serialization/spelling.h"

namespace diorama {
namespace {

/// The path with each name spelt as the Schema has it, since a file may use any letter case.
Path respeltPath(const Schema& schema, PathView path) {
    Path known(path.begin(), path.end());
    const auto respell = [&](std::size_t step, const auto& candidates) {
        const auto isIt = [&](const auto& each) { return equalIgnoringCase(each.name, known[step]); };
        if (step < known.size() &&
            std::ranges::count(candidates, known[step], [](const auto& each) { return each.name; }) == 0) {
            if (const auto found = std::ranges::find_if(candidates, isIt); found != candidates.end()) {
                known[step] = found->name;
            }
        }
    };

    known.front() = kComponentsKey;
    respell(1, schema.components);
    if (const ComponentType* type = schema.authored(known[1])) {
        respell(type->isList() ? 3 : 2, type->fields);
    }
    return known;
}

/// By its key, or else by its index.
Value itemOf(const Value& list, const std::string& step) {
    const std::optional<std::size_t> keyed = findItem(list, step);
    for (std::size_t index = 0; index < list.items().size(); ++index) {
        if (keyed ? index == *keyed : std::to_string(index) == step) {
            return list.items()[index];
        }
    }
    return {};
}

bool fieldNamesFile(const World& world, const EntityValues& entity, const Path& path) {
    if (const Field* field = world.schema().fieldAt(path)) {
        return field->asset.has_value();
    }

    const ComponentType* type = world.schema().authored(path[1]);
    const std::size_t depth = type != nullptr && type->isList() ? 4 : 3;
    const Field* group = path.size() > depth ? world.schema().fieldAt(PathView(path).first(depth)) : nullptr;
    if (type == nullptr || group == nullptr || !group->members) {
        return false;
    }

    const Value component = entity()[kComponentsKey][type->name];
    const auto members = group->members(world, type->isList() ? itemOf(component, path[2]) : component);
    if (!members || members->empty()) {
        return path.back() != "entity" && path.back() != "key";
    }
    const Field* member = findField(*members, PathView(path).subspan(depth));
    return member != nullptr && member->asset;
}

} // namespace

bool namesFile(const World& world, const EntityValues& entity, PathView path) {
    if (path.size() < 3) {
        return path.size() == 1 && equalIgnoringCase(path[0], kPrefabKey);
    }
    if (equalIgnoringCase(path[0], kComponentsKey)) {
        return fieldNamesFile(world, entity, respeltPath(world.schema(), path));
    }

    const auto member = [&] {
        const SceneEntity instance{.id = "instance", .extras = entity()};
        return world.prefabs().memberOf(instance, path[1]).value_or(SceneEntity()).values();
    };
    return equalIgnoringCase(path[0], kOverridesKey) && namesFile(world, member, path.subspan(2));
}

bool FileFields::inScene(const JsonString& string) {
    const std::span<const JsonStep> steps = string.steps;

    // The sides of a merge conflict are values of any field.
    if (!steps.empty() && steps[0].key == kConflictsKey) {
        return steps.size() > 2 && steps[2].key != "entity" && steps[2].key != "path";
    }
    if (steps.size() < 3 || !equalIgnoringCase(steps[0].key, "entities") || !steps[1].index) {
        return false;
    }

    Path path;
    for (const JsonStep& step : steps.subspan(2)) {
        path.push_back(step.index ? std::to_string(*step.index) : std::string(step.key));
    }
    return namesFile(
        world_, [&, index = *steps[1].index] { return entityAt(index); }, path);
}

bool FileFields::inSettings(const JsonString& string) {
    return !string.steps.empty() &&
           std::ranges::any_of(std::array{"main", "plugins", "editor_plugins", "include"},
                               [&](const char* key) { return equalIgnoringCase(string.steps[0].key, key); });
}

bool FileFields::inComponentFile(const ComponentType& type, const JsonString& string) {
    return string.steps.size() == 1 && std::ranges::any_of(type.fields, [&](const Field& field) {
               return field.asset && equalIgnoringCase(field.name, string.steps[0].key);
           });
}

Value FileFields::entityAt(std::size_t index) {
    if (!entities_) {
        Diagnostics reportedOnLoading;
        entities_ =
            readJson(SourceMap("", std::string(json_)), reportedOnLoading).value_or(Value())["entities"];
    }

    const Value entity = index < entities_->items().size() ? entities_->items()[index] : Value();
    return respellEntity(entity, world_.schema()).value_or(entity);
}

} // namespace diorama
