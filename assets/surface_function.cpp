#include "assets/surface_function.h"

#include "assets/utf8.h"

#include <algorithm>
#include <fast_float/fast_float.h>
#include <map>
#include <set>
#include <span>

namespace diorama {

namespace {

constexpr std::size_t kLongestShader = 65'536;
constexpr std::size_t kMostShaderParameters = 32;

struct GlslToken {
    std::string_view text;
    int line = 1;
};

bool isWordLetter(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

bool isName(std::string_view token) {
    return isWordLetter(token.front()) && std::isdigit(static_cast<unsigned char>(token.front())) == 0;
}

struct GlslText {
    /// Words, numbers and single signs.
    std::vector<GlslToken> tokens;

    /// What follows `//`, by line.
    std::map<int, std::string_view> comments;
};

GlslText splitGlsl(std::string_view text) {
    GlslText split;
    for (int line = 1; !text.empty();) {
        std::size_t length = 1;
        if (text.starts_with("//")) {
            length = std::min(text.find_first_of("\r\n"), text.size());
            split.comments[line] = text.substr(2, length - 2);
        } else if (text.starts_with("/*")) {
            length = std::min(text.find("*/", 2), text.size() - 2) + 2;
        } else if (std::isspace(static_cast<unsigned char>(text.front())) == 0) {
            if (isWordLetter(text.front())) {
                length = std::ranges::find_if_not(text, isWordLetter) - text.begin();
            }
            split.tokens.push_back({text.substr(0, length), line});
        }

        const bool isLoneReturn = text.starts_with('\r') && !text.starts_with("\r\n");
        line += static_cast<int>(std::ranges::count(text.substr(0, length), '\n')) + (isLoneReturn ? 1 : 0);
        text.remove_prefix(length);
    }
    return split;
}

/// Those of "1.5", "true" or "vec3(1, 0, .5)". It gives none for anything else.
std::vector<float> numbersIn(std::string text) {
    if (text == "true" || text == "false") {
        return {text == "true" ? 1.0f : 0.0f};
    }
    if (const std::size_t open = text.find('('); open != std::string::npos && text.ends_with(')')) {
        text = text.substr(open + 1, text.size() - open - 2);
    }

    std::vector<float> numbers;
    std::erase_if(text, [](char letter) { return letter == ' ' || letter == 'f'; });
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(',', start), text.size());
        const auto [stop, error] =
            fast_float::from_chars(text.data() + start, text.data() + end, numbers.emplace_back());
        if (error != std::errc() || stop != text.data() + end || !std::isfinite(numbers.back())) {
            return {};
        }
        start = end + 1;
    }
    return numbers;
}

/// "@color The deep water." or "@range(0, 1) How high."
Result<void> readHint(std::string_view comment, SurfaceParameter& parameter) {
    const auto skip = [&](std::size_t count) {
        comment.remove_prefix(std::min(comment.find_first_not_of(" \t", count), comment.size()));
    };

    skip(0);
    if (comment.starts_with("@color") && parameter.type >= SurfaceParameter::Type::Vec3) {
        parameter.isColor = true;
        skip(std::string_view("@color").size());
    } else if (comment.starts_with('@')) {
        const std::size_t end = comment.find(')') + 1;
        const std::vector<float> limits = numbersIn(std::string(comment.substr(0, end)));
        if (!comment.starts_with("@range") || limits.size() != 2 || limits[0] > limits[1]) {
            return failure("a hint is @range(least, most), or for a vec3 or vec4 @color");
        }
        parameter.range = {limits[0], limits[1]};
        skip(end);
    }
    parameter.help = validUtf8(comment);
    return {};
}

/// `tokens` are those between `uniform` and its semicolon.
Result<SurfaceParameter> parameterOf(std::span<const GlslToken> tokens, std::string_view comment) {
    constexpr auto kTypes = std::to_array<std::string_view>({"bool", "float", "vec3", "vec4"});
    constexpr auto kLanes = std::to_array<std::size_t>({1, 1, 3, 4});

    if (tokens.size() < 2 || !isName(tokens[1].text) || (tokens.size() > 2 && tokens[2].text != "=")) {
        return failure("a parameter is declared as 'uniform float speed = 1.0;'");
    }
    const auto type = static_cast<std::size_t>(std::ranges::find(kTypes, tokens[0].text) - kTypes.begin());
    if (type == kTypes.size()) {
        return failure("a parameter is a bool, float, vec3 or vec4, and not '{}'", tokens[0].text);
    }

    SurfaceParameter parameter{.name = std::string(tokens[1].text),
                               .uniform = fmt::format("{}{}", SurfaceFunction::kPrefix, tokens[1].text),
                               .type = static_cast<SurfaceParameter::Type>(type)};
    if (tokens.size() > 2) {
        std::string value;
        for (const GlslToken& token : tokens.subspan(3)) {
            value += token.text;
        }

        const std::vector<float> numbers = numbersIn(value);
        if (numbers.size() != 1 && numbers.size() != kLanes.at(type)) {
            return failure("the default of '{}' must be written as plain numbers", parameter.name);
        }
        parameter.initial = glm::vec4(numbers.front());
        std::ranges::copy(numbers, &parameter.initial.x);
    }
    return readHint(comment, parameter).map([&] { return parameter; });
}

/// Takes the defaults out of `split`, since a browser refuses them.
Result<std::vector<SurfaceParameter>> takeParameters(GlslText& split) {
    std::vector<SurfaceParameter> parameters;
    std::vector<GlslToken>& tokens = split.tokens;
    for (auto token = tokens.begin(); token != tokens.end(); ++token) {
        if (token->text != "uniform") {
            continue;
        }

        const auto end = std::ranges::find(token, tokens.end(), ";", &GlslToken::text);
        const Result<SurfaceParameter> parameter =
            parameters.size() < kMostShaderParameters
                ? parameterOf({token + 1, end}, split.comments[token->line])
                : failure("a shader may have {} parameters at most", kMostShaderParameters);
        if (!parameter) {
            return failure("line {}: {}", token->line, parameter.error());
        }
        parameters.push_back(*parameter);
        tokens.erase(token + 3, end);
    }
    return parameters;
}

/// The functions, constants, uniforms and structs.
std::set<std::string_view> declaredNames(std::span<const GlslToken> tokens) {
    std::set<std::string_view> names;
    int depth = 0;
    int directiveLine = 0;
    for (std::size_t i = 0; i + 1 < tokens.size(); ++i) {
        const std::string_view text = tokens[i].text;
        directiveLine = text == "#" ? tokens[i].line : directiveLine;
        depth += text == "(" || text == "{" ? 1 : 0;
        depth -= text == ")" || text == "}" ? 1 : 0;

        if (depth == 0 && i > 0 && tokens[i].line != directiveLine && isName(text) &&
            isName(tokens[i - 1].text) &&
            std::string_view("(=;[{").find(tokens[i + 1].text) != std::string_view::npos) {
            names.insert(text);
        }
    }
    return names;
}

std::string joinGlsl(std::span<const GlslToken> tokens, const std::set<std::string_view>& renamed) {
    std::string code;
    GlslToken before;
    for (const GlslToken& token : tokens) {
        code.append(token.line - before.line, '\n');
        if (token.text.data() != before.text.data() + before.text.size()) {
            code += ' ';
        }
        if (renamed.contains(token.text) && before.text != ".") {
            code += SurfaceFunction::kPrefix;
        }
        code += token.text;
        before = token;
    }
    return code + '\n';
}

} // namespace

