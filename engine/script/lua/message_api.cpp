#include "engine/script/lua/message_api.h"

#include "engine/script/lua/binding.h"
#include "engine/script/lua/lua_script.h"
#include "engine/script/lua/typed_values.h"
#include "engine/script/lua/world_api.h"

namespace diorama {
namespace {

constexpr lua_Unsigned kMostMessageParts = 64;

struct MailboxHandle {
    static constexpr const char* kLuaName = "mailbox";

    /// Null inside once it is closed. The script that subscribed closes it when it ends.
    std::shared_ptr<std::shared_ptr<Mailbox>> mailbox;
};

std::vector<Datum> checkParts(lua_State* lua) {
    checkCalledOnWorld(lua);
    luaL_checktype(lua, 2, LUA_TTABLE);
    if (lua_rawlen(lua, 2) > kMostMessageParts) {
        reject("a message has at most {} parts; put the rest in a table", kMostMessageParts);
    }

    std::vector<Datum> parts(static_cast<std::size_t>(lua_rawlen(lua, 2)));
    for (std::size_t i = 0; i < parts.size(); ++i) {
        lua_rawgeti(lua, 2, static_cast<lua_Integer>(i) + 1);
        parts[i] = readDatum(lua, -1);
        lua_pop(lua, 1);
    }
    return parts;
}

int publishMessage(lua_State* lua) {
    Runtime& runtime = Runtime::of(lua);
    World& world = runtime.worldToChange();
    insist(world.post().checkRoom());
    std::vector<Datum> parts = checkParts(lua);

    // A copy, so that the publisher may use its table again.
    lua_createtable(lua, static_cast<int>(parts.size()), 0);
    for (lua_pushnil(lua); lua_next(lua, 2) != 0;) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_rawset(lua, -4);
    }

    Message message{std::move(parts), runtime.keep(lua)};
    // The engine's own messages have a dot in their names, and it may have to refuse them.
    if (const auto* topic = message.part<std::string>(0);
        topic != nullptr && topic->find('.') != std::string::npos) {
        message.place = std::make_unique<Diagnostic>(runtime.place(lua));
        message.sender = runtime.script != nullptr ? runtime.script->entity() : Entity();
    }
    world.post().publish(std::move(message));
    return 0;
}

int subscribeToPattern(lua_State* lua) {
    const Runtime& runtime = Runtime::of(lua);
    insist(runtime.world().post().checkRoom());
    std::vector<Datum> pattern = checkParts(lua);
    for (const Datum& part : pattern) {
        if (part.index() == 0 || std::holds_alternative<Value>(part)) {
            reject("a pattern can hold only text, numbers, booleans, vectors and entities");
        }
    }

    const auto mailbox =
        std::make_shared<std::shared_ptr<Mailbox>>(runtime.world().post().subscribe(std::move(pattern)));
    if (runtime.script != nullptr && !runtime.isLoadingModule()) {
        runtime.script->own(mailbox);
    }
    pushObject(lua, MailboxHandle{mailbox});
    return 1;
}

int takeMessage(lua_State* lua) {
    const std::shared_ptr<Mailbox>& mailbox = *checkObject<MailboxHandle>(lua, 1).mailbox;
    const std::shared_ptr<const Message> message = mailbox ? mailbox->take() : nullptr;

    if (!message) {
        lua_pushnil(lua);
    } else if (message->original) {
        lua_rawgeti(lua, LUA_REGISTRYINDEX, *static_cast<const int*>(message->original.get()));
    } else {
        lua_newtable(lua);
        lua_Integer place = 0;
        for (const Datum& part : message->parts) {
            pushDatum(lua, part);
            lua_rawseti(lua, -2, ++place);
        }
    }
    return 1;
}

int eachMessage(lua_State* lua) {
    checkObject<MailboxHandle>(lua, 1);
    lua_pushcfunction(lua, takeMessage);
    lua_pushvalue(lua, 1);
    return 2;
}

int closeMailbox(lua_State* lua) {
    checkObject<MailboxHandle>(lua, 1).mailbox->reset();
    return 0;
}

} // namespace

void openMessages(lua_State* lua) {
    pushSealedMetatable(lua, MailboxHandle::kLuaName, {{"__gc", destroyObject<MailboxHandle>}});
    lua_newtable(lua);
    addFunctions(lua, {{"each", eachMessage}, {"close", closeMailbox}});
    lua_setfield(lua, -2, "__index");

    lua_getfield(lua, LUA_REGISTRYINDEX, kWorldMethods);
    addFunctions(lua, {{"publish", guarded<publishMessage>}, {"subscribe", guarded<subscribeToPattern>}});
    lua_pop(lua, 2);
}

} // namespace diorama
