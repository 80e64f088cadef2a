#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <memory>
#include <utility>
#include <vector>

namespace diorama {

/// A value for each index, kept in pages. A page is made when one of its values is first written, and never
/// moves, so growing copies nothing and a few high indices cost little.
template <class T>
class Column {
public:
    /// Null if nothing near it was ever made.
    const T* find(std::size_t index) const {
        const std::size_t page = index / kPageSize;
        return page < pages_.size() && pages_[page] ? &(*this)[index] : nullptr;
    }

    T* find(std::size_t index) { return const_cast<T*>(std::as_const(*this).find(index)); }

    /// It starts with its default.
    T& make(std::size_t index) {
        if (find(index) == nullptr) {
            addPage(index / kPageSize);
        }
        return (*this)[index];
    }

    /// It must have been made.
    const T& operator[](std::size_t index) const { return (*pages_[index / kPageSize])[index % kPageSize]; }
    T& operator[](std::size_t index) { return (*pages_[index / kPageSize])[index % kPageSize]; }

private:
    /// Small enough for the allocator to put it where other things were freed.
    static constexpr std::size_t kPageSize = std::bit_floor(std::size_t{8192} / sizeof(T));
    using Page = std::array<T, kPageSize>;

    void addPage(std::size_t page) {
        pages_.resize(std::max(pages_.size(), page + 1));
        pages_[page] = std::make_unique<Page>();
    }

    std::vector<std::unique_ptr<Page>> pages_;
};

} // namespace diorama