Result<SurfaceFunction> parseSurfaceFunction(std::string path, std::string_view text) {
    if (text.size() > kLongestShader) {
        return failure("it has {} bytes, and the limit is {}", text.size(), kLongestShader);
    }
    if (text.find('\0') != std::string_view::npos) {
        return failure("it is not UTF-8 text; save it again in that encoding");
    }

    GlslText split = splitGlsl(withoutByteOrderMark(text));
    for (const GlslToken& token : split.tokens) {
        if (static_cast<unsigned char>(token.text.front()) > '~') {
            return failure("line {}: GLSL takes only ASCII letters, apart from comments", token.line);
        }
    }

    return takeParameters(split).and_then([&](const auto& parameters) -> Result<SurfaceFunction> {
        const std::set<std::string_view> names = declaredNames(split.tokens);
        if (!names.contains("surface") && !names.contains("vertex")) {
            return failure(
                "it has neither 'void surface(inout Surface s)' nor 'void vertex(inout Vertex v)'");
        }
        for (const auto& [type, function] : {std::pair("Surface", "surface"), {"Vertex", "vertex"}}) {
            const auto use = std::ranges::find(split.tokens, type, &GlslToken::text);
            if (use != split.tokens.end() && !names.contains(function)) {
                return failure("line {}: nothing calls this, since the file has no function named '{}'",
                               use->line, function);
            }
        }
        return SurfaceFunction{std::move(path), joinGlsl(split.tokens, names), parameters,
                               names.contains("surface"), names.contains("vertex")};
    });
}

LoadedAsset loadSurfaceFunction(const std::string& path, const LoadContext& context) {
    return sharedAsset(context.read(path).and_then(
        [&](const std::string& text) { return parseSurfaceFunction(path, text); }));
}

} // namespace diorama
