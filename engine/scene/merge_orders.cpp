#include "engine/scene/merge_orders.h"

#include "engine/scene/id_map.h"

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>

namespace diorama {
namespace {

using Order = std::vector<std::string>;

Order keeping(Order order, const std::function<bool(const std::string&)>& isKept) {
    std::erase_if(order, [&](const std::string& id) { return !isKept(id); });
    return order;
}

IdMap<std::size_t> placesIn(const Order& order) {
    IdMap<std::size_t> places;
    for (std::size_t place = 0; place < order.size(); ++place) {
        places[order[place]] = place;
    }
    return places;
}

/// How many pairs stand the other way round in the second order, counted with a Fenwick tree.
std::size_t swapsBetween(const Order& first, const Order& second) {
    const IdMap<std::size_t> places = placesIn(first);
    std::vector<std::size_t> seen(first.size() + 1);
    std::size_t swaps = 0;

    for (const std::string& id : second) {
        const std::size_t fromEnd = first.size() - places.at(id);
        for (std::size_t node = fromEnd; node > 0; node &= node - 1) {
            swaps += seen[node];
        }
        for (std::size_t node = fromEnd; node < seen.size(); node += node & -node) {
            ++seen[node];
        }
    }
    return swaps;
}

/// The order that has the swaps of both sides and no other, if there is one.
std::optional<Order> withBothReorders(const Versions<Order>& orders) {
    const auto& [base, ours, theirs] = orders;
    if (ours == theirs || base == theirs) {
        return ours;
    }
    if (base == ours) {
        return theirs;
    }
    if (base.size() != ours.size() ||
        swapsBetween(ours, theirs) != swapsBetween(base, ours) + swapsBetween(base, theirs)) {
        return std::nullopt;
    }

    // No pair was swapped twice, so each one moves by the sum of what the sides moved it.
    const IdMap<std::size_t> inOurs = placesIn(ours);
    const IdMap<std::size_t> inTheirs = placesIn(theirs);
    Order merged(base.size());
    for (std::size_t old = 0; old < base.size(); ++old) {
        const std::size_t place = inOurs.at(base[old]) + inTheirs.at(base[old]) - old;
        if (place >= merged.size() || !merged[place].empty()) {
            return std::nullopt;
        }
        merged[place] = base[old];
    }
    return merged;
}

} // namespace

MergedOrder mergeOrders(const Versions<Order>& lists, const std::function<bool(const std::string&)>& stays) {
    Order ours = keeping(lists.ours, stays);
    const Order theirs = keeping(lists.theirs, stays);
    if (ours == theirs) {
        return {std::move(ours)};
    }

    const std::set<std::string> inOurs(ours.begin(), ours.end());
    const std::set<std::string> inTheirs(theirs.begin(), theirs.end());
    const auto isShared = [&](const std::string& id) { return inOurs.contains(id) && inTheirs.contains(id); };

    // By the shared one that they follow, which is none at the start.
    std::map<std::optional<std::string>, std::array<Order, 2>> additions;
    for (const int side : {0, 1}) {
        std::optional<std::string> anchor;
        for (const std::string& id : side == 0 ? ours : theirs) {
            if (isShared(id)) {
                anchor = id;
            } else {
                additions[anchor].at(side).push_back(id);
            }
        }
    }

    const Versions<Order> shared{keeping(lists.base, isShared), keeping(ours, isShared),
                                 keeping(theirs, isShared)};
    const std::optional<Order> agreed = withBothReorders(shared);

    MergedOrder merged{.isDisputed = !agreed};
    const auto addAfter = [&](const std::optional<std::string>& anchor) {
        std::array<Order, 2>& runs = additions[anchor];
        std::ranges::sort(runs);
        for (const Order& run : runs) {
            merged.order.insert(merged.order.end(), run.begin(), run.end());
        }
    };

    addAfter(std::nullopt);
    for (const std::string& id : agreed.value_or(shared.ours)) {
        merged.order.push_back(id);
        addAfter(id);
    }
    return merged;
}

} // namespace diorama
