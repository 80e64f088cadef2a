#pragma once

#include "engine/schema/field.h"
#include "engine/schema/pool.h"

#include <typeindex>

namespace diorama {

class AssetCache;
class System;
class World;

using Names = std::vector<std::string>;

/// A component type's place in its Schema.
using ComponentId = std::uint32_t;

struct ComponentType {
    std::string name;
    std::string help;
    ComponentId id = 0;
    std::type_index cppType = typeid(void);
    /// Made by the engine, and never saved.
    bool derived = false;
    /// Has an `enabled` flag.
    bool switchable = true;
    std::vector<Field> fields;
    std::function<std::unique_ptr<Pool>()> makePool;

    const Field* field(std::string_view fieldName) const;
};

/// What an init transform gets. The components are in the order in which it declared them.
struct InitCall {
    AssetCache& assets;
    std::span<void* const> inputs;
    std::span<void* const> outputs;
};

template <class T>
using InitResult = tl::expected<T, Diagnostic>;

/// The failure of an init transform, blamed on one field.
tl::unexpected<Diagnostic> faultIn(std::string component, std::string field, std::string message);

/// Turns authored data into derived data, or derived data into more.
struct InitTransform {
    std::string name;
    std::string help;
    std::vector<ComponentId> inputs;
    std::vector<ComponentId> outputs;
    std::function<InitResult<void>(const InitCall&)> run;
};

/// What a system does on one stage of the pipeline.
struct Step {
    std::string stage;
    /// Virtual inputs: an earlier stage must provide each.
    Names needs;
    Names provides;
    std::function<void(System&)> run;
};

struct SystemType {
    std::string name;
    std::string help;
    Names conflicts;
    std::vector<Step> steps;
    std::function<std::unique_ptr<System>(World&)> make;
};

/// A feature that an author can choose for an entity.
struct Policy {
    std::string name;
    std::string help;
    Names requirements;
    Names conflicts;
    Names components;
    Names transforms;
    Names systems;
};

} // namespace diorama
