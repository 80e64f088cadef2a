#include "serialization/scripting/game_test.h"

#include "assets/asset_cache.h"
#include "engine/script/lua/binding.h"
#include "engine/script/lua/lua_system.h"
#include "engine/script/lua/runtime.h"
#include "engine/ui/input.h"
#include "scripting/game_test.lua.h"
#include <cstring>

namespace diorama {

namespace {

Input& inputOf(lua_State* lua) {
    auto* input = Runtime::of(lua).world().system<Input>();
    return input != nullptr ? *input
                            : throw std::invalid_argument("the project allows no policy that takes input");
}

void setOne(Input& input, std::string_view name, float amount) {
    if (const auto* axis = std::ranges::find(kPadAxes, name); axis != kPadAxes.end()) {
        input.setPadAxis(axis - kPadAxes.begin(), amount);
    } else {
        input.setKey(name, amount != 0);
    }
}

void setAction(Input& input, const Action& action, float amount) {
    bool isSet = amount == 0;
    for (const Control& control : action.controls) {
        // A key gives only the whole amount, and only its own way.
        const bool suits = !isSet && (control.isAxis || control.sign == amount);
        setOne(input, std::string_view(control.name).substr(control.sign < 0 ? 1 : 0),
               suits ? amount * control.sign : 0);
        isSet = isSet || suits;
    }
    if (!isSet) {
        reject("no control of the action '{}' gives {}", action.name, amount);
    }
}

int setControl(lua_State* lua) {
    Input& input = inputOf(lua);
    const std::string name = luaL_checkstring(lua, 1);
    const auto amount = static_cast<float>(std::clamp(luaL_checknumber(lua, 2), -1.0, 1.0));

    // It refuses a name that it does not know.
    input.axis(name);
    if (const Action* action = input.actionNamed(name)) {
        setAction(input, *action, amount);
    } else {
        setOne(input, name, amount);
    }
    return 0;
}

int moveTestMouse(lua_State* lua) {
    inputOf(lua).setMouse(glm::dvec2(luaL_checknumber(lua, 1), luaL_checknumber(lua, 2)));
    return 0;
}

int pushHasQuit(lua_State* lua) {
    lua_pushboolean(lua, static_cast<int>(Runtime::of(lua).world().quitStatus().has_value()));
    return 1;
}

int noteFailure(lua_State* lua) {
    static_cast<GameTest*>(lua_touserdata(lua, lua_upvalueindex(1)))->fail(Runtime::of(lua).locate(lua));
    return 1;
}

/// Leaves the table that the file returns on the stack.
void pushTests(lua_State* lua, const std::string& file) {
    Runtime& runtime = Runtime::of(lua);
    const Result<std::string> text = runtime.readSource(file);
    if (!text) {
        reject("{}", text.error());
    }

    runtime.pushChunk(lua, file, *text);
    lua_call(lua, 0, 1);
    if (!lua_istable(lua, -1)) {
        reject("a file of tests must return a table of functions");
    }
}

/// Leaves the function that wraps a test on the stack.
void openTestLibrary(lua_State* lua, GameTest* test) {
    luaL_loadbufferx(lua, kGameTestLua, std::strlen(kGameTestLua), "=test", "t");
    lua_pushcfunction(lua, guarded<setControl>);
    lua_pushcfunction(lua, guarded<moveTestMouse>);
    lua_pushlightuserdata(lua, test);
    lua_pushcclosure(lua, guarded<noteFailure>, 1);
    lua_pushcfunction(lua, pushHasQuit);
    lua_call(lua, 4, 1);
}

int lineOfTop(lua_State* lua) {
    lua_Debug function{};
    lua_pushvalue(lua, -1);
    lua_getinfo(lua, ">S", &function);
    return function.linedefined;
}

Sandbox::Fault protectIn(World& world, const std::string& file, int line, const Sandbox::Work& work) {
    auto* system = world.system<LuaSystem>();
    Sandbox::Fault fault =
        system != nullptr
            ? system->runtime().protect(work)
            : Diagnostic{.message = "tests need Lua; allow the policy 'script' in diorama.json"};
    if (fault && fault->file.empty()) {
        fault->file = forDisplay(world.assets().root() / file).string();
        fault->line = line;
        fault->column = 1;
    }
    return fault;
}

} // namespace

GameTest::GameTest(World& world, TestName name, std::uint64_t frameLimit)
    : world_(world), name_(std::move(name)), frameLimit_(frameLimit) {}

void GameTest::start(lua_State* lua) {
    openTestLibrary(lua, this);
    pushTests(lua, name_.file);
    if (lua_getfield(lua, -1, name_.function.c_str()) != LUA_TFUNCTION) {
        reject("it has no test '{}'", name_.function);
    }

    line_ = lineOfTop(lua);
    lua_remove(lua, -2);
    lua_call(lua, 1, 1);
    resume_ = Runtime::of(lua).keep(lua);
}

bool GameTest::advance() {
    if (isOver_) {
        return false;
    }

    const auto resume = [&](lua_State* lua) {
        if (!resume_) {
            start(lua);
        }
        lua_rawgeti(lua, LUA_REGISTRYINDEX, *resume_);
        lua_call(lua, 0, 1);
        isOver_ = isOver_ || lua_toboolean(lua, -1) != 0;
        if (!isOver_ && world_.frame() >= frameLimit_) {
            reject("it has not ended after {} frames", frameLimit_);
        }
    };
    if (Sandbox::Fault fault = protectIn(world_, name_.file, line_, resume)) {
        fail(std::move(*fault));
    }
    return !isOver_;
}

void GameTest::fail(Diagnostic cause) {
    isOver_ = true;
    // A line of the library itself would only confuse.
    if (const std::size_t end = cause.message.find(": ");
        cause.message.starts_with("test:") && end != std::string::npos) {
        cause.message.erase(0, end + 2);
    }
    if (!failure_) {
        failure_ = std::move(cause);
    }
}

InitResult<Names> testsIn(World& world, const std::string& file) {
    std::set<std::pair<int, std::string>> found;
    const Sandbox::Fault fault = protectIn(world, file, 1, [&](lua_State* lua) {
        openTestLibrary(lua, nullptr);
        pushTests(lua, file);
        for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
            if (lua_isfunction(lua, -1) && !textAt(lua, -2).empty()) {
                found.emplace(lineOfTop(lua), textAt(lua, -2));
            }
        }
        if (found.empty()) {
            reject("the table that it returns has no named function");
        }
    });

    Names names;
    std::ranges::transform(found, std::back_inserter(names), [](const auto& each) { return each.second; });
    return fault ? tl::unexpected(*fault) : InitResult<Names>(names);
}

} // namespace diorama
