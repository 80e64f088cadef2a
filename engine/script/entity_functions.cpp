#include "engine/script/entity_functions.h"

#include "assets/asset_cache.h"
#include "engine/schema/describe_function.h"
#include "engine/world/entity_budget.h"
#include "engine/world/snapshot.h"
#include "engine/world/spawn.h"
#include <fmt/ranges.h>

namespace diorama {
namespace {

template <class T>
T valueOrThrow(Result<T> result) {
    if (!result) {
        throw std::invalid_argument(result.error());
    }
    if constexpr (!std::is_void_v<T>) {
        return std::move(*result);
    }
}

Value policiesOf(const World& world, Entity entity) {
    Names names;
    for (const Policy* policy : world.recipe(entity).policies) {
        names.push_back(policy->name);
    }
    return Value::texts(names);
}

/// Gives the values to the components that the entity had already.
void overlayComponents(World& world, Entity entity, const Value& before, const Value& components) {
    for (const auto& [name, fields] : components.members()) {
        if (const Value* old = before.find(name)) {
            Value merged = fields.isObject() ? *old : fields;
            for (const auto& [key, value] : fields.members()) {
                merged = merged.with(key, value);
            }
            world.configure(entity, world.schema().authored(name)->id, merged);
        }
    }
}

void chargeDifference(World& world, Entity entity, const Value& componentsBefore) {
    if (world.valid(entity)) {
        const std::size_t now = memoryOf(authoredFormOf(world, entity).components);
        world.entityBudget().charge(entity, static_cast<std::ptrdiff_t>(now - memoryOf(componentsBefore)));
    }
}

void addPolicyTo(World& world, Entity entity, const std::string& policy, const std::optional<Value>& given) {
    if (!world.valid(entity)) {
        return;
    }

    const SceneEntity before = authoredFormOf(world, entity);
    const Value components = given.value_or(Value());
    if (!components.isNull() && !components.isObject()) {
        throw std::invalid_argument("components: expected a table of components, found " +
                                    describe(components));
    }

    Names policies = before.policies;
    if (std::ranges::count(policies, policy) == 0) {
        policies.push_back(policy);
    }
    valueOrThrow(checkData(world, {.policies = policies, .components = components}));

    const std::size_t known = world.initFailures(entity).size();
    const std::size_t bytes = memoryOf(components);
    valueOrThrow(world.entityBudget().checkRoomFor(bytes));
    world.compose(entity, policies, components);

    if (const Diagnostics failures = world.initFailures(entity); failures.size() > known) {
        world.compose(entity, before.policies, before.components);
        throw std::invalid_argument(failures.back().placedExplanation());
    }
    overlayComponents(world, entity, before.components, components);
    chargeDifference(world, entity, before.components);
}

void removePolicyFrom(World& world, Entity entity, const std::string& name) {
    const Schema& schema = world.schema();
    const Policy* policy = schema.policies.find(name);
    if (policy == nullptr) {
        throw std::invalid_argument(
            fmt::format("unknown policy '{}'{}", name, thenSuggest(schema.policies.suggestionFor(name))));
    }
    if (const Names requirers = world.recipe(entity).requirersOf(*policy); !requirers.empty()) {
        throw std::invalid_argument(
            fmt::format("'{}' is required by {}; remove that first", name, fmt::join(requirers, ", ")));
    }

    const Names policies = schema.withoutPolicy(world.recipe(entity).listed, name);
    if (const Diagnostics& problems = world.recipes().resolve(policies).problems; !problems.empty()) {
        throw std::invalid_argument(problems.front().explanation());
    }
    const Value before = authoredFormOf(world, entity).components;
    world.compose(entity, policies, {});
    chargeDifference(world, entity, before);
}

std::optional<Entity> findBelow(const World& world, Entity root, const std::string& name) {
    world.noteSearch(name);
    for (Entity entity = world.firstChild(root); entity; entity = world.next(entity, root)) {
        if (world.name(entity) == name) {
            return entity;
        }
    }
    return std::nullopt;
}

template <AssetLoader WorldServices::*Loader>
Value readData(const World& world, const std::string& path) {
    if (world.services().*Loader == nullptr) {
        throw std::invalid_argument("this program reads no data files");
    }
    return *valueOrThrow(world.assets().load<Value>(path, world.services().*Loader, /*alwaysWaits=*/true));
}

} // namespace

void addEntityFunctions(Schema& schema) {
    describeFunction(schema, "entity:policies", {"entity"},
                     "The names of its policies, with those that they require.", policiesOf);
    describeFunction(schema, "entity:addPolicy", {"entity", "name", "components"},
                     "Adds a policy, with values for components as in a scene.", addPolicyTo);
    describeFunction(schema, "entity:removePolicy", {"entity", "name"},
                     "Removes a policy and its components, and keeps what it required.", removePolicyFrom);
    describeFunction(schema, "entity:find", {"entity", "name"},
                     "The first of its descendants that has this name.", findBelow);

    describeFunction(schema, "assets.json", {"path"}, "What a JSON file of the project holds.",
                     readData<&WorldServices::loadJson>);
    describeFunction(schema, "assets.text", {"path"}, "The text of a file of the project.",
                     readData<&WorldServices::loadText>);
}

} // namespace diorama
