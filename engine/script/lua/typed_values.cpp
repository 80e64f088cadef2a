#include "engine/script/lua/typed_values.h"

#include "engine/schema/describe.h"
#include "engine/schema/overloaded.h"
#include "engine/script/lua/binding.h"
#include "engine/script/lua/entity_api.h"
#include "engine/script/lua/values.h"
#include "engine/script/lua/vector.h"

namespace diorama {
namespace {

bool fitsFloats(const glm::dvec4& lanes) {
    const auto fits = [](double lane) { return std::abs(lane) < std::numeric_limits<float>::max(); };
    return fits(lanes.x) && fits(lanes.y) && fits(lanes.z) && fits(lanes.w);
}

/// Takes {x = 1, y = 2, z = 3} for a vector too.
Value asLanes(const Value& value) {
    return value.find("x") != nullptr ? Value::list({value["x"], value["y"], value["z"]}) : value;
}

/// A colour may also be a plain list.
Value withColorClamped(const Value& value) {
    const std::span<const Value> items = value.items();
    if (items.size() < 3 || items.size() > 4 || !std::ranges::all_of(items, &Value::isNumber)) {
        return value;
    }

    const glm::dvec4 rgba = clampedColor(
        {items[0].number(), items[1].number(), items[2].number(), items.size() == 4 ? items[3].number() : 1});
    return Value::list({rgba.r, rgba.g, rgba.b, rgba.a});
}

/// What a scene would write for a value that came from Lua.
Result<Value> asWritten(const Field& field, const Value& value) {
    if (field.type == FieldType::Color) {
        return withColorClamped(value);
    }
    if (const Value lanes = field.type == FieldType::Vec2 ? asLanes(value) : Value();
        lanes.items().size() == 3) {
        return Value::list({lanes.items()[0], lanes.items()[1]});
    }
    if (field.type == FieldType::Vec3) {
        return asLanes(value);
    }
    if (field.type == FieldType::Entity && value == Value(false)) {
        return Value();
    }

    if (field.isList() && value.isList()) {
        std::vector<Value> items;
        for (const Value& item : value.items()) {
            Result<Value> written = asWritten(field.item(), item);
            if (!written) {
                return written;
            }
            items.push_back(std::move(*written));
        }
        return Value::list(std::move(items));
    }
    if (field.type != FieldType::Record || !(value.isObject() || value == Value::list({}))) {
        return value;
    }

    std::vector<Member> members;
    for (const auto& [key, member] : value.members()) {
        const Field* part = field.part(key);
        if (part == nullptr) {
            const auto known = *field.parts | std::views::transform(&Field::name);
            return failure("there is no field '{}'{}", key, thenSuggest(didYouMean(key, known)));
        }

        Result<Value> written = asWritten(*part, member);
        if (!written) {
            return written;
        }
        members.push_back({key, std::move(*written)});
    }
    return Value::object(std::move(members));
}

FieldValue checkAs(lua_State* lua, int index, const Parameter& parameter, FieldType type) {
    Field field;
    field.type = type;
    field.initial = 0.0;

    const Result<FieldValue> value =
        lua_isnoneornil(lua, index) ? failure("it is missing") : readFieldValue(lua, index, field);
    if (!value) {
        reject("{}: {}", parameter.name, value.error());
    }
    return *value;
}

glm::vec3 checkThreeNumbers(lua_State* lua, int first, const Parameter& parameter) {
    const glm::dvec4 lanes(luaL_checknumber(lua, first), luaL_checknumber(lua, first + 1),
                           luaL_checknumber(lua, first + 2), 0);
    if (!fitsFloats(lanes)) {
        reject("{}: expected finite numbers, found {}, {}, {}", parameter.name, lanes.x, lanes.y, lanes.z);
    }
    return lanes;
}

void pushPlain(lua_State* lua, std::monostate /*nothing*/) {
    lua_pushnil(lua);
}

void pushPlain(lua_State* lua, bool flag) {
    lua_pushboolean(lua, static_cast<int>(flag));
}

void pushPlain(lua_State* lua, double number) {
    pushNumber(lua, number);
}

void pushPlain(lua_State* lua, float number) {
    pushNumber(lua, Value(number).number());
}

void pushPlain(lua_State* lua, const std::string& text) {
    pushText(lua, text);
}

/// Scripts have no smaller vector.
void pushPlain(lua_State* lua, const glm::vec2& vector) {
    pushVector(lua, {vector, 0, 0}, LuaVector::Kind::Vec3);
}

void pushPlain(lua_State* lua, const glm::vec3& vector) {
    pushVector(lua, {vector, 0}, LuaVector::Kind::Vec3);
}

void pushPlain(lua_State* lua, const glm::vec4& vector) {
    pushVector(lua, vector, LuaVector::Kind::Vec4);
}

void pushPlain(lua_State* lua, const Color& color) {
    pushVector(lua, color.rgba, LuaVector::Kind::Color);
}

void pushPlain(lua_State* lua, Entity entity) {
    pushEntity(lua, entity);
}

template <class Item>
void pushPlain(lua_State* lua, const std::vector<Item>& items) {
    lua_createtable(lua, static_cast<int>(items.size()), 0);
    lua_Integer position = 0;
    for (const Item& item : items) {
        pushPlain(lua, item);
        lua_rawseti(lua, -2, ++position);
    }
}

void pushPlain(lua_State* lua, const EntityRef& reference) {
    const World& world = Runtime::of(lua).world();
    const Entity entity = world.find(reference.id);
    if (!entity) {
        world.noteRead(reference.id);
    }
    pushEntity(lua, entity);
}

void pushPlain(lua_State* lua, const Value& value) {
    pushValue(lua, value);
}

/// The method `at` of a curve or a gradient.
template <FieldType Type>
int valueAtTime(lua_State* lua) {
    const auto time = static_cast<float>(luaL_checknumber(lua, 2));
    const auto pushValueOf = [&](const auto& shape) {
        const Result<FieldValue> keys = readFieldValue(lua, 1, shape.field);
        if (!keys) {
            reject("{}", keys.error());
        }
        pushPlain(lua, shape.write(*keys).at(time));
    };

    if constexpr (Type == FieldType::Curve) {
        pushValueOf(curveField());
    } else {
        pushValueOf(gradientField());
    }
    return 1;
}

void addTimeMethod(lua_State* lua, FieldType type) {
    if (luaL_newmetatable(lua, type == FieldType::Curve ? "curve" : "gradient") != 0) {
        lua_newtable(lua);
        addFunctions(lua, {{"at", type == FieldType::Curve ? guarded<valueAtTime<FieldType::Curve>>
                                                           : guarded<valueAtTime<FieldType::Gradient>>}});
        lua_setfield(lua, -2, "__index");
    }
    lua_setmetatable(lua, -2);
}

void pushNested(lua_State* lua, const Field& field, const Value& value) {
    const auto pushPart = [&](const Field& part, const Value& written) {
        pushFieldValue(lua, part, part.decodeOrDefault(written));
    };

    luaL_checkstack(lua, LUA_MINSTACK, nullptr);
    lua_newtable(lua);
    if (!field.isList()) {
        for (const Field& part : *field.parts) {
            pushPart(part, value[part.name]);
            lua_setfield(lua, -2, part.name.c_str());
        }
        return;
    }

    lua_Integer place = 0;
    for (const Value& item : value.items()) {
        pushPart(field.item(), item);

        // A missing entity must not end the list.
        if (lua_isnil(lua, -1)) {
            lua_pop(lua, 1);
            lua_pushboolean(lua, 0);
        }
        lua_rawseti(lua, -2, ++place);
    }
    if (field.type != FieldType::List) {
        addTimeMethod(lua, field.type);
    }
}

} // namespace

void pushFieldValue(lua_State* lua, const Field& field, const FieldValue& value) {
    if (field.parts) {
        pushNested(lua, field, std::get<Value>(value));
        return;
    }
    const auto pushWhole = [&](int number) {
        if (field.type == FieldType::Enum) {
            pushText(lua, field.choices.at(number));
        } else {
            lua_pushinteger(lua, number);
        }
    };
    std::visit(Overloaded{pushWhole, [&](const auto& plain) { pushPlain(lua, plain); }}, value);
}

Result<FieldValue> readFieldValue(lua_State* lua, int index, const Field& field) {
    // The usual way to move something, which should not allocate.
    if (field.type == FieldType::Vec3 && !field.min && !field.max) {
        const auto* vector = testObject<LuaVector>(lua, index);
        if (vector != nullptr && vector->size() == 3 && fitsFloats(vector->lanes)) {
            return FieldValue(glm::vec3(vector->lanes));
        }
    }

    const bool takesTables = field.parts || field.type == FieldType::Table;
    return readValue(lua, index, takesTables ? EmptyTable::IsList : EmptyTable::IsNull)
        .and_then([&](const Value& value) { return asWritten(field, value); })
        .and_then([&](const Value& value) {
            return field.decode(value).map_error(
                [](const Diagnostic& refusal) { return refusal.explanation(); });
        });
}

void pushDatum(lua_State* lua, const Datum& datum) {
    std::visit([&](const auto& plain) { pushPlain(lua, plain); }, datum);
}

Datum readDatum(lua_State* lua, int index) {
    if (const std::optional<Entity> entity = testEntity(lua, index)) {
        return *entity;
    }
    if (const auto* vector = testObject<LuaVector>(lua, index)) {
        return vector->kind == LuaVector::Kind::Color ? Datum(Color{vector->lanes})
                                                      : Datum(glm::vec3(vector->lanes));
    }

    const Result<Value> value = lua_isnoneornil(lua, index) ? failure("") : readValue(lua, index);
    if (!value) {
        return {};
    }
    if (value->isText()) {
        return std::string(value->text());
    }
    if (value->isNumber()) {
        return value->number();
    }
    return value->isBool() ? Datum(value->flag()) : Datum(*value);
}

namespace {

std::vector<Entity> checkEntities(lua_State* lua, int index) {
    luaL_checktype(lua, index, LUA_TTABLE);

    std::vector<Entity> entities;
    for (lua_Integer position = 1; lua_rawgeti(lua, index, position) != LUA_TNIL; ++position) {
        const std::optional<Entity> entity = testEntity(lua, -1);
        luaL_argcheck(lua, entity.has_value(), index, "expected a list of entities");
        entities.push_back(*entity);
        lua_pop(lua, 1);
    }
    lua_pop(lua, 1);
    return entities;
}

} // namespace

Datum checkArgument(lua_State* lua, int& index, const Parameter& parameter) {
    const int at = index++;
    if (parameter.optional && lua_isnoneornil(lua, at)) {
        return {};
    }

    switch (parameter.type) {
    case DatumType::Bool:
        return checkFlag(lua, at, parameter.name);
    case DatumType::Number:
        return std::get<double>(checkAs(lua, at, parameter, FieldType::Float));
    case DatumType::Text:
        return std::string(luaL_checkstring(lua, at));
    case DatumType::Vector:
        if (lua_type(lua, at) != LUA_TNUMBER) {
            return std::get<glm::vec3>(checkAs(lua, at, parameter, FieldType::Vec3));
        }
        index += 2;
        return checkThreeNumbers(lua, at, parameter);
    case DatumType::Color:
        return std::get<Color>(checkAs(lua, at, parameter, FieldType::Color));
    case DatumType::Entity:
        return checkEntity(lua, at);
    case DatumType::Entities:
        return checkEntities(lua, at);
    case DatumType::Points:
        reject("a function can give a list of points, but not take one");
    case DatumType::Data:
    case DatumType::None:
        break;
    }
    return checkValue(lua, at, parameter.name);
}

} // namespace diorama
