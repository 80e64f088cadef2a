#include "engine/schema/near_miss.h"

#include <algorithm>
#include <cctype>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <numeric>
#include <vector>

namespace diorama {
namespace {

constexpr std::size_t kLongestWord = 256;

bool sameLetter(char a, char b) {
    return std::tolower(static_cast<unsigned char>(a)) == std::tolower(static_cast<unsigned char>(b));
}

/// Counts insertions, deletions, replacements and swaps of neighbours, ignoring case.
std::size_t editDistance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> beforeLast(b.size() + 1);
    std::vector<std::size_t> last(b.size() + 1);
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);

    for (std::size_t i = 1; i <= a.size(); ++i) {
        beforeLast.swap(last);
        last.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= b.size(); ++j) {
            row[j] = std::min(
                {last[j] + 1, row[j - 1] + 1, last[j - 1] + (sameLetter(a[i - 1], b[j - 1]) ? 0 : 1)});
            if (i > 1 && j > 1 && sameLetter(a[i - 1], b[j - 2]) && sameLetter(a[i - 2], b[j - 1])) {
                row[j] = std::min(row[j], beforeLast[j - 2] + 1);
            }
        }
    }
    return row.back();
}

} // namespace

NearMiss::NearMiss(std::string_view word)
    : word_(word), distanceToBeat_(std::min<std::size_t>((word.size() + 1) / 3, 3) + 1) {}

void NearMiss::consider(std::string_view candidate) {
    const std::size_t longer = std::max(word_.size(), candidate.size());
    const std::size_t shorter = std::min(word_.size(), candidate.size());
    if (longer > kLongestWord || longer - shorter >= distanceToBeat_ || candidate == word_) {
        return;
    }

    if (const std::size_t distance = editDistance(word_, candidate); distance < distanceToBeat_) {
        best_ = candidate;
        distanceToBeat_ = distance;
    }
}

void NearMiss::accept(std::string_view candidate) {
    best_ = candidate;
    distanceToBeat_ = 0;
}

std::string NearMiss::suggestion() const {
    return best_.empty() ? "" : "did you mean '" + best_ + "'?";
}

bool isSlipOf(std::string_view word, std::string_view meant) {
    return word != meant && word.size() <= kLongestWord && editDistance(word, meant) <= 1;
}

std::string suggestAmong(std::string_view word, const std::vector<std::string>& existing) {
    constexpr std::size_t kMostListed = 100;
    if (existing.empty()) {
        return "it has none";
    }

    const std::string suggestion = didYouMean(word, existing);
    const std::size_t listed = std::min(existing.size(), kMostListed);
    return fmt::format("it has '{}'{}{}", fmt::join(existing.begin(), existing.begin() + listed, "', '"),
                       listed < existing.size() ? fmt::format(" and {} more", existing.size() - listed) : "",
                       thenSuggest(suggestion));
}

} // namespace diorama
