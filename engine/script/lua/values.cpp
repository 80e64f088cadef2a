#include "engine/script/lua/values.h"

#include "engine/script/lua/binding.h"
#include "engine/script/lua/entity_api.h"
#include "engine/script/lua/vector.h"

#include "engine/scene/instance.h"
#include <algorithm>

namespace diorama {
namespace {

class ValueReader {
public:
    ValueReader(lua_State* lua, EmptyTable emptyTable) : lua_(lua), emptyTable_(emptyTable) {}

    Result<Value> read(int index, int depth) {
        if (depth > kDeepest || ++count_ > kMostValues || lua_checkstack(lua_, LUA_MINSTACK) == 0) {
            return failure("the table is too large, or holds itself");
        }

        switch (lua_type(lua_, index)) {
        case LUA_TNONE:
        case LUA_TNIL:
            return Value();
        case LUA_TBOOLEAN:
            return Value(lua_toboolean(lua_, index) != 0);
        case LUA_TNUMBER:
            return Value(lua_tonumber(lua_, index));
        case LUA_TSTRING:
            return readText(index).map([](const std::string& text) { return Value(text); });
        case LUA_TTABLE:
            return readTable(lua_absindex(lua_, index), depth);
        default:
            return readObject(index);
        }
    }

private:
    static constexpr int kDeepest = 32;
    static constexpr std::size_t kMostValues = 100'000;
    static constexpr std::size_t kBytesPerValue = 64;

    Result<std::string> readText(int index) {
        const std::string_view text = textAt(lua_, index);
        count_ += text.size() / kBytesPerValue;
        if (count_ > kMostValues) {
            return failure("the text is too long");
        }
        return std::string(text);
    }

    Result<Value> readObject(int index) {
        if (const auto* vector = testObject<LuaVector>(lua_, index)) {
            const glm::dvec4 all =
                vector->kind == LuaVector::Kind::Color ? clampedColor(vector->lanes) : vector->lanes;
            std::vector<Value> lanes{all.x, all.y, all.z, all.w};
            lanes.resize(vector->size());
            return Value::list(std::move(lanes));
        }
        if (const std::optional<Entity> entity = testEntity(lua_, index)) {
            return Value::object({{"entity", Runtime::of(lua_).world().id(*entity)}});
        }
        return failure("a {} cannot be stored", luaL_typename(lua_, index));
    }

    Result<Value> readTable(int table, int depth) {
        const auto length =
            static_cast<lua_Integer>(std::min<lua_Unsigned>(lua_rawlen(lua_, table), kMostValues));
        std::vector<Value> items(static_cast<std::size_t>(length));
        std::vector<Member> members;
        count_ += items.size() / kBytesPerValue;

        for (lua_pushnil(lua_); lua_next(lua_, table) != 0; lua_pop(lua_, 1)) {
            const lua_Integer place = lua_isinteger(lua_, -2) != 0 ? lua_tointeger(lua_, -2) : 0;
            const Result<std::string> key = readText(-2);
            Result<Value> value = read(-1, depth + 1);

            const bool fits = length > 0 ? place >= 1 && place <= length : lua_type(lua_, -2) == LUA_TSTRING;
            if (!value || !key || !fits) {
                lua_pop(lua_, 2);
                return value ? failure("a table must be a list, or have only names as its keys") : value;
            }

            if (length > 0) {
                items[static_cast<std::size_t>(place - 1)] = std::move(*value);
            } else {
                members.push_back({*key, std::move(*value)});
            }
        }

        std::ranges::sort(members, {}, &Member::key);
        if (members.empty()) {
            return items.empty() && emptyTable_ == EmptyTable::IsNull ? Value()
                                                                      : Value::list(std::move(items));
        }
        return Value::object(std::move(members));
    }

    lua_State* lua_;
    EmptyTable emptyTable_;
    std::size_t count_ = 0;
};

/// A script's properties are known only once it has loaded, so any of those may be a list.
bool takesList(const Schema& schema, PathView path) {
    if (path.size() > 2 && path[0] == kOverridesKey) {
        return takesList(schema, path.subspan(2));
    }
    for (std::size_t length = 3; length < path.size(); ++length) {
        if (const Field* above = schema.fieldAt(path.first(length));
            above != nullptr && above->type == FieldType::Group) {
            return true;
        }
    }

    const Field* field = schema.fieldAt(path);
    return field != nullptr && field->isList();
}

Value withoutStrayLists(const Value& value, const Schema& schema, const Path& path) {
    if (value.isObject()) {
        std::vector<Member> members;
        for (const auto& [key, member] : value.members()) {
            members.push_back({key, withoutStrayLists(member, schema, path / key)});
        }
        return Value::object(std::move(members));
    }
    if (!value.isList()) {
        return value;
    }

    std::vector<Value> items;
    for (const Value& item : value.items()) {
        items.push_back(withoutStrayLists(item, schema, path / itemKey(item, items.size())));
    }
    return items.empty() && !takesList(schema, path) ? Value() : Value::list(std::move(items));
}

} // namespace

Result<Value> readValue(lua_State* lua, int index, EmptyTable emptyTable) {
    return ValueReader(lua, emptyTable).read(index, 0);
}

Value checkValue(lua_State* lua, int index, std::string_view name) {
    Result<Value> value = readValue(lua, index);
    if (!value) {
        reject("{}: {}", name, value.error());
    }
    return std::move(*value);
}

Value checkEntityValue(lua_State* lua, int index, std::string_view name, const Schema& schema,
                       const Path& path) {
    const Result<Value> value = readValue(lua, index, EmptyTable::IsList);
    if (!value) {
        reject("{}: {}", name, value.error());
    }
    return withoutStrayLists(*value, schema, path);
}

void pushValue(lua_State* lua, const Value& value) {
    luaL_checkstack(lua, 3, nullptr);

    if (value.isNull()) {
        lua_pushnil(lua);
    } else if (value.isBool()) {
        lua_pushboolean(lua, static_cast<int>(value.flag()));
    } else if (value.isNumber()) {
        pushNumber(lua, value.number());
    } else if (value.isText()) {
        pushText(lua, value.text());
    } else {
        lua_newtable(lua);
    }

    lua_Integer place = 0;
    for (const Value& item : value.items()) {
        pushValue(lua, item);
        lua_rawseti(lua, -2, ++place);
    }
    for (const auto& [key, member] : value.members()) {
        pushValue(lua, member);
        lua_setfield(lua, -2, key.c_str());
    }
}

} // namespace diorama
