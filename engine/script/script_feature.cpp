#include "engine/script/script_feature.h"

#include "engine/schema/describe.h"
#include "engine/schema/describe_function.h"
#include "engine/script/entity_functions.h"
#include "engine/script/lua/lua_system.h"
#include "engine/script/native_script.h"
#include "engine/script/scripts.h"
#include "engine/world/entity_messages.h"

namespace diorama {
namespace {

/// Says only that every script of the entity has loaded. The classes belong to the World.
struct ScriptsLoaded {};

std::optional<Diagnostic> loadingFault(const World& world, const std::string& source) {
    const ScriptClass* type = world.system<Scripts>()->classOf(source);
    if (type != nullptr) {
        return type->fault;
    }
    return Diagnostic{.message = fmt::format("this program has no script '{}'", source),
                      .fix = didYouMean(source, nativeScriptSources(world.schema()))};
}

void loadScripts(const InitCall& call) {
    const auto& list = *static_cast<const ListOf<ScriptSlot>*>(call.inputs.front());

    for (std::size_t i = 0; i < list.items.size(); ++i) {
        if (std::optional<Diagnostic> fault = loadingFault(call.world, list.at(i).source)) {
            fault->path = {kComponentsKey, "script", list.items[i]->key, "source"};
            call.failures.push_back(std::move(*fault));
        }
    }
}

Field propertiesField() {
    Field field{{.help = "Values for the properties that the script declares."},
                "properties",
                FieldType::Group,
                Value()};

    field.get = [](const void* data) {
        const auto& slot = *static_cast<const ScriptSlot*>(data);
        return FieldValue(slot.running != nullptr ? slot.running->properties() : slot.properties);
    };
    field.set = [](void* data, const FieldValue& value) {
        auto& slot = *static_cast<ScriptSlot*>(data);
        if (slot.running != nullptr) {
            slot.running->setProperties(std::get<Value>(value));
        } else {
            slot.properties = std::get<Value>(value);
        }
    };
    field.members = [](const World& world, const Value& item) {
        auto* scripts = world.system<Scripts>();
        const ScriptClass* type =
            scripts != nullptr ? scripts->classOf(std::string(item["source"].text())) : nullptr;
        return type != nullptr ? type->properties : nullptr;
    };
    return field;
}

void loadSceneLater(World& world, const std::string& scene) {
    world.requestScene(scene);
}

} // namespace

Names systemsForLua() {
    return {"lua", kEntityMessagesSystem, "input", "hud", "screen", "storage", "sounds"};
}

void addScriptFeature(Schema& schema) {
    describeList<ScriptSlot>(schema, "script", "Behaviour, written in Lua.")
        .field("source", &ScriptSlot::source,
               {.help = "A Lua file that returns a table of callbacks.",
                .asset = schema.assetKinds.add({"script", "scripts", {".lua"}})})
        .field(propertiesField());

    describeDerived<ScriptsLoaded>(schema, "classes");
    schema.addTransform({"load_scripts",
                         "Compiles each script and reads its properties.",
                         {schema.idOf<ListOf<ScriptSlot>>()},
                         {schema.idOf<ScriptsLoaded>()},
                         loadScripts,
                         {},
                         /*onlyChecksItems=*/true});

    describeSystem<LuaSystem>(schema, "lua", "Holds the Lua state of scripts and plugins.");
    describeSystem<Scripts>(schema, "scripts", "Sends scripts their callbacks.")
        .step(&Scripts::startPass, {.stage = "start"})
        .step(&Scripts::updatePass, {.stage = "update", .needs = {"input"}})
        .step(&Scripts::lateUpdatePass, {.stage = "late_update"})
        .step(&Scripts::destroyPass, {.stage = "destroy"});

    describeFunction(schema, "world:load", {"scene"},
                     "Replaces all entities by those of a scene file, at the end of the frame.",
                     loadSceneLater);

    addEntityFunctions(schema);

    Names systems = systemsForLua();
    systems.emplace_back("scripts");
    schema.policies.add({.name = "script",
                         .help = "Runs scripts, each with its own properties.",
                         .components = {"script"},
                         .transforms = {"load_scripts"},
                         .systems = std::move(systems)});
}

} // namespace diorama
