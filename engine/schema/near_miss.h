#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace diorama {

/// Finds, among the candidates that it is shown, the one that a mistyped word was most likely meant to be.
class NearMiss {
public:
    explicit NearMiss(std::string_view word);

    void consider(std::string_view candidate);

    /// For a candidate that is known to be meant, however it is spelt.
    void accept(std::string_view candidate);

    /// "did you mean 'render'?", or empty if nothing came close.
    std::string suggestion() const;

private:
    std::string word_;
    std::string best_;
    std::size_t distanceToBeat_;
};

/// Whether `word` is not `meant`, but differs from it only by case and one letter.
bool isSlipOf(std::string_view word, std::string_view meant);

template <class Names>
std::string didYouMean(std::string_view word, const Names& candidates) {
    NearMiss search(word);
    for (const auto& candidate : candidates) {
        search.consider(candidate);
    }
    return search.suggestion();
}

/// "; did you mean 'x'?", or nothing.
inline std::string thenSuggest(const std::string& suggestion) {
    return suggestion.empty() ? "" : "; " + suggestion;
}

/// "it has 'Walk', 'Run'", with a suggestion if one comes close.
std::string suggestAmong(std::string_view word, const std::vector<std::string>& existing);

} // namespace diorama
