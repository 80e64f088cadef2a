#include "engine/world/asset_suggestions.h"

#include "assets/asset_cache.h"
#include "engine/schema/near_miss.h"

#include <algorithm>

namespace diorama {
namespace {

std::string lowerCaseName(const std::string& path) {
    std::string name = path.substr(path.find_last_of("/:") + 1);
    for (char& letter : name) {
        letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    }
    return name;
}

} // namespace

std::string AssetSuggestions::suggest(const AssetKind& kind, const std::string& wrong) {
    Candidates& candidates = candidatesOf(kind);
    const auto [known, isNew] = candidates.suggestions.try_emplace(wrong);
    if (isNew && !std::ranges::binary_search(candidates.files, wrong)) {
        known->second = search(kind, candidates, wrong);
    }
    return known->second;
}

void AssetSuggestions::forget() {
    byKind_.clear();
    searches_ = 0;
}

AssetSuggestions::Candidates& AssetSuggestions::candidatesOf(const AssetKind& kind) {
    const auto [entry, isNew] = byKind_.try_emplace(kind.name);
    Candidates& candidates = entry->second;
    if (isNew) {
        candidates.files = assets_.filesWith(kind.extensions);
        for (const Names& paths : {candidates.files, kind.builtins}) {
            for (const std::string& path : paths) {
                candidates.byName[lowerCaseName(path)] = path;
            }
        }
    }
    return candidates;
}

std::string AssetSuggestions::search(const AssetKind& kind, const Candidates& candidates,
                                     const std::string& wrong) {
    NearMiss nearest(wrong);
    if (const auto namesake = candidates.byName.find(lowerCaseName(wrong));
        namesake != candidates.byName.end()) {
        nearest.accept(namesake->second);
    } else if (searches_++ < kMostSearches) {
        for (const Names* paths : {&candidates.files, &kind.builtins}) {
            for (const std::string& path : *paths) {
                nearest.consider(path);
            }
        }
    }
    return nearest.suggestion();
}

} // namespace diorama
