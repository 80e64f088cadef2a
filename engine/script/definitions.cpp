#include "engine/script/definitions.h"

#include "script/api.lua.h"

#include <algorithm>
#include <fmt/ranges.h>
#include <set>

namespace diorama {
namespace {

std::string luaTypeOf(const Field& field) {
    if (field.type == FieldType::List) {
        return fmt::format("({})[]", luaTypeOf(field.item()));
    }
    if (field.type == FieldType::Record) {
        Names members;
        for (const Field& part : *field.parts) {
            members.push_back(part.name + ": " + luaTypeOf(part));
        }
        return fmt::format("{{ {} }}", fmt::join(members, ", "));
    }

    // In the order of FieldType.
    constexpr std::array kTypes{"boolean", "integer", "number", "Vector",   "Vector",  "Vector",
                                "Color",   "string",  "",       "string",   "Entity?", "table",
                                "",        "",        "Curve",  "Gradient", "table"};

    const std::string type = field.type == FieldType::Enum
                                 ? fmt::format("\"{}\"", fmt::join(field.choices, "\"|\""))
                                 : kTypes.at(static_cast<std::size_t>(field.type));
    return field.initial.index() == 0 ? type + "?" : type;
}

const char* luaTypeOf(DatumType type) {
    return std::array{"nil",    "boolean", "number",   "string",  "Vector", "Color|string|number[]",
                      "Entity", "any",     "Entity[]", "Vector[]"}
        .at(static_cast<std::size_t>(type));
}

/// A plugin's help may have several lines, of which all but the first would be read as code.
std::string oneLine(std::string text) {
    std::ranges::replace_if(
        text, [](char letter) { return letter == '\n' || letter == '\r'; }, ' ');
    return text;
}

std::string componentClass(const ComponentType& type) {
    std::string text = fmt::format("\n---{}\n---@class Component.{}\n---@field live boolean\n",
                                   oneLine(type.help), type.name);
    if (type.switchable || type.isList()) {
        text += "---@field enabled boolean\n";
    }

    for (const Field& field : type.fields) {
        text += oneLine(fmt::format("---@field {} {}{}{}", field.name, luaTypeOf(field),
                                    field.help.empty() ? "" : " ", field.help)) +
                '\n';
    }
    return text;
}

std::string functionStub(const std::string& name, const std::string& help,
                         std::span<const Parameter> parameters, std::span<const Parameter> results) {
    std::string text = fmt::format("\n---{}\n", help);

    Names names;
    for (const Parameter& parameter : parameters) {
        text += fmt::format("---@param {}{} {}\n", parameter.name, parameter.optional ? "?" : "",
                            luaTypeOf(parameter.type));
        names.push_back(parameter.name);
    }

    for (const Parameter& result : results) {
        text += fmt::format("---@return {}{}\n",
                            result.type == DatumType::Color ? "Color" : luaTypeOf(result.type),
                            result.optional ? "?" : "");
    }
    if (parameters.size() == 1 && parameters.front().type == DatumType::Vector) {
        text += fmt::format("---@overload fun({}x: number, y: number, z: number)\n",
                            name.find(':') != std::string::npos ? "self, " : "");
    }
    return text + fmt::format("function {}({}) end\n", name, fmt::join(names, ", "));
}

} // namespace

std::string luaDefinitions(const Schema& schema) {
    std::string text = kApiLua;
    std::string members = "\n---@class Entity\n";

    for (const ComponentType& type : schema.components) {
        if ((!type.derived || !type.fields.empty()) && !type.name.starts_with(kHiddenPrefix)) {
            text += componentClass(type);
            members += fmt::format("---@field {0} Component.{0}{1} Nil if it has none.\n", type.name,
                                   type.isList() ? "[]" : "");
        }
    }
    text += members;

    std::set<std::string> tables{"entity", "world"};
    for (const Function& function : schema.functions) {
        if (function.name.starts_with(kHiddenPrefix)) {
            continue;
        }

        const std::string owner = function.name.substr(0, function.name.find_first_of(":."));
        if (tables.insert(owner).second) {
            text += fmt::format("\n{} = {{}}\n", owner);
        }
        text +=
            functionStub(function.name, function.help,
                         std::span(function.parameters).subspan(owner == "entity" ? 1 : 0), function.results);
    }

    for (const EventType& event : schema.events) {
        text += functionStub("script:" + event.name, event.help, event.parameters, {});
    }
    return text;
}

} // namespace diorama
