#include "engine/script/plugins/ecs_api.h"

#include "engine/script/lua/binding.h"
#include "engine/script/lua/declared_fields.h"
#include "engine/script/lua/entity_api.h"
#include "engine/script/lua/values.h"
#include <algorithm>

namespace diorama {
namespace {

constexpr const char* kEvaluationKey = "diorama.evaluation";

struct Evaluation {
    const PluginFile& plugin;
    Declarations& declarations;
};

/// One call of a function of `ecs`: a name, and a table.
class Declaration {
public:
    Declaration(lua_State* lua, const char* kind)
        : lua_(lua), name_(luaL_checkstring(lua, 1)), key_(kind + (" " + name_)) {
        lua_settop(lua, 3);
        lua_getfield(lua, LUA_REGISTRYINDEX, kEvaluationKey);
        evaluation_ = static_cast<Evaluation*>(lua_touserdata(lua, -1));

        if (evaluation_ == nullptr) {
            reject("ecs.{} works only at the top level of a plugin", kind);
        }
        if (!isIdentifier(name_)) {
            reject("'{}' cannot be a name: use letters, digits and _", name_);
        }
        if (!all().places.emplace(key_, Runtime::of(lua).place(lua)).second) {
            reject("there is already a {} called '{}'", kind, name_);
        }

        if (lua_isnil(lua, 2)) {
            lua_newtable(lua);
            lua_replace(lua, 2);
        }
        luaL_checktype(lua, 2, LUA_TTABLE);
    }

    const std::string& name() const { return name_; }
    Declarations& all() const { return evaluation_->declarations; }

    /// The plugin's text from this declaration's name on.
    std::string_view text() const {
        const std::string_view whole = evaluation_->plugin.text;
        return whole.substr(
            std::min({whole.find('"' + name_ + '"'), whole.find('\'' + name_ + '\''), whole.size()}));
    }

    Value value(int table, const char* key) const {
        lua_getfield(lua_, table, key);
        Value found = checkValue(lua_, -1, key);
        lua_pop(lua_, 1);
        return found;
    }

    std::string help(int table = 2) const { return std::string(value(table, "help").text()); }

    Names names(const char* key, int table = 2) const {
        const Value list = value(table, key);
        if (!list.isNull() && !(list.isList() && std::ranges::all_of(list.items(), &Value::isText))) {
            reject("'{}': {} must be a list of names, but is {}", name_, key, describe(list));
        }

        Names found;
        for (const Value& item : list.items()) {
            found.emplace_back(item.text());
        }
        return found;
    }

