#include "engine/script/lua/function_api.h"

#include "engine/script/lua/binding.h"
#include "engine/script/lua/entity_api.h"
#include "engine/script/lua/typed_values.h"
#include "engine/script/lua/world_api.h"

namespace diorama {
namespace {

/// A function may read anything of an entity, and its place depends on all its ancestors.
void noteEntitiesRead(const World& world, std::span<const Datum> arguments) {
    for (const Datum& argument : arguments) {
        if (const auto* given = std::get_if<Entity>(&argument)) {
            noteReadWithAncestors(world, *given);
            if (const ComponentType* place = world.schema().authored("transform")) {
                world.noteRead(world.id(*given), place->id);
            }
        }
    }
}

int callFunction(lua_State* lua) {
    const auto& function = *static_cast<const Function*>(lua_touserdata(lua, lua_upvalueindex(1)));
    const Runtime& runtime = Runtime::of(lua);

    int index = 1;
    if (function.name.front() == 'w' && function.name.starts_with("world:")) {
        checkCalledOnWorld(lua);
        ++index;
    }

    // Each is made in its place, since scripts call these in every frame.
    const auto read = [&](std::size_t place) {
        return place < function.parameters.size() ? checkArgument(lua, index, function.parameters[place])
                                                  : Datum(std::monostate());
    };
    const std::array<Datum, Function::kMostParameters> arguments{read(0), read(1), read(2), read(3), read(4)};
    static_assert(Function::kMostParameters == 5);

    World& world = function.changesWorld ? runtime.worldToChange() : runtime.world();
    if (runtime.restraint.entity) {
        noteEntitiesRead(world, arguments);
    }
    if (function.results.empty()) {
        function.call(world, arguments, {});
        return 0;
    }

    std::array<Datum, Function::kMostParameters> results;
    function.call(world, arguments, results);
    for (std::size_t i = 0; i < function.results.size(); ++i) {
        pushDatum(lua, results[i]);
    }
    return static_cast<int>(function.results.size());
}

} // namespace

void openFunctions(lua_State* lua, const Schema& schema) {
    lua_pushglobaltable(lua);

    for (const Function& function : schema.functions) {
        const std::size_t mark = function.name.find_first_of(":.");
        const std::string owner = function.name.substr(0, mark);

        // A project's own component hides a function of that name.
        const bool isHidden =
            function.name.starts_with(kHiddenPrefix) ||
            (owner == "entity" && schema.components.find(function.name.substr(mark + 1)) != nullptr);
        if (isHidden) {
            continue;
        }

        if (owner == "entity" || owner == "world") {
            lua_getfield(lua, LUA_REGISTRYINDEX, owner == "entity" ? kEntityMethods : kWorldMethods);
        } else {
            luaL_getsubtable(lua, -1, owner.c_str());
        }

        lua_pushlightuserdata(lua, const_cast<Function*>(&function));
        lua_pushcclosure(lua, guarded<callFunction>, 1);
        lua_setfield(lua, -2, function.name.substr(mark + 1).c_str());
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
}

} // namespace diorama
