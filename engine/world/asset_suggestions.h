#pragma once

#include "engine/schema/descriptions.h"

#include <map>

namespace diorama {

/// Says which of a project's files a wrong path was likely meant to be.
class AssetSuggestions {
public:
    explicit AssetSuggestions(AssetCache& assets) : assets_(assets) {}

    /// "did you mean 'x'?", or empty.
    std::string suggest(const AssetKind& kind, const std::string& wrong);

    /// For when the files may have changed.
    void forget();

private:
    struct Candidates {
        /// Sorted.
        Names files;

        /// By the file's name in lower case, and a builtin by its name without the prefix.
        std::map<std::string, std::string> byName;
        std::map<std::string, std::string> suggestions;
    };

    Candidates& candidatesOf(const AssetKind& kind);
    std::string search(const AssetKind& kind, const Candidates& candidates, const std::string& wrong);

    /// A search for a typing slip reads every name, so only the first few wrong paths get one.
    static constexpr int kMostSearches = 20;

    AssetCache& assets_;
    std::map<std::string, Candidates> byKind_;
    int searches_ = 0;
};

} // namespace diorama
