#pragma once

#include "engine/schema/datum.h"
#include "engine/schema/field.h"
#include "engine/schema/item_list.h"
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
    /// For a list, those of each item.
    Fields fields;
    std::function<std::unique_ptr<Pool>()> makePool;

    /// Set for a list, whose data is an ItemList and whose items each have an `enabled` flag.
    std::function<std::shared_ptr<ListItem>()> makeItem;

    /// Set for a type of which entities share equal components, until one of them writes to its own.
    std::function<void(void* to, const void* from)> copy;

    bool isList() const { return makeItem != nullptr; }

    /// Only a plugin's components have no C++ type.
    bool isFromPlugin() const { return cppType == typeid(void); }

    const Field* field(std::string_view fieldName) const { return findField(fields, fieldName); }
    std::string suggestField(std::string_view wrong) const;
};

struct InitCall;

/// The costly part of an init transform. It may run on a worker, so it owns what it reads. What it gives is
/// called on the World's thread, and writes the outputs.
using TransformJob = std::function<std::function<void(const InitCall&)>()>;

/// What an init transform gets. The components are in the order in which it declared them.
struct InitCall {
    World& world;
    Entity entity;
    AssetCache& assets;
    std::span<void* const> inputs;
    std::span<void* const> outputs;
    /// It has failed if it adds any.
    Diagnostics& failures;

    /// If it sets this, the transform is pending until that has run. A World that waits for assets runs it at
    /// once.
    TransformJob& job;
};

enum class InitState : unsigned char {
    Ready,
    /// Waits for an input, for an asset to load, or for a worker.
    Pending,
    Failed
};

const char* nameOf(InitState state);

struct InputField {
    ComponentId component = 0;
    std::string field;
};

template <class T>
using InitResult = tl::expected<T, Diagnostic>;

/// The failure of an init transform, blamed on one field.
tl::unexpected<Diagnostic> faultIn(std::string component, std::string field, std::string message,
                                   std::string fix = {});

/// Turns authored data into derived data, or derived data into more.
struct InitTransform {
    std::string name;
    std::string help;
    std::vector<ComponentId> inputs;
    std::vector<ComponentId> outputs;
    std::function<void(const InitCall&)> run;

    /// Those of its inputs that an entity's policies need not bring. It gets null for them then.
    std::vector<ComponentId> optionalInputs;

    /// It only checks each item of a list, so it need not run again for an item that was checked beforehand.
    bool onlyChecksItems = false;

    /// An input that has fields here reruns it only when one of those changes.
    std::vector<InputField> inputFields;

    /// Its one output follows from its one input and from files alone, so entities that share the input share
    /// the output too.
    bool isPure = false;

    bool reads(ComponentId component) const { return std::ranges::count(inputs, component) > 0; }
};

/// A place in the frame, which is found from another stage.
struct StageType {
    enum class Place : unsigned char { After, Before, Inside };

    std::string name;
    Place place = Place::After;
    std::string anchor;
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

    /// In a game, an instance that has it gets no members until one of its systems builds them.
    bool defersMembers = false;
};

struct Parameter {
    std::string name;
    DatumType type = DatumType::None;
    bool optional = false;
};

/// Something that scripts can call. It throws std::invalid_argument if they call it wrongly.
struct Function {
    static constexpr std::size_t kMostParameters = 5;

    /// "entity:rotate", whose first parameter is the entity; "world:load"; or "input.down", in a global
    /// table.
    std::string name;
    std::string help;
    std::vector<Parameter> parameters;

    /// If they are optional, it gives either all of them or none.
    std::vector<Parameter> results;
    bool changesWorld = true;

    /// It has room for as many results as for parameters.
    std::function<void(World&, std::span<const Datum> arguments, std::span<Datum> results)> call;
};

/// Something that a feature announces on an entity. Its scripts get it as the callback of that name.
struct EventType {
    std::string name;
    std::string help;
    std::vector<Parameter> parameters;

    /// It is announced on no entity, and goes to every script that has the callback.
    bool isForAll = false;
};

void followHiding(Policy& policy, const std::string& name);
void followHiding(SystemType& system, const std::string& name);
void followHiding(StageType& stage, const std::string& name);

} // namespace diorama
