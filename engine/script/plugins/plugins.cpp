#include "engine/script/plugins/plugins.h"

#include "assets/asset_cache.h"
#include "engine/schema/describe.h"
#include "engine/script/lua/lua_system.h"
#include "engine/script/plugins/plugin_host.h"
#include "engine/script/script_feature.h"
#include <algorithm>

namespace diorama {
namespace {

/// The data of any component that a plugin declares.
using FieldValues = std::vector<FieldValue>;

/// What a plugin's system is in a World. Its state is in Lua.
struct PluginSystem final : System {
    explicit PluginSystem(World& world) : host(world.system<PluginHost>()) {}

    PluginHost* host;
};

/// Adds declarations to a Schema, and reports those that name something wrongly.
class Extender {
public:
    Extender(Schema& schema, Declarations& declared, Diagnostics& diagnostics)
        : schema_(schema), declared_(declared), diagnostics_(diagnostics) {}

    void extend() {
        describeSystem<PluginHost>(schema_, PluginHost::kName, "Runs the code of plugins.");

        for (const StageType& stage : declared_.stages) {
            if (isFree(schema_.stages, "stage", stage.name)) {
                schema_.addStage(stage);
            }
        }
        for (ComponentType& type : declared_.components) {
            if (isFree(schema_.components, "component", type.name)) {
                addComponent(std::move(type));
            }
        }
        for (const Declarations::Transform& transform : declared_.transforms) {
            if (isFree(schema_.transforms, "transform", transform.name)) {
                addTransform(transform);
            }
        }
        for (SystemType& system : declared_.systems) {
            if (isFree(schema_.systems, "system", system.name)) {
                addSystem(system);
            }
        }
        for (Policy& policy : declared_.policies) {
            if (isFree(schema_.policies, "policy", policy.name)) {
                addPolicy(policy);
            }
        }

        checkReferences();
    }

private:
    void report(const std::string& key, std::string message, std::string fix = {},
                Severity severity = Severity::Error) {
        Diagnostic& problem = diagnostics_.emplace_back(declared_.places[key]);
        problem.severity = severity;
        problem.message = std::move(message);
        problem.fix = std::move(fix);
    }

    template <class T>
    bool isFree(const Catalog<T>& catalog, const std::string& kind, const std::string& name) {
        if (!catalog.isFree(name)) {
            report(kind + " " + name, fmt::format("there is already a {} called '{}'", kind, name));
        }
        return catalog.isFree(name);
    }

    template <class T>
    std::vector<const T*> lookUp(const std::string& kind, const std::string& name, const Names& wanted,
                                 const Catalog<T>& catalog, const char* wantedKind,
                                 Severity severity = Severity::Error) {
        std::vector<const T*> found;
        for (const std::string& each : wanted) {
            if (const T* item = catalog.find(each)) {
                found.push_back(item);
            } else {
                report(fmt::format("{} {}", kind, name),
                       fmt::format("the {} '{}' names the unknown {} '{}'", kind, name, wantedKind, each),
                       catalog.suggestionFor(each), severity);
            }
        }
        return found;
    }

    void addComponent(ComponentType type) {
        FieldValues defaults;
        for (Field& field : type.fields) {
            const std::size_t index = defaults.size();
            field.get = [index](const void* data) { return (*static_cast<const FieldValues*>(data))[index]; };
            field.set = [index](void* data, FieldValue value) {
                (*static_cast<FieldValues*>(data))[index] = std::move(value);
            };
            defaults.push_back(field.initial);
        }

        type.makePool = [defaults] {
            return std::make_unique<TypedPool<FieldValues>>([defaults] { return defaults; });
        };
        schema_.addComponent(std::move(type));
    }

    void addTransform(const Declarations::Transform& transform) {
        const auto idsOf = [&](const Names& names) {
            std::vector<ComponentId> ids;
            for (const ComponentType* type :
                 lookUp("transform", transform.name, names, schema_.components, "component")) {
                ids.push_back(type->id);
            }
            return ids;
        };

        const std::vector<ComponentId> outputs = idsOf(transform.outputs);
        for (const ComponentId output : outputs) {
            if (const ComponentType& type = schema_.components[output];
                type.derived && !type.isFromPlugin()) {
                report("transform " + transform.name,
                       fmt::format("only the engine can make '{}'", type.name));
            }
        }

        const auto run = [name = transform.name](const InitCall& call) {
            call.world.system<PluginHost>()->runTransform(name, call);
        };
        Names components;
        for (const std::string& input : transform.inputs) {
            if (const std::string component = input.substr(0, input.find('.'));
                std::ranges::count(components, component) == 0) {
                components.push_back(component);
            }
        }
        schema_.addTransform({.name = transform.name,
                              .help = transform.help,
                              .inputs = idsOf(components),
                              .outputs = outputs,
                              .run = run,
                              .inputFields = inputFieldsOf(transform)});
    }

