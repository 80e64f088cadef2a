#include "assets/json_strings.h"

#include "assets/files.h"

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

/// The next opening quote that is not in a comment. It follows the brackets and commas on the way.
std::size_t nextString(std::string_view json, std::size_t from, std::vector<JsonStep>& steps) {
    for (std::size_t at = from; at < json.size(); ++at) {
        const char mark = json[at];
        if (mark == '"') {
            return at;
        }

        if (mark == '/') {
            const std::string_view closing = json.substr(at).starts_with("/*") ? "*/" : "\n";
            at = std::min(json.find(closing, at + 2), json.size()) + closing.size() - 1;
        } else if (mark == '{' || mark == '[') {
            steps.push_back({.index = mark == '[' ? std::optional<std::size_t>(0) : std::nullopt});
        } else if ((mark == '}' || mark == ']') && !steps.empty()) {
            steps.pop_back();
        } else if (mark == ',' && !steps.empty() && steps.back().index) {
            ++*steps.back().index;
        }
    }
    return std::string_view::npos;
}

std::string unquoted(std::string_view token) {
    if (token.find('\\') == std::string_view::npos) {
        return std::string(token.substr(1, token.size() - 2));
    }

    const auto parsed = nlohmann::json::parse(token, nullptr, false);
    return parsed.is_string() ? parsed.get<std::string>() : std::string();
}

/// The lines of a comment, less the spaces and stars that frame them.
std::string commentText(std::string_view body) {
    std::string text;
    for (std::size_t start = 0; start < body.size();) {
        const std::size_t end = std::min(body.find('\n', start), body.size());
        std::string_view line = body.substr(start, end - start);
        line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
        line.remove_prefix(line == "*" || line.starts_with("* ") || line.starts_with("*\r") ? 1 : 0);
        line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
        line = line.substr(0, line.find_last_not_of(" \t\r") + 1);

        if (!text.empty() && !line.empty()) {
            text += '\n';
        }
        text += line;
        start = end + 1;
    }
    return text;
}

class CommentScanner {
public:
    CommentScanner(std::string_view json, std::string_view list) : json_(json), list_(list) {}

    std::vector<JsonComment> scan() {
        for (std::size_t at = 0; at < json_.size();) {
            if (json_[at] == '"') {
                at = takeString(at);
            } else if (json_[at] == '/') {
                at = takeComment(at);
            } else {
                takeMark(json_[at++]);
            }
        }

        // Those at the end of the list have nothing to stand before.
        for (JsonComment& comment : comments_) {
            if (comment.item >= items_) {
                comment.item.reset();
            }
        }
        return std::move(comments_);
    }

private:
    static constexpr int kListDepth = 2;

    std::size_t takeString(std::size_t quote) {
        const std::size_t end = endOfString(json_, quote);
        if (depth_ < kListDepth) {
            isAtList_ = equalIgnoringCase(json_.substr(quote + 1, end - quote - 2), list_);
        }
        return end;
    }

    std::size_t takeComment(std::size_t slash) {
        const bool isBlock = json_.substr(slash).starts_with("/*");
        const std::size_t end = std::min(json_.find(isBlock ? "*/" : "\n", slash + 2), json_.size());

        JsonComment comment{commentText(json_.substr(slash + 2, end - slash - 2))};
        if (isAtList_ && depth_ >= kListDepth) {
            comment.item = items_ > 0 && (depth_ > kListDepth || followsItem_) ? items_ - 1 : items_;
        }
        if (!comment.text.empty()) {
            comments_.push_back(std::move(comment));
        }
        return isBlock ? end + 2 : end;
    }

    void takeMark(char mark) {
        if (mark == '{' || mark == '[') {
            items_ += isAtList_ && depth_ == kListDepth && mark == '{' ? 1 : 0;
            ++depth_;
        } else if (mark == '}' || mark == ']') {
            followsItem_ = --depth_ == kListDepth;
        } else if (mark == '\n') {
            followsItem_ = false;
        }
    }

    std::string_view json_;
    std::string_view list_;
    std::vector<JsonComment> comments_;
    int depth_ = 0;
    std::size_t items_ = 0;
    bool isAtList_ = false;
    bool followsItem_ = false;
};

} // namespace

std::string withStringsRewritten(std::string_view json, const StringRewrite& rewrite) {
    std::string result;
    std::size_t copied = 0;
    std::string_view key;
    std::vector<JsonStep> steps;

    for (std::size_t quote = nextString(json, 0, steps); quote != std::string_view::npos;) {
        const std::size_t end = endOfString(json, quote);
        const std::string_view token = json.substr(quote, end - quote);
        const std::size_t next = json.find_first_not_of(" \t\r\n", end);

        if (next != std::string_view::npos && json[next] == ':') {
            key = token.substr(1, token.size() - 2);
            if (!steps.empty()) {
                steps.back().key = key;
            }
        } else if (const std::optional<std::string> text = rewrite({key, unquoted(token), quote, steps})) {
            result += json.substr(copied, quote - copied);
            result += nlohmann::json(*text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
            copied = end;
        }
        quote = nextString(json, end, steps);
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

std::vector<JsonComment> commentsIn(std::string_view json, std::string_view list) {
    if (json.find("//") == std::string_view::npos && json.find("/*") == std::string_view::npos) {
        return {};
    }
    return CommentScanner(json, list).scan();
}

} // namespace diorama
