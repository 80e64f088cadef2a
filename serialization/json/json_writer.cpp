#include "serialization/json/json_writer.h"

#include "assets/utf8.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace diorama {
namespace {

template <class Part, class Append>
void appendParts(std::string& out, std::string_view brackets, std::span<const Part> parts, bool spread,
                 int indent, Append append) {
    out += brackets.front();
    for (const Part& part : parts) {
        if (&part != parts.data()) {
            out += ',';
        }
        if (spread) {
            out.append("\n").append(indent + 2, ' ');
        } else if (&part != parts.data()) {
            out += ' ';
        }
        append(part);
    }

    if (spread && !parts.empty()) {
        out.append("\n").append(indent, ' ');
    }
    out += brackets.back();
}

} // namespace

void appendQuoted(std::string& out, std::string_view text) {
    constexpr std::string_view kSpecial = "\"\\\b\f\n\r\t";
    constexpr std::string_view kEscapes = "\"\\bfnrt";

    const auto isPlain = [](char letter) {
        return static_cast<unsigned char>(letter) >= ' ' && letter != '"' && letter != '\\';
    };
    const auto isPlainAscii = [&](char letter) {
        return isPlain(letter) && static_cast<unsigned char>(letter) < 0x80;
    };
    const std::size_t plain = std::ranges::find_if_not(text, isPlainAscii) - text.begin();
    if (plain < text.size() && !isUtf8(text)) {
        appendQuoted(out, validUtf8(text));
        return;
    }

    out += '"';
    out += text.substr(0, plain);
    for (const char letter : text.substr(plain)) {
        if (isPlain(letter)) {
            out += letter;
        } else if (const std::size_t special = kSpecial.find(letter); special != std::string_view::npos) {
            out += {'\\', kEscapes[special]};
        } else {
            out += fmt::format("\\u{:04x}", static_cast<int>(letter));
        }
    }
    out += '"';
}

void appendJson(std::string& out, const Value& value, int levels, int indent) {
    switch (value.kind()) {
    case Value::Kind::Null:
        out += "null";
        break;
    case Value::Kind::Bool:
        out += value.flag() ? "true" : "false";
        break;
    case Value::Kind::Number:
        if (std::isfinite(value.number())) {
            value.appendDigits(out);
        } else {
            out += "null";
        }
        break;
    case Value::Kind::Text:
        appendQuoted(out, value.text());
        break;
    case Value::Kind::List:
        appendParts(out, "[]", value.items(),
                    levels > 0 && std::ranges::any_of(value.items(), &Value::isObject), indent,
                    [&](const Value& item) { appendJson(out, item, levels - 1, indent + 2); });
        break;
    case Value::Kind::Object:
        appendParts(out, "{}", value.members(), levels > 0, indent, [&](const Member& member) {
            appendQuoted(out, member.key);
            out += ": ";
            appendJson(out, member.value, levels - 1, indent + 2);
        });
        break;
    }
}

std::string jsonDocument(const Value& value, int levels) {
    std::string text;
    appendJson(text, value, levels);
    return text + '\n';
}

} // namespace diorama
