#include "serialization/ignore_rules.h"

#include <ranges>
#include <sstream>

namespace diorama {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;

bool inSet(std::string_view set, char letter) {
    const bool negated = set.starts_with('!') || set.starts_with('^');
    for (std::size_t i = negated ? 1 : 0; i < set.size(); ++i) {
        const char low = set[i];
        i += i + 2 < set.size() && set[i + 1] == '-' ? 2 : 0;
        if (letter >= low && letter <= set[i]) {
            return !negated;
        }
    }
    return negated;
}

/// The length of the pattern's first element if it matches the letter, else 0.
std::size_t matchLetter(std::string_view pattern, char letter) {
    if (pattern.front() == '\\' && pattern.size() > 1) {
        return pattern[1] == letter ? 2 : 0;
    }
    if (const std::size_t end = pattern.find(']', 2); pattern.front() == '[' && end != kNowhere) {
        return letter != '/' && inSet(pattern.substr(1, end - 1), letter) ? end + 1 : 0;
    }
    return pattern.front() == letter || (pattern.front() == '?' && letter != '/') ? 1 : 0;
}

bool matches(std::string_view pattern, std::string_view path) {
    while (!pattern.empty() && pattern.front() != '*') {
        const std::size_t length = path.empty() ? 0 : matchLetter(pattern, path.front());
        if (length == 0) {
            return false;
        }
        pattern.remove_prefix(length);
        path.remove_prefix(1);
    }

    if (pattern.empty() || pattern == "**") {
        return pattern.empty() == path.empty();
    }
    if (pattern.starts_with("**/")) {
        const std::size_t slash = path.find('/');
        return matches(pattern.substr(3), path) ||
               (slash != kNowhere && matches(pattern, path.substr(slash + 1)));
    }
    return matches(pattern.substr(1), path) ||
           (!path.empty() && path.front() != '/' && matches(pattern, path.substr(1)));
}

} // namespace

void IgnoreRules::add(std::string_view lines, const std::string& folder) {
    std::istringstream stream{std::string(lines)};
    for (std::string line; std::getline(stream, line);) {
        line.erase(line.find_last_not_of(" \r") + 1);
        if (line.empty() || line.starts_with('#')) {
            continue;
        }

        Rule rule{.folder = folder, .keeps = line.starts_with('!'), .foldersOnly = line.ends_with('/')};
        line =
            line.substr(rule.keeps ? 1 : 0, line.size() - (rule.keeps ? 1 : 0) - (rule.foldersOnly ? 1 : 0));

        // A slash ties a pattern to the folder of its file; without one it matches at any depth.
        rule.pattern = line.find('/') == kNowhere ? "**/" + line : line.substr(line.starts_with('/') ? 1 : 0);
        rules_.push_back(std::move(rule));
    }
}

bool IgnoreRules::ignores(std::string_view path, bool isFolder) const {
    for (const Rule& rule : rules_ | std::views::reverse) {
        if ((isFolder || !rule.foldersOnly) && path.starts_with(rule.folder) &&
            matches(rule.pattern, path.substr(rule.folder.size()))) {
            return !rule.keeps;
        }
    }
    return false;
}

} // namespace diorama
