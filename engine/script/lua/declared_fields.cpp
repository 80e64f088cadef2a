#include "engine/script/lua/declared_fields.h"

#include "engine/script/lua/binding.h"
#include "engine/script/lua/runtime.h"
#include "engine/script/lua/values.h"
#include "engine/script/lua/vector.h"

#include <algorithm>
#include <fmt/ranges.h>

namespace diorama {
namespace {

struct TypeName {
    std::string_view name;
    FieldType type;
};

constexpr std::array kTypeNames{TypeName{"number", FieldType::Float}, TypeName{"integer", FieldType::Int},
                                TypeName{"boolean", FieldType::Bool}, TypeName{"string", FieldType::Text},
                                TypeName{"vec3", FieldType::Vec3},    TypeName{"color", FieldType::Color},
                                TypeName{"entity", FieldType::Entity}};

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

    for (const ComponentType& type : schema.components) {
        for (const Field& other : type.fields) {
            if (other.asset && other.asset->name == name) {
                field.type = FieldType::Asset;
                field.asset = other.asset;
                return;
            }
            if (other.asset && std::ranges::count(known, other.asset->name) == 0) {
                known.push_back(other.asset->name);
            }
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
    for (const Value& choice :
         traits.find("choices") != nullptr ? traits.find("choices")->items() : std::span<const Value>()) {
        field.choices.emplace_back(choice.text());
    }

    const double size = field.min && field.max ? *field.max - *field.min
                                               : std::max(std::abs(traits["default"].number()), 2.0);
    field.step = number("step").value_or(size > 0 ? size / 200 : field.step);
    if (size < 0 || field.step <= 0) {
        reject("'{}': min must not be above max, and step must be above 0", field.name);
    }
}

/// The declaration is on top of the stack.
Field readDeclaredField(lua_State* lua, const std::string& name) {
    const int top = lua_gettop(lua);
    const Value written = checkValue(lua, top, name);
    const bool isInFull = written.isObject();
    const Value traits = isInFull ? written : Value::object({{"default", written}});

    if (isInFull) {
        checkKeys(lua, top, {"default", "type", "min", "max", "step", "unit", "help", "choices"}, name);
        lua_getfield(lua, top, "default");
    }

    Field field;
    field.name = name;
    readTraits(field, traits);

    const std::string_view implied = field.choices.empty() ? typeNameOf(lua, -1) : "string";
    setType(field, traits["type"].isText() ? traits["type"].text() : implied,
            Runtime::of(lua).world().schema());
    lua_settop(lua, top);

    field.initial = zeroOf(field);
    const auto initial = field.decode(traits["default"]);
    if (!initial) {
        reject("the default of '{}': {}", name, initial.error().explanation());
    }
    field.initial = *initial;
    return field;
}

} // namespace

Fields readDeclaredFields(lua_State* lua, int table, std::string_view text,
                          std::initializer_list<std::string_view> reserved) {
    Fields fields;
    table = lua_absindex(lua, table);

    for (lua_pushnil(lua); lua_next(lua, table) != 0; lua_pop(lua, 1)) {
        const std::string name(textAt(lua, -2));
        if (!isIdentifier(name) || std::ranges::count(reserved, name) > 0) {
            reject("'{}' cannot be a name here: use letters, digits and _, and none of {}", name,
                   fmt::join(reserved.begin(), reserved.end(), ", "));
        }
        fields.push_back(readDeclaredField(lua, name));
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
