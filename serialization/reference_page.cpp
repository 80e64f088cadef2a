#include "serialization/reference_page.h"

#include "serialization/json/json_writer.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

namespace diorama {
namespace {

std::string codeList(const Names& names) {
    return fmt::format("`{}`", fmt::join(names, "`, `"));
}

std::string rangeText(const Field& field) {
    if (field.min && field.max) {
        return fmt::format(", {} to {}", *field.min, *field.max);
    }
    return field.min ? fmt::format(", from {}", *field.min)
                     : (field.max ? fmt::format(", up to {}", *field.max) : "");
}

/// A plugin's help may hold anything, and must neither end a table's cell nor be read as markup.
std::string markdownText(std::string_view text) {
    std::string escaped;
    for (const char letter : text) {
        if (std::string_view("\\`*[]<>|#&").find(letter) != std::string_view::npos) {
            escaped += '\\';
        }
        escaped += letter == '\n' || letter == '\r' ? ' ' : letter;
    }
    return escaped;
}

std::string typeText(const Field& field) {
    if (field.type == FieldType::Enum) {
        return codeList(field.choices);
    }
    if (field.asset) {
        Names forms = field.asset->extensions;
        std::ranges::copy(field.asset->builtins, std::back_inserter(forms));
        return forms.empty() ? "path" : "path: " + codeList(forms);
    }
    if (field.type == FieldType::List) {
        return "list, each a " + typeText(field.item());
    }

    // In the order of FieldType.
    constexpr std::array kNames{"flag",   "whole number", "number", "2 numbers", "3 numbers",     "4 numbers",
                                "colour", "text",         "",       "",          "entity",        "object",
                                "list",   "record",       "curve",  "gradient",  "object or list"};
    return kNames.at(static_cast<std::size_t>(field.type)) +
           (field.unit.empty() ? "" : " (" + markdownText(field.unit) + ")") + rangeText(field);
}

std::string defaultText(const Field& field) {
    const Value initial = field.encode(field.initial);
    if (initial.isNull()) {
        return field.whenUnset.empty() ? "none" : field.whenUnset;
    }

    std::string json;
    appendJson(json, initial);
    return "`" + json + "`";
}

/// A row for the field, and one for each member of the records within it.
std::string fieldRows(const Field& field, std::string name) {
    std::string text = fmt::format("| `{}` | {} | {} | {} |\n", name, typeText(field), defaultText(field),
                                   markdownText(field.help));

    const Field* inner = &field;
    for (; inner->isList(); inner = &inner->item()) {
        name += "[]";
    }
    if (inner->parts) {
        for (const Field& part : *inner->parts) {
            text += fieldRows(part, name + '.' + part.name);
        }
    }
    return text;
}

std::string componentText(const ComponentType& type) {
    std::string text = fmt::format("\n### {}\n\n{}{}\n", type.name, markdownText(type.help),
                                   type.isList() ? " It is a list, and each item has these fields." : "");
    if (!type.fields.empty()) {
        text += "\n| Field | Takes | Default | Meaning |\n| --- | --- | --- | --- |\n";
    }
    for (const Field& field : type.fields) {
        text += fieldRows(field, field.name);
    }
    return text;
}

std::string policyText(const Schema& schema, const Policy& policy) {
    std::string text = fmt::format("\n## Policy `{}`\n\n{}", policy.name, markdownText(policy.help));
    for (const auto& [words, names] : {std::pair("Requires", policy.requirements),
                                       {"Conflicts with", policy.conflicts},
                                       {"Init transforms:", policy.transforms},
                                       {"Systems:", policy.systems}}) {
        if (!names.empty()) {
            text += fmt::format("\n{} {}.", words, codeList(names));
        }
    }
    text += '\n';

    for (const std::string& name : policy.components) {
        if (const ComponentType* type = schema.authored(name)) {
            text += componentText(*type);
        }
    }
    return text;
}

} // namespace

std::string referencePage(const Schema& schema) {
    std::string text = "# Policies and components\n\n`diorama schema --markdown` writes this page from the "
                       "Schema; in a project it includes the plugins.\n"
                       "Every component but `transform` also has `enabled`, as has each item of a list.\n";
    for (const Policy& policy : schema.policies) {
        text += policyText(schema, policy);
    }
    return text;
}

} // namespace diorama
