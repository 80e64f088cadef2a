#pragma once

#include <functional>
#include <string>
#include <vector>

namespace diorama {

template <class T>
struct Versions {
    T base;
    T ours;
    T theirs;
};

struct MergedOrder {
    std::vector<std::string> order;

    /// No order does what both sides asked for, so this one is ours.
    bool isDisputed = false;
};

/// Orders those for which `stays`. Any two that a side has swapped end up swapped, and what a side has added
/// keeps its place after the same neighbour.
MergedOrder mergeOrders(const Versions<std::vector<std::string>>& lists,
                        const std::function<bool(const std::string&)>& stays);

} // namespace diorama
