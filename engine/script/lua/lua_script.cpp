#include "engine/script/lua/lua_script.h"

#include "engine/script/lua/binding.h"
#include "engine/script/lua/entity_api.h"
#include "engine/script/lua/typed_values.h"

#include <algorithm>
#include <bit>

namespace diorama {
namespace {

/// After this many, the other scripts of a class are stopped without waiting for each to run out of time.
constexpr int kMostTimeouts = 2;

} // namespace

LuaScript::~LuaScript() {
    if (tasks_) {
        runtime_.timed[timedIndex_] = nullptr;
    }
    for (const auto& each : mailboxes_) {
        if (const auto mailbox = each.lock()) {
            mailbox->reset();
        }
    }

    // Clearing a key that exists allocates nothing, so it needs no protection.
    if (lua_State* lua = runtime_.state(); self_ && lua_checkstack(lua, 3) != 0) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, runtime_.scriptTable);
        lua_rawgeti(lua, LUA_REGISTRYINDEX, *self_);
        lua_pushnil(lua);
        lua_rawset(lua, -3);
        lua_pop(lua, 1);
    }
}

template <class Push>
void LuaScript::attempt(const std::shared_ptr<int>& function, Push push) {
    if (class_.timeouts_ >= kMostTimeouts) {
        if (enabled()) {
            fail(class_.lastTimeout_);
        }
        return;
    }

    const auto succeeds = [&] {
        const Scoped owner(runtime_.script, this);
        return runtime_.succeeds(push);
    };
    if (!succeeds()) {
        failIn(function, runtime_.takeLastFault());
    }
}

void LuaScript::failIn(const std::shared_ptr<int>& function, Diagnostic fault) {
    if (fault.file.empty()) {
        fault.file = runtime_.displayName(class_.path_);
        fault.line = function ? runtime_.lineOfFunction(*function) : 1;
        fault.column = 1;
    }
    if (runtime_.wasLastFaultATimeout()) {
        ++class_.timeouts_;
        class_.lastTimeout_ = fault;
    }
    fail(std::move(fault));
}

void LuaScript::call(Callback callback, std::optional<double> seconds) {
    const std::shared_ptr<int>& function = class_.functions_[static_cast<std::size_t>(callback)];
    if (!self_) {
        if (Sandbox::Fault fault = runtime_.protect([&](lua_State* lua) { pushSelf(lua); })) {
            failIn(function, std::move(*fault));
            return;
        }
    }

    attempt(function, [&](lua_State* lua) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, *function);
        lua_rawgeti(lua, LUA_REGISTRYINDEX, selfIndex_);
        if (seconds) {
            lua_pushnumber(lua, *seconds);
        }
        return seconds ? 2 : 1;
    });
}

void LuaScript::onEvent(const EventType& event, std::span<const Datum> arguments) {
    const auto send = [&](lua_State* lua) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, *class_.table_);
        if (lua_getfield(lua, -1, event.name.c_str()) == LUA_TNIL) {
            return;
        }

        pushSelf(lua);
        for (const Datum& argument : arguments) {
            pushDatum(lua, argument);
        }
        lua_call(lua, static_cast<int>(arguments.size()) + 1, 0);
    };
    const Sandbox::Work work = std::cref(send);
    attempt(nullptr, [&](lua_State* lua) { return Sandbox::pushWork(lua, work); });
}

void LuaScript::pushSelf(lua_State* lua) {
    if (self_) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, *self_);
        return;
    }

    pushEntity(lua, entity());
    class_.pushNewSelf(lua, -1);
    lua_remove(lua, -2);

    for (const Field& property : *class_.properties) {
        pushText(lua, property.name);
        pushFieldValue(lua, property, writtenValue(property));
        lua_rawset(lua, -3);
    }

    lua_pushvalue(lua, -1);
    self_ = runtime_.keep(lua);
    selfIndex_ = *self_;

    lua_rawgeti(lua, LUA_REGISTRYINDEX, runtime_.scriptTable);
    lua_pushvalue(lua, -2);
    lua_pushlightuserdata(lua, this);
    lua_rawset(lua, -3);
    lua_pop(lua, 1);
}

void LuaScript::own(const std::shared_ptr<std::shared_ptr<Mailbox>>& mailbox) {
    if (std::has_single_bit(mailboxes_.size())) {
        std::erase_if(mailboxes_, [](const auto& each) { return each.expired(); });
    }
    mailboxes_.push_back(mailbox);
}

const std::string& LuaScript::path() const {
    return class_.path_;
}

void LuaScript::pushTasks(lua_State* lua) {
    if (!tasks_) {
        lua_newtable(lua);
        tasks_ = runtime_.keep(lua);
        timedIndex_ = runtime_.timed.size();
        runtime_.timed.push_back(this);
    }
    lua_rawgeti(lua, LUA_REGISTRYINDEX, *tasks_);
}

void LuaScript::advanceTimers(Runtime& runtime) {
    std::vector<LuaScript*>& timed = runtime.timed;

    // NOLINTNEXTLINE(modernize-loop-convert): a timer may add to the list.
    for (std::size_t index = 0, count = timed.size(); index < count; ++index) {
        if (timed[index] != nullptr) {
            timed[index]->advanceTasks();
        }
    }

    std::erase(timed, nullptr);
    for (std::size_t index = 0; index < timed.size(); ++index) {
        timed[index]->timedIndex_ = index;
    }
}

void LuaScript::advanceTasks() {
    if (!valid() || !enabled() || !world().activeInHierarchy(entity())) {
        return;
    }

    attempt(nullptr, [&](lua_State* lua) {
        for (const int index : {runtime_.advanceTasks, *tasks_, selfIndex_}) {
            lua_rawgeti(lua, LUA_REGISTRYINDEX, index);
        }
        lua_pushnumber(lua, world().frameSeconds());
        lua_pushnumber(lua, world().realFrameSeconds());
        return 4;
    });

    lua_State* lua = runtime_.state();
    lua_rawgeti(lua, LUA_REGISTRYINDEX, *tasks_);
    if (lua_rawlen(lua, -1) == 0) {
        tasks_.reset();
        runtime_.timed[timedIndex_] = nullptr;
    }
    lua_pop(lua, 1);
}

void LuaScript::upgrade(const Fields& before) {
    for (const Field& property : *class_.properties) {
        const auto old = std::ranges::find(before, property.name, &Field::name);
        const bool isNew = old == before.end() || old->type != property.type;

        if (isNew || (slot().properties[property.name].isNull() && read(*old) == old->initial)) {
            write(property, writtenValue(property));
        }
    }
}

std::optional<FieldValue> LuaScript::read(const Field& property) {
    if (!self_) {
        return writtenValue(property);
    }

    std::optional<FieldValue> value;
    runtime_.protect([&](lua_State* lua) {
        pushSelf(lua);
        pushText(lua, property.name);
        lua_rawget(lua, -2);
        if (Result<FieldValue> held = readFieldValue(lua, -1, property)) {
            value = std::move(*held);
        }
    });
    return value;
}

void LuaScript::write(const Field& property, const FieldValue& value) {
    if (self_) {
        runtime_.protect([&](lua_State* lua) {
            pushSelf(lua);
            pushText(lua, property.name);
            pushFieldValue(lua, property, value);
            lua_rawset(lua, -3);
        });
    }
}

FieldValue LuaScript::writtenValue(const Field& property) const {
    return property.decodeOrDefault(slot().properties[property.name]);
}

} // namespace diorama
