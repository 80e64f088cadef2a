#include "engine/scene/diff.h"

#include "engine/scene/conflict.h"
#include "engine/scene/instance.h"
#include "engine/scene/value_edits.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ranges>
#include <set>
#include <utility>

namespace diorama {
namespace {

using Steps = std::vector<std::string>;

/// The longest run of `wanted` that stands in that order in `present` already.
std::set<std::string> inOrderAlready(const Steps& present, const Steps& wanted) {
    if (present == wanted) {
        return {wanted.begin(), wanted.end()};
    }

    IdMap<std::size_t> placeOf;
    for (std::size_t place = 0; place < present.size(); ++place) {
        placeOf[present[place]] = place;
    }

    // For each length, the place at which the best run of that length ends.
    std::vector<std::size_t> ends;
    std::vector<std::size_t> before(present.size(), SIZE_MAX);
    for (const std::string& id : wanted) {
        if (const auto found = placeOf.find(id); found != placeOf.end()) {
            const auto end = std::ranges::lower_bound(ends, found->second);
            before[found->second] = end == ends.begin() ? SIZE_MAX : end[-1];
            if (end == ends.end()) {
                ends.push_back(found->second);
            } else {
                *end = found->second;
            }
        }
    }

    std::set<std::string> run;
    for (std::size_t place = ends.empty() ? SIZE_MAX : ends.back(); place != SIZE_MAX;
         place = before[place]) {
        run.insert(present[place]);
    }
    return run;
}

void arrangeChildren(const Scene& from, const Scene& to, const std::string& parent, Edits& out) {
    const Steps wanted = to.childrenOf(parent);
    const std::set<std::string> staying = inOrderAlready(from.childrenOf(parent), wanted);

    std::string next;
    for (const std::string& id : wanted | std::views::reverse) {
        if (from.find(id) == nullptr) {
            out.emplace_back(InsertEntity{{{*to.find(id), parent}}, next});
        } else if (!staying.contains(id)) {
            out.emplace_back(MoveEntity{id, parent, next});
        }
        next = id;
    }
}

Steps stepsOfBoth(const MaybeValue& from, const MaybeValue& to) {
    Steps steps = stepsOf(to);
    std::ranges::copy_if(stepsOf(from), std::back_inserter(steps),
                         [&](const std::string& step) { return !valueBelow(to, step); });
    return steps;
}

void setDifferences(const std::string& id, const Path& path, const MaybeValue& from, const MaybeValue& to,
                    Edits& out) {
    // From the last, so that the member which a new one goes in front of is there.
    const Steps steps = stepsOfBoth(from, to);
    for (const std::string& step : steps | std::views::reverse) {
        const MaybeValue old = valueBelow(from, step);
        const MaybeValue now = valueBelow(to, step);
        if (old == now) {
            continue;
        }

        const bool haveSameShape = old && now &&
                                   ((isRecord(old) && isRecord(now)) ||
                                    (isItemList(old) && isItemList(now) && stepsOf(old) == stepsOf(now)));
        if (haveSameShape && !id.empty()) {
            setDifferences(id, path / step, old, now, out);
        } else {
            out.emplace_back(SetValue{id, path / step, now, old ? "" : keyAfter(*to, step)});
        }
    }
}

void describeDifferences(const std::string& subject, const Path& path, const MaybeValue& from,
                         const MaybeValue& to, Steps& out) {
    if (from == to) {
        return;
    }

    const bool areLists = isItemList(from) && isItemList(to);
    const Steps steps = stepsOfBoth(from, to);

    if (steps.empty() || !(areLists || (isRecord(from) && isRecord(to)))) {
        out.push_back(
            fmt::format("{}: {}: {} -> {}", subject, pathText(path), exactText(from), exactText(to)));
        return;
    }

    for (const std::string& step : steps) {
        const auto without = [&](const MaybeValue& item) {
            return areLists && item ? item->without("key") : item;
        };
        describeDifferences(subject, path / step, without(valueBelow(from, step)),
                            without(valueBelow(to, step)), out);
    }

    const auto isInBoth = [&](const std::string& step) {
        return valueBelow(from, step) && valueBelow(to, step);
    };
    if (areLists && std::cmp_less(inOrderAlready(stepsOf(from), stepsOf(to)).size(),
                                  std::ranges::count_if(steps, isInBoth))) {
        out.push_back(fmt::format("{}: {}: the items are in another order", subject, pathText(path)));
    }
}

std::string subjectText(const SceneEntity& entity) {
    return entity.name.empty() ? fmt::format("'{}'", entity.id)
                               : fmt::format("'{}' ({})", entity.name, entity.id);
}

std::string placeText(const Scene& scene, const std::string& id) {
    return scene.parentOf(id).empty()
               ? "at the top"
               : fmt::format("under '{}'", isMemberId(fullParentIn(scene, id))
                                               ? fullParentIn(scene, id)
                                               : scene.find(scene.parentOf(id))->label());
}

} // namespace

Edits editsBetween(const Scene& from, const Scene& to) {
    Edits edits;
    setDifferences({}, {}, from.extras().members, to.extras().members, edits);

    // Parents first, so that nothing is ever moved into itself.
    arrangeChildren(from, to, {}, edits);
    to.forEach([&](Scene::Node, const SceneEntity& entity) {
        arrangeChildren(from, to, entity.id, edits);
        if (const SceneEntity* old = from.find(entity.id); old != nullptr && *old != entity) {
            setDifferences(entity.id, {}, old->values(), entity.values(), edits);
        }
    });

    // Last, when whatever stays has been moved out of them.
    from.forEach([&](Scene::Node, const SceneEntity& entity) {
        const std::string& parent = from.parentOf(entity.id);
        if (to.find(entity.id) == nullptr && (parent.empty() || to.find(parent) != nullptr)) {
            edits.emplace_back(RemoveEntity{entity.id});
        }
    });
    return edits;
}

std::vector<std::string> describeChanges(const Scene& from, const Scene& to) {
    std::set<std::string> moved;
    for (const Edit& edit : editsBetween(from, to)) {
        if (const auto* move = std::get_if<MoveEntity>(&edit)) {
            moved.insert(move->id);
        }
    }

    Steps lines;
    const auto topOf = [](const Scene& scene) {
        // Conflicts are only counted, since `check` says what each is about.
        const Value top =
            scene.extras().members.members().empty() ? Value::object({}) : scene.extras().members;
        const Value conflicts = top[kConflictsKey];
        return conflicts.isList() ? top.with(kConflictsKey, static_cast<double>(conflicts.items().size()))
                                  : top;
    };
    describeDifferences("the scene", {}, topOf(from), topOf(to), lines);

    to.forEach([&](Scene::Node, const SceneEntity& entity) {
        const SceneEntity* old = from.find(entity.id);
        if (old == nullptr) {
            lines.push_back(fmt::format("{}: added {}", subjectText(entity), placeText(to, entity.id)));
            return;
        }

        if (fullParentIn(from, entity.id) != fullParentIn(to, entity.id)) {
            lines.push_back(fmt::format("{}: moved: it was {}, and is {}", subjectText(entity),
                                        placeText(from, entity.id), placeText(to, entity.id)));
        } else if (moved.contains(entity.id)) {
            lines.push_back(subjectText(entity) + ": moved among its siblings");
        }
        describeDifferences(subjectText(entity), {}, old->values().without(kInnerParentKey),
                            entity.values().without(kInnerParentKey), lines);
    });

    from.forEach([&](Scene::Node, const SceneEntity& entity) {
        if (to.find(entity.id) == nullptr) {
            lines.push_back(subjectText(entity) + ": removed");
        }
    });
    return lines;
}

std::vector<std::string> stepsOf(const MaybeValue& value) {
    Steps steps;
    const Value held = value.value_or(Value());
    for (const Member& member : held.members()) {
        steps.push_back(member.key);
    }
    for (const Value& item : held.items()) {
        steps.push_back(itemKey(item, steps.size()));
    }
    return steps;
}

MaybeValue valueBelow(const MaybeValue& value, const std::string& step) {
    const Value* below = value ? findAt(*value, std::span(&step, 1)) : nullptr;
    return below != nullptr ? MaybeValue(*below) : std::nullopt;
}

bool isRecord(const MaybeValue& value) {
    return !value ||
           (value->isObject() && (value->members().size() != 1 || value->find("entity") == nullptr));
}

bool isItemList(const MaybeValue& value) {
    if (!value || !value->isList() || !std::ranges::all_of(value->items(), &Value::isObject)) {
        return !value;
    }

    const Steps keys = stepsOf(value);
    return std::set(keys.begin(), keys.end()).size() == keys.size();
}

std::string exactText(const MaybeValue& value) {
    if (!value) {
        return "(not set)";
    }

    Steps parts;
    for (const Value& item : value->items()) {
        parts.push_back(exactText(MaybeValue(item)));
    }
    for (const Member& member : value->members()) {
        parts.push_back(member.key + ": " + exactText(MaybeValue(member.value)));
    }

    if (value->isList() || value->isObject()) {
        return fmt::format("{}{}{}", value->isList() ? '[' : '{', fmt::join(parts, ", "),
                           value->isList() ? ']' : '}');
    }
    if (value->isText()) {
        return fmt::format("\"{}\"", value->text());
    }
    return value->isNumber() ? value->digits() : shortText(*value);
}

} // namespace diorama
