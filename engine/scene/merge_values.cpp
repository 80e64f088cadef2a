#include "engine/scene/merge_values.h"

#include <array>
#include <map>
#include <set>

namespace diorama {
namespace {

using Order = std::vector<std::string>;

bool holds(const MaybeValue& list, const Value& item) {
    return list && std::ranges::count(list->items(), item) > 0;
}

/// For a list in which only what it holds matters.
MaybeValue mergeSets(const Versions<MaybeValue>& values) {
    std::vector<Value> items;
    const auto& [base, ours, theirs] = values;

    // In an order that does not depend on which side is ours.
    for (const MaybeValue& side : {base, exactText(ours) < exactText(theirs) ? ours : theirs, ours, theirs}) {
        for (const Value& item : side ? side->items() : std::span<const Value>()) {
            if ((!holds(base, item) || (holds(ours, item) && holds(theirs, item))) &&
                std::ranges::count(items, item) == 0) {
                items.push_back(item);
            }
        }
    }
    return items.empty() ? std::nullopt : MaybeValue(Value::list(std::move(items)));
}

MaybeValue mergeParts(const Versions<MaybeValue>& values, bool areItems, const std::string& entity,
                      const Path& path, std::vector<Conflict>& conflicts) {
    // One side may have written the keys that were only implied.
    const auto partOf = [&](const MaybeValue& whole, const std::string& step) {
        const MaybeValue part = valueBelow(whole, step);
        return areItems && part
                   ? part->without("key").with(
                         "key", step,
                         stepsOf(part->without("key")).empty() ? "" : stepsOf(part->without("key")).front())
                   : part;
    };

    std::vector<Member> members;
    std::vector<Value> items;
    for (const std::string& step :
         mergeOrders({stepsOf(values.base), stepsOf(values.ours), stepsOf(values.theirs)},
                     [](const std::string&) { return true; })) {
        const Versions<MaybeValue> parts{partOf(values.base, step), partOf(values.ours, step),
                                         partOf(values.theirs, step)};

        // A list item or a component goes or stays whole. The changed fields alone would make one that nobody
        // had.
        const bool isUnit =
            areItems || (path == Path{kComponentsKey} && parts.base && parts.base->isObject());
        const bool isDisputed = isUnit && parts.base && (!parts.ours || !parts.theirs) &&
                                parts.base != (parts.ours ? parts.ours : parts.theirs);
        if (isDisputed) {
            conflicts.push_back({entity, path / step, parts.base, parts.ours, parts.theirs});
        }

        if (const MaybeValue merged =
                isDisputed ? parts.ours : mergeValues(parts, entity, path / step, conflicts)) {
            areItems ? items.push_back(*merged) : members.push_back({step, *merged});
        }
    }

    if (members.empty() && items.empty() && (!values.ours || !values.theirs)) {
        return std::nullopt;
    }
    return areItems ? Value::list(std::move(items)) : Value::object(std::move(members));
}

Order keeping(Order order, const std::function<bool(const std::string&)>& isKept) {
    std::erase_if(order, [&](const std::string& id) { return !isKept(id); });
    return order;
}

} // namespace

MaybeValue mergeValues(const Versions<MaybeValue>& values, const std::string& entity, const Path& path,
                       std::vector<Conflict>& conflicts) {
    const auto& [base, ours, theirs] = values;
    if (ours == theirs || base == theirs) {
        return ours;
    }
    if (base == ours) {
        return theirs;
    }

    const auto isList = [](const MaybeValue& value) { return !value || value->isList(); };
    if (path == Path{entity.empty() ? kConflictsKey : "policies"} && isList(base) && isList(ours) &&
        isList(theirs)) {
        return mergeSets(values);
    }

    // An edit can name only a whole key at the top of the scene.
    const bool areRecords = isRecord(base) && isRecord(ours) && isRecord(theirs);
    const bool areItems = path.size() == 2 && path[0] == kComponentsKey && isItemList(base) &&
                          isItemList(ours) && isItemList(theirs);
    if (path.empty() || (!entity.empty() && (areRecords || areItems))) {
        return mergeParts(values, areItems, entity, path, conflicts);
    }

    conflicts.push_back({entity, path, base, ours, theirs});
    return ours;
}

std::vector<std::string> mergeOrders(const Versions<std::vector<std::string>>& lists,
                                     const std::function<bool(const std::string&)>& stays) {
    Order ours = keeping(lists.ours, stays);
    const Order theirs = keeping(lists.theirs, stays);
    if (ours == theirs) {
        return ours;
    }

    const std::set<std::string> inOurs(ours.begin(), ours.end());
    const std::set<std::string> inTheirs(theirs.begin(), theirs.end());
    const auto isShared = [&](const std::string& id) { return inOurs.contains(id) && inTheirs.contains(id); };
    const bool weReordered = keeping(ours, isShared) != keeping(lists.base, isShared);

    // By the shared one that they follow, which is none at the start.
    std::map<std::optional<std::string>, std::array<Order, 2>> additions;
    for (const int side : {0, 1}) {
        std::optional<std::string> anchor;
        for (const std::string& id : side == 0 ? ours : theirs) {
            isShared(id) ? void(anchor = id) : additions[anchor].at(side).push_back(id);
        }
    }

    Order merged;
    const auto addAfter = [&](const std::optional<std::string>& anchor) {
        std::array<Order, 2>& runs = additions[anchor];
        std::ranges::sort(runs);
        for (const Order& run : runs) {
            merged.insert(merged.end(), run.begin(), run.end());
        }
    };

    addAfter(std::nullopt);
    for (const std::string& id : keeping(weReordered ? ours : theirs, isShared)) {
        merged.push_back(id);
        addAfter(id);
    }
    return merged;
}

} // namespace diorama
