#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace diorama {

/// Remembers some of the latest entries that were put into it. It has two places for each hash, and allocates
/// only once.
template <class Entry, int HashBits>
class RecentCache {
public:
    template <class Test>
    const Entry* find(std::uint64_t hash, Test isWanted) const {
        for (std::size_t way = 0; way < 2 && !entries_.empty(); ++way) {
            if (const std::optional<Entry>& entry = entries_[placeOf(hash) + way];
                entry && isWanted(*entry)) {
                return &*entry;
            }
        }
        return nullptr;
    }

    void put(std::uint64_t hash, Entry entry) {
        entries_.resize(std::size_t{2} << HashBits);
        entries_[placeOf(hash) + 1] = std::exchange(entries_[placeOf(hash)], std::move(entry));
    }

    void clear() { entries_.clear(); }

private:
    static std::size_t placeOf(std::uint64_t hash) {
        constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
        return 2 * static_cast<std::size_t>(hash * kGoldenRatio >> (64 - HashBits));
    }

    std::vector<std::optional<Entry>> entries_;
};

} // namespace diorama
