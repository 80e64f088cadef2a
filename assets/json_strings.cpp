#include "assets/json_strings.h"

#include <nlohmann/json.hpp>

namespace diorama {
namespace {

/// Just after the closing quote.
std::size_t endOfString(std::string_view json, std::size_t quote) {
    std::size_t at = quote + 1;
    while (at < json.size() && json[at] != '"') {
        at += json[at] == '\\' ? 2 : 1;
    }
    return std::min(at + 1, json.size());
}

/// The next opening quote that is not in a comment.
std::size_t nextString(std::string_view json, std::size_t from) {
    std::size_t at = json.find_first_of("\"/", from);
    while (at != std::string_view::npos && json[at] == '/') {
        const std::string_view closing = json.substr(at).starts_with("/*") ? "*/" : "\n";
        const std::size_t end = json.find(closing, at + 2);
        at = end == std::string_view::npos ? end : json.find_first_of("\"/", end + closing.size());
    }
    return at;
}

std::string unquoted(std::string_view token) {
    if (token.find('\\') == std::string_view::npos) {
        return std::string(token.substr(1, token.size() - 2));
    }

    const auto parsed = nlohmann::json::parse(token, nullptr, false);
    return parsed.is_string() ? parsed.get<std::string>() : std::string();
}

} // namespace

std::string withStringsRewritten(std::string_view json, const StringRewrite& rewrite) {
    std::string result;
    std::size_t copied = 0;
    std::string_view key;

    for (std::size_t quote = nextString(json, 0); quote != std::string_view::npos;) {
        const std::size_t end = endOfString(json, quote);
        const std::string_view token = json.substr(quote, end - quote);
        const std::size_t next = json.find_first_not_of(" \t\r\n", end);

        if (next != std::string_view::npos && json[next] == ':') {
            key = token.substr(1, token.size() - 2);
        } else if (const std::optional<std::string> text = rewrite({key, unquoted(token), quote})) {
            result += json.substr(copied, quote - copied);
            result += nlohmann::json(*text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
            copied = end;
        }
        quote = nextString(json, end);
    }
    return result.append(json.substr(copied));
}

std::size_t depthOf(std::string_view json) {
    std::ptrdiff_t depth = 0;
    std::ptrdiff_t deepest = 0;
    for (std::size_t at = 0; at < json.size(); at = json[at] == '"' ? endOfString(json, at) : at + 1) {
        depth += json[at] == '[' || json[at] == '{' ? 1 : 0;
        depth -= json[at] == ']' || json[at] == '}' ? 1 : 0;
        deepest = std::max(deepest, depth);
    }
    return deepest;
}

std::optional<std::size_t> firstComment(std::string_view json) {
    if (json.find("//") == std::string_view::npos && json.find("/*") == std::string_view::npos) {
        return std::nullopt;
    }

    for (std::size_t at = 0; at < json.size(); at = json[at] == '"' ? endOfString(json, at) : at + 1) {
        if (json[at] == '/') {
            return at;
        }
    }
    return std::nullopt;
}

} // namespace diorama
