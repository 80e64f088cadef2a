#pragma once

#include "serialization/git/repository.h"

#include <string>
#include <string_view>

namespace diorama {

/// Patterns that are written as the lines of a .gitignore are. libgit2 matches them, and the last match wins.
class PathPatterns {
public:
    /// Paths are given from `top`, which must exist.
    explicit PathPatterns(const fs::path& top);

    /// Takes the lines of a file that lies in `folder`.
    void add(std::string_view text, const std::string& folder = ".");

    bool match(const std::string& path, bool isFolder) const;

    /// Whether a file matches, or a folder above it.
    bool cover(const std::string& path) const;

private:
    GitRepository rules_;
};

} // namespace diorama
