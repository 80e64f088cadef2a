#include "engine/script/lua/declared_fields.h"

#include "engine/script/lua/binding.h"
#include "engine/script/lua/values.h"
#include "engine/script/lua/vector.h"

#include "engine/schema/describe.h"
#include <algorithm>
#include <fmt/ranges.h>

namespace diorama {
namespace {

struct TypeName {
    std::string_view name;
    FieldType type;
};

constexpr std::array kTypeNames{
    TypeName{"number", FieldType::Float},      TypeName{"integer", FieldType::Int},
    TypeName{"boolean", FieldType::Bool},      TypeName{"string", FieldType::Text},
    TypeName{"vec3", FieldType::Vec3},         TypeName{"color", FieldType::Color},
    TypeName{"entity", FieldType::Entity},     TypeName{"list", FieldType::List},
    TypeName{"record", FieldType::Record},     TypeName{"curve", FieldType::Curve},
    TypeName{"gradient", FieldType::Gradient}, TypeName{"table", FieldType::Table}};

bool isNameLetter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

/// Where `name =` first stands.
std::size_t placeOfAssignment(std::string_view text, const std::string& name) {
    for (std::size_t at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
        const std::size_t next = text.find_first_not_of(" \t", at + name.size());
        if ((at == 0 || !isNameLetter(text[at - 1])) && next != std::string_view::npos && text[next] == '=') {
            return at;
        }
    }
    return text.size();
}

/// The type that a default at `index` implies.
std::string_view typeNameOf(lua_State* lua, int index) {
    if (const auto* vector = testObject<LuaVector>(lua, index)) {
        return vector->kind == LuaVector::Kind::Color ? "color" : "vec3";
    }
    return lua_istable(lua, index) ? "vec3" : luaL_typename(lua, index);
}

void setType(Field& field, std::string_view name, const Schema& schema) {
    Names known;
    for (const TypeName& each : kTypeNames) {
        known.emplace_back(each.name);
        if (each.name == name) {
            field.type = field.choices.empty() ? each.type : FieldType::Enum;
            return;
        }
    }

    for (const AssetKind& kind : schema.assetKinds) {
        known.push_back(kind.name);
        if (kind.name == name) {
            field.type = FieldType::Asset;
            field.asset = kind;
            return;
        }
    }
    reject("'{}' needs a default or a type, one of {}{}", field.name, fmt::join(known, ", "),
           thenSuggest(didYouMean(name, known)));
}

FieldValue zeroOf(const Field& field) {
    const double least = std::min(std::max(0.0, field.min.value_or(0)), field.max.value_or(INFINITY));

    switch (field.type) {
    case FieldType::Bool:
        return false;
    case FieldType::Int:
        return static_cast<int>(std::clamp<double>(std::ceil(least), INT32_MIN, INT32_MAX));
    case FieldType::Enum:
        return 0;
    case FieldType::Float:
        return least;
    case FieldType::Vec3:
        return glm::vec3(static_cast<float>(least));
    case FieldType::Color:
        return Color();
    case FieldType::Entity:
        return EntityRef();
    case FieldType::Table:
        return Value::object({});
    default:
        return std::string();
    }
}

void readTraits(Field& field, const Value& traits) {
    const auto number = [&](const char* key) {
        if (!traits[key].isNull() && !(traits[key].isNumber() && std::isfinite(traits[key].number()))) {
            reject("'{}': {} must be a finite number, but is {}", field.name, key, describe(traits[key]));
        }
        return traits[key].isNull() ? std::nullopt : std::optional(traits[key].number());
    };

    field.min = number("min");
    field.max = number("max");
    field.help = traits["help"].text();
    field.unit = traits["unit"].text();
    if (traits.find("choices") != nullptr) {
        for (const Value& choice : traits.find("choices")->items()) {
            field.choices.emplace_back(choice.text());
        }
    }

    const double size = field.min && field.max ? *field.max - *field.min
                                               : std::max(std::abs(traits["default"].number()), 2.0);
    field.step = number("step").value_or(size > 0 ? size / 200 : field.step);
    if (size < 0 || field.step <= 0) {
        reject("'{}': min must not be above max, and step must be above 0", field.name);
    }
}

Field readDeclaredField(lua_State* lua, const std::string& name, std::string_view text, const Schema& schema);

/// The list, record, curve or gradient that the table at `declaration` describes.
Field readNestedShape(lua_State* lua, int declaration, const Field& field, std::string_view text,
                      const Schema& schema) {
    if (field.type == FieldType::Curve || field.type == FieldType::Gradient) {
        const FieldTraits range{.unit = field.unit, .min = field.min, .max = field.max, .step = field.step};
        return field.type == FieldType::Curve ? curveField(range).field : gradientField().field;
    }

    text.remove_prefix(placeOfAssignment(text, field.name));
    if (field.type == FieldType::Record) {
        if (lua_getfield(lua, declaration, "fields") != LUA_TTABLE) {
            reject("'{}' is a record, so it needs its fields, as in fields = {{ count = 1 }}", field.name);
        }
        return recordOfMembers(readDeclaredFields(lua, -1, text, {"key"}, schema));
    }

    if (lua_getfield(lua, declaration, "of") == LUA_TNIL) {
        reject("'{}' is a list, so it needs its items' type, as in of = \"number\"", field.name);
    }
    if (const std::string_view type = textAt(lua, -1); !type.empty()) {
        pushValue(lua, Value::object({{"type", Value(type)}}));
    }
    return listOfItems(readDeclaredField(lua, field.name, text, schema));
}

/// The declaration is on top of the stack.
Field readDeclaredField(lua_State* lua, const std::string& name, std::string_view text,
                        const Schema& schema) {
    luaL_checkstack(lua, LUA_MINSTACK, nullptr);
    const int top = lua_gettop(lua);
    const Value written = checkValue(lua, top, name);
    const bool isInFull = written.isObject();
    const Value traits = isInFull ? written : Value::object({{"default", written}});

    if (isInFull) {
        checkKeys(lua, top,
                  {"default", "type", "min", "max", "step", "unit", "help", "choices", "of", "fields"}, name);
        lua_getfield(lua, top, "default");
    }

    Field field;
    field.name = name;
    readTraits(field, traits);

    const std::string_view implied = field.choices.empty() ? typeNameOf(lua, -1) : "string";
    setType(field, traits["type"].isText() ? traits["type"].text() : implied, schema);

    field.initial = zeroOf(field);
    if (field.type >= FieldType::List && field.type <= FieldType::Gradient) {
        const Field shape = readNestedShape(lua, top, field, text, schema);
        field.parts = shape.parts;
        field.initial = shape.initial;
    } else if (traits.find("of") != nullptr || traits.find("fields") != nullptr) {
        reject("'{}': 'of' goes with type = \"list\", and 'fields' with type = \"record\"", name);
    }
    lua_settop(lua, top);
    const auto initial = field.decode(traits["default"]);
    if (!initial) {
        reject("the default of '{}': {}", name, initial.error().explanation());
    }
    field.setInitial(*initial);
    return field;
}

} // namespace

Fields readDeclaredFields(lua_State* lua, int table, std::string_view text,
                          std::initializer_list<std::string_view> reserved, const Schema& schema) {
    Fields fields;
    table = lua_absindex(lua, table);

    for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) {
        const std::string name(textAt(lua, -2));
        if (!isIdentifier(name)) {
            reject("'{}' cannot be a name here: use letters, digits and _", name);
        }
        if (std::ranges::count(reserved, name) > 0) {
            reject("'{}' cannot be a name here, since the engine has its own use for it", name);
        }
        fields.push_back(readDeclaredField(lua, name, text, schema));
    }

    std::ranges::sort(fields, {}, [&](const Field& field) {
        return std::pair(placeOfAssignment(text, field.name), field.name);
    });
    return fields;
}

void checkKeys(lua_State* lua, int index, const Names& known, std::string_view owner) {
    index = lua_absindex(lua, index);

    for (lua_pushnil(lua); lua_next(lua, index) != 0; lua_pop(lua, 1)) {
        if (const std::string_view key = textAt(lua, -2); std::ranges::count(known, key) == 0) {
            const std::string suggestion = didYouMean(key, known);
            reject("'{}': unknown key '{}'; {}", owner, key,
                   suggestion.empty() ? fmt::format("it takes {}", fmt::join(known, ", ")) : suggestion);
        }
    }
}

bool isIdentifier(std::string_view name) {
    return !name.empty() && std::isdigit(static_cast<unsigned char>(name.front())) == 0 &&
           std::ranges::all_of(name, isNameLetter);
}

} // namespace diorama
