#include "serialization/git/path_patterns.h"

#include "assets/utf8.h"
#include <sstream>

namespace diorama {
namespace {

constexpr std::string_view kSpecialLetters = "*?[\\";

bool isSpecial(char letter) {
    return kSpecialLetters.find(letter) != std::string_view::npos;
}

/// libgit2 1.5 takes exponential time on `*a*a*a*b` and on `**/**/**/b`. It is quick with the same patterns
/// written as `*\a*\a*\a*\b` and `**/b`.
std::string withoutBacktracking(std::string_view pattern) {
    std::string quick;
    for (const char letter : pattern) {
        if (quick.ends_with('*') && !isSpecial(letter) &&
            std::string_view("/ \r\n]").find(letter) == std::string_view::npos) {
            quick += '\\';
        }
        quick += letter;

        if (quick.ends_with("/**/**/")) {
            quick.resize(quick.size() - 3);
        }
    }
    return quick;
}

} // namespace

PathPatterns::PathPatterns(const fs::path& top) : rules_(GitRepository::inMemory(top)) {
    // This answers for whatever no pattern matches, so that libgit2 asks no ignore file by itself.
    rules_.addIgnoreRules("!*\n");
}

void PathPatterns::add(std::string_view text, const std::string& folder) {
    const std::string start = folder == "." ? "" : folder + '/';
    std::string prefix = "/";
    for (const char letter : start) {
        prefix += isSpecial(letter) ? std::string{'\\', letter} : std::string{letter};
    }

    std::istringstream lines{std::string(withoutByteOrderMark(text))};

    // Each line is rewritten as it would stand in a file at the top.
    std::string rules;
    for (std::string line; std::getline(lines, line);) {
        const std::size_t last = line.find_last_not_of(" \r/");
        if (last == std::string::npos || line.starts_with('#')) {
            continue;
        }

        const bool isAnchored = line.find('/') < last;
        const std::string negation = line.starts_with('!') ? "!" : "";
        line.erase(0, line.find_first_not_of('/', negation.size()));
        rules +=
            negation + withoutBacktracking(fmt::format("{}{}{}\n", prefix, isAnchored ? "" : "**/", line));
    }
    rules_.addIgnoreRules(rules);
}

bool PathPatterns::match(const std::string& path, bool isFolder) const {
    return rules_.ignores(path + (isFolder ? "/" : ""));
}

bool PathPatterns::cover(const std::string& path) const {
    for (fs::path above = path; !above.empty(); above = above.parent_path()) {
        if (match(above, above != path)) {
            return true;
        }
    }
    return false;
}

} // namespace diorama
