#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace diorama {

/// Patterns as in .gitignore: `*`, `?`, `[a-z]`, `**`, `!`, and a leading or trailing `/`.
class IgnoreRules {
public:
    /// Adds the lines of a file in `folder`, which is a project path ending in '/', or empty for the root.
    void add(std::string_view lines, const std::string& folder);

    /// The last rule that matches a project path decides.
    bool ignores(std::string_view path, bool isFolder) const;

private:
    struct Rule {
        std::string folder;
        std::string pattern;
        bool keeps = false;
        bool foldersOnly = false;
    };

    std::vector<Rule> rules_;
};

} // namespace diorama
