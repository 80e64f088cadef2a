#include "engine/script/literal_paths.h"

#include <algorithm>
#include <cctype>

namespace diorama {
namespace {

struct LuaToken {
    /// For a string, what stands between its quotes.
    std::string_view text;
    bool isString = false;
    std::size_t offset = 0;

    bool is(std::string_view word) const { return !isString && text == word; }
};

/// Just after the long string or comment, such as [==[...]==], that begins at `at`. If none does, `at`.
std::size_t endOfLongBracket(std::string_view code, std::size_t at) {
    const std::size_t second =
        code.substr(at).starts_with('[') ? code.find_first_not_of('=', at + 1) : std::string_view::npos;
    if (second == std::string_view::npos || code[second] != '[') {
        return at;
    }

    const std::string closing = ']' + std::string(second - at - 1, '=') + ']';
    const std::size_t end = code.find(closing, second);
    return end == std::string_view::npos ? code.size() : end + closing.size();
}

std::vector<LuaToken> tokensOf(std::string_view code) {
    const auto isInName = [&](std::size_t at) {
        return at < code.size() &&
               (std::isalnum(static_cast<unsigned char>(code[at])) != 0 || code[at] == '_');
    };

    std::vector<LuaToken> tokens;
    for (std::size_t at = 0, end = 0;
         (at = code.find_first_not_of(" \t\r\n", end)) != std::string_view::npos;) {
        if (code.substr(at).starts_with("--")) {
            end = endOfLongBracket(code, at + 2);
            if (end == at + 2) {
                end = code.find('\n', at);
            }
        } else if (code[at] == '"' || code[at] == '\'') {
            for (end = at + 1; end < code.size() && code[end] != code[at];) {
                end += code[end] == '\\' ? 2 : 1;
            }
            tokens.push_back({code.substr(at + 1, end - at - 1), true, at});
            ++end;
        } else {
            end = std::max(endOfLongBracket(code, at), at + 1);
            while (isInName(at) && isInName(end)) {
                ++end;
            }
            tokens.push_back({code.substr(at, end - at), false, at});
        }
    }
    return tokens;
}

} // namespace

std::vector<LiteralPath> literalPathsIn(std::string_view code) {
    const std::vector<LuaToken> tokens = tokensOf(code);
    const auto is = [&](std::size_t index, std::string_view word) {
        return index < tokens.size() && tokens[index].is(word);
    };

    std::vector<LiteralPath> paths;
    std::size_t counted = 0;
    int line = 1;
    for (std::size_t i = 0; i < tokens.size(); ++i) {
        const bool isEnclosed = is(i - 1, "(");
        if (!tokens[i].isString || tokens[i].text.find('\\') != std::string_view::npos ||
            (isEnclosed && !is(i + 1, ")") && !is(i + 1, ","))) {
            continue;
        }

        // Before the first token the index wraps round, and names none.
        const std::size_t name = i - (isEnclosed ? 2 : 1);
        const bool isMethod = is(name - 1, ":");
        LiteralPath literal{.path = std::string(tokens[i].text)};
        if (is(name, "require") && !isMethod && !is(name - 1, ".")) {
            std::ranges::replace(literal.path, '.', '/');
            literal = {"require", literal.path + ".lua"};
        } else if (isMethod && is(name - 2, "world") &&
                   (is(name, "load") || is(name, "loadInBackground") || is(name, "spawn"))) {
            literal.call = "world:" + std::string(tokens[name].text);
        } else if (isMethod && is(name, "addScript")) {
            literal.call = "addScript";
        } else {
            continue;
        }

        line += static_cast<int>(std::ranges::count(code.substr(counted, tokens[i].offset - counted), '\n'));
        counted = tokens[i].offset;
        literal.line = line;
        paths.push_back(std::move(literal));
    }
    return paths;
}

std::vector<std::string> stringsIn(std::string_view code) {
    std::vector<std::string> strings;
    for (const LuaToken& token : tokensOf(code)) {
        if (token.isString) {
            strings.emplace_back(token.text);
        }
    }
    return strings;
}

} // namespace diorama