    void keepRun(int table, const std::string& suffix = {}) const {
        if (lua_getfield(lua_, table, "run") != LUA_TFUNCTION) {
            reject("'{}' needs a function called run", name_ + suffix);
        }
        all().functions[key_ + suffix] = Runtime::of(lua_).keep(lua_);
    }

private:
    lua_State* lua_;
    std::string name_;
    std::string key_;
    Evaluation* evaluation_ = nullptr;
};

int declareComponent(lua_State* lua) {
    const Declaration declared(lua, "component");
    ComponentType type{.name = declared.name(),
                       .fields = readDeclaredFields(lua, 2, declared.text(), {"enabled", "live"},
                                                    Runtime::of(lua).world().schema())};

    if (!lua_isnil(lua, 3)) {
        luaL_checktype(lua, 3, LUA_TTABLE);
        checkKeys(lua, 3, {"derived", "help"}, type.name);
        type.help = declared.help(3);
        type.derived = declared.value(3, "derived").flag();
        type.switchable = !type.derived;
    }

    if (std::ranges::count(kEntityMembers, type.name) > 0) {
        reject("every entity has a '{}' already", type.name);
    }
    declared.all().components.push_back(std::move(type));
    return 0;
}

int declareTransform(lua_State* lua) {
    const Declaration declared(lua, "transform");
    checkKeys(lua, 2, {"input", "output", "run", "help"}, declared.name());

    declared.keepRun(2);
    declared.all().transforms.push_back(
        {declared.name(), declared.help(), declared.names("input"), declared.names("output")});
    return 0;
}

int declareSystem(lua_State* lua) {
    const Declaration declared(lua, "system");
    checkKeys(lua, 2, {"conflicts", "steps", "help"}, declared.name());
    SystemType system{declared.name(), declared.help(), declared.names("conflicts")};

    const int type = lua_getfield(lua, 2, "steps");
    const int steps = lua_gettop(lua);
    if (type != LUA_TTABLE && type != LUA_TNIL) {
        reject("'{}': steps must be a table with a step for each stage", system.name);
    }

    for (lua_pushnil(lua); type == LUA_TTABLE && lua_next(lua, steps) != 0; lua_pop(lua, 1)) {
        const std::string stage(textAt(lua, -2));
        const int step = lua_gettop(lua);
        if (stage.empty() || !lua_istable(lua, step)) {
            reject("'{}': a step is written as update = {{ run = function(world, dt) ... end }}",
                   system.name);
        }

        checkKeys(lua, step, {"needs", "provides", "run"}, system.name);
        declared.keepRun(step, " " + stage);
        system.steps.push_back({stage, declared.names("needs", step), declared.names("provides", step)});
    }

    std::ranges::sort(system.steps, {}, &Step::stage);
    declared.all().systems.push_back(std::move(system));
    return 0;
}

int declareStage(lua_State* lua) {
    const Declaration declared(lua, "stage");

    // In the order of StageType::Place.
    const Names places{"after", "before", "inside"};
    checkKeys(lua, 2, places, declared.name());

    std::vector<StageType> given;
    for (std::size_t place = 0; place < places.size(); ++place) {
        if (const Value anchor = declared.value(2, places[place].c_str()); !anchor.isNull()) {
            given.push_back(
                {declared.name(), static_cast<StageType::Place>(place), std::string(anchor.text())});
        }
    }
    if (given.size() != 1 || given.front().anchor.empty()) {
        reject("'{}' needs one of after, before and inside, with the name of a stage", declared.name());
    }

    declared.all().stages.push_back(given.front());
    return 0;
}

int declarePolicy(lua_State* lua) {
    const Declaration declared(lua, "policy");
    checkKeys(lua, 2, {"requires", "conflicts", "components", "transforms", "systems", "help"},
              declared.name());

    declared.all().policies.push_back({declared.name(), declared.help(), declared.names("requires"),
                                       declared.names("conflicts"), declared.names("components"),
                                       declared.names("transforms"), declared.names("systems")});
    return 0;
}

} // namespace

Sandbox::Fault evaluatePlugin(Runtime& runtime, const PluginFile& plugin, Declarations& declarations) {
    Evaluation evaluation{plugin, declarations};
    const Scoped restrained(runtime.restraint, {"at the top level of a plugin"});

    runtime.noteFile(plugin.path);
    Sandbox::Fault fault = runtime.protectLoading([&](lua_State* lua) {
        lua_pushlightuserdata(lua, &evaluation);
        lua_setfield(lua, LUA_REGISTRYINDEX, kEvaluationKey);

        lua_newtable(lua);
        addFunctions(lua, {{"component", guarded<declareComponent>},
                           {"transform", guarded<declareTransform>},
                           {"system", guarded<declareSystem>},
                           {"stage", guarded<declareStage>},
                           {"policy", guarded<declarePolicy>}});
        lua_setglobal(lua, "ecs");

        runtime.pushChunk(lua, plugin.path, plugin.text);
        lua_call(lua, 0, 0);
    });

    runtime.protect([](lua_State* lua) {
        lua_pushnil(lua);
        lua_setfield(lua, LUA_REGISTRYINDEX, kEvaluationKey);
    });

    if (fault && fault->file.empty()) {
        fault->file = runtime.displayName(plugin.path);
    }
    return fault;
}

} // namespace diorama