    std::vector<InputField> inputFieldsOf(const Declarations::Transform& transform) {
        std::vector<InputField> fields;
        for (const std::string& input : transform.inputs) {
            const std::size_t dot = input.find('.');
            const ComponentType* type = schema_.components.find(input.substr(0, dot));
            if (type == nullptr || std::ranges::count(transform.inputs, type->name) > 0) {
                continue;
            }

            const std::string field = input.substr(dot + 1);
            if (type->isList() || type->field(field) == nullptr) {
                report("transform " + transform.name,
                       fmt::format("the transform '{}' names the unknown field '{}'", transform.name, input),
                       type->isList() ? "name the whole list" : type->suggestField(field));
            } else {
                fields.push_back({type->id, field});
            }
        }
        return fields;
    }

    void addSystem(SystemType system) {
        system.make = [](World& world) { return std::make_unique<PluginSystem>(world); };
        for (Step& step : system.steps) {
            step.run = [name = system.name,
                        key = "system " + system.name + " " + step.stage](System& instance) {
                static_cast<PluginSystem&>(instance).host->runStep(name, key);
            };
        }
        schema_.addSystem(std::move(system));
    }

    void addPolicy(Policy policy) {
        for (const std::string& system : systemsForLua()) {
            policy.systems.push_back(schema_.systems.builtinName(system));
        }
        policy.systems.emplace_back(PluginHost::kName);
        schema_.policies.add(std::move(policy));
    }

    /// A conflict may name what another project has, so it only gets a warning.
    void checkReferences() {
        for (const SystemType& system : declared_.systems) {
            lookUp("system", system.name, system.conflicts, schema_.systems, "system", Severity::Warning);
        }
        for (const Policy& policy : declared_.policies) {
            lookUp("policy", policy.name, policy.conflicts, schema_.policies, "policy", Severity::Warning);
            lookUp("policy", policy.name, policy.requirements, schema_.policies, "policy");
            lookUp("policy", policy.name, policy.components, schema_.components, "component");
            lookUp("policy", policy.name, policy.transforms, schema_.transforms, "init transform");
            lookUp("policy", policy.name, policy.systems, schema_.systems, "system");
        }
    }

    Schema& schema_;
    Declarations& declared_;
    Diagnostics& diagnostics_;
};

/// Evaluates them in a World of their own, which has only what was there before them.
PluginSet evaluateAll(const Schema& schema, const fs::path& root, const Names& paths,
                      const WorldServices& services, Declarations& declared, Diagnostics& diagnostics) {
    AssetCache assets(root);
    const World world(schema, assets, {},
                      {.plays = false, .loadJson = services.loadJson, .loadText = services.loadText});
    auto& lua = *world.system<LuaSystem>();

    PluginSet set;
    for (const std::string& path : paths) {
        const Result<std::string> text = lua.runtime().readSource(path);
        if (!text) {
            diagnostics.push_back({.path = {"plugins"},
                                   .message = text.error(),
                                   .fix = didYouMean(path, assets.filesWith({".lua"}))});
        } else if (Sandbox::Fault fault =
                       evaluatePlugin(lua.runtime(), set.plugins.emplace_back(path, *text), declared)) {
            diagnostics.push_back(std::move(*fault));
            if (lua.runtime().wasLastFaultATimeout()) {
                break;
            }
        }
    }

    // Those that were not reached are watched too.
    for (const std::string& path : paths) {
        lua.runtime().noteFile(path);
    }
    set.files = lua.files();
    for (const fs::path& file : assets.files()) {
        set.files.push_back(pathInProject(root, file));
    }
    return set;
}

} // namespace

Schema withPlugins(Schema schema, const fs::path& root, const Names& paths, const WorldServices& services,
                   Diagnostics& diagnostics) {
    if (paths.empty()) {
        return schema;
    }

    const std::size_t known = diagnostics.size();
    Declarations declared;
    PluginSet set = evaluateAll(schema, root, paths, services, declared, diagnostics);

    Schema extended = schema;
    if (diagnostics.size() == known) {
        Extender(extended, declared, diagnostics).extend();
    }

    Schema& chosen = hasErrors(std::span(diagnostics).subspan(known)) ? schema : extended;
    chosen.extend<PluginSet>() = std::move(set);
    return std::move(chosen);
}

Names pluginFiles(const Schema& schema) {
    const auto* set = schema.extension<PluginSet>();
    return set != nullptr ? set->files : Names();
}

} // namespace diorama
