#include "engine/scene/merge_values.h"

#include "engine/scene/instance.h"

namespace diorama {
namespace {

bool holds(const MaybeValue& list, const Value& item) {
    return list && std::ranges::count(list->items(), item) > 0;
}

/// For a list in which only what it holds matters.
MaybeValue mergeSets(const Versions<MaybeValue>& values) {
    std::vector<Value> items;
    const auto& [base, ours, theirs] = values;

    // In an order that does not depend on which side is ours.
    for (const MaybeValue& side : {base, exactText(ours) < exactText(theirs) ? ours : theirs, ours, theirs}) {
        if (side) {
            for (const Value& item : side->items()) {
                if ((!holds(base, item) || (holds(ours, item) && holds(theirs, item))) &&
                    std::ranges::count(items, item) == 0) {
                    items.push_back(item);
                }
            }
        }
    }
    return items.empty() ? std::nullopt : MaybeValue(Value::list(std::move(items)));
}

MaybeValue mergeParts(const Versions<MaybeValue>& values, bool areItems, const std::string& entity,
                      const Path& path, std::vector<Conflict>& conflicts) {
    // One side may have written the keys that were only implied.
    const auto partOf = [&](const MaybeValue& whole, const std::string& step) {
        MaybeValue part = valueBelow(whole, step);
        if (areItems && part) {
            const Value fields = part->without("key");
            part = fields.with("key", step, fields.members().empty() ? "" : fields.members().front().key);
        }
        return part;
    };

    const Versions<Names> steps{stepsOf(values.base), stepsOf(values.ours), stepsOf(values.theirs)};
    const auto any = [](const std::string&) { return true; };

    const Names order = areItems ? mergeOrdersAt({entity, path / kItemOrderStep}, steps, any, conflicts)
                                 : mergeOrders(steps, any).order;

    std::vector<Member> members;
    std::vector<Value> items;
    for (const std::string& step : order) {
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
            if (areItems) {
                items.push_back(*merged);
            } else {
                members.push_back({step, *merged});
            }
        }
    }

    if (members.empty() && items.empty() && (!values.ours || !values.theirs)) {
        return std::nullopt;
    }
    return areItems ? Value::list(std::move(items)) : Value::object(std::move(members));
}

/// Without keys, nothing tells an item that has changed from one that has moved.
bool hasKeys(const MaybeValue& list) {
    return list && std::ranges::all_of(list->items(), [](const Value& item) { return item["key"].isText(); });
}

/// Whether the path leads to a list whose order doesn't matter.
bool isSetAt(const std::string& entity, const Path& path) {
    const bool isPolicyChange = path.size() == 4 && path[0] == kOverridesKey && path[2] == "policies";
    return isPolicyChange || path == Path{entity.empty() ? kConflictsKey : "policies"};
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
    if (isSetAt(entity, path) && isList(base) && isList(ours) && isList(theirs)) {
        return mergeSets(values);
    }

    // An edit can name only a whole key at the top of the scene.
    const bool areRecords = isRecord(base) && isRecord(ours) && isRecord(theirs);
    const bool isComponent = path.size() == 2 && path[0] == kComponentsKey;
    const bool areItems = (isComponent || (hasKeys(ours) && hasKeys(theirs))) && isItemList(base) &&
                          isItemList(ours) && isItemList(theirs);
    if (path.empty() || (!entity.empty() && (areRecords || areItems))) {
        return mergeParts(values, areItems, entity, path, conflicts);
    }

    conflicts.push_back({entity, path, base, ours, theirs});
    return ours;
}

Names mergeOrdersAt(const Conflict& place, const Versions<Names>& lists,
                    const std::function<bool(const std::string&)>& stays, std::vector<Conflict>& conflicts) {
    MergedOrder merged = mergeOrders(lists, stays);
    if (merged.isDisputed) {
        const Names theirs = mergeOrders({lists.base, lists.theirs, lists.ours}, stays).order;
        conflicts.push_back(
            {place.entity, place.path, std::nullopt, Value::texts(merged.order), Value::texts(theirs)});
    }
    return std::move(merged.order);
}

} // namespace diorama
