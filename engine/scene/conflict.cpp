#include "engine/scene/conflict.h"

#include "engine/schema/descriptions.h"
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace diorama {
namespace {

std::string idIn(const Value& entity) {
    return std::string(entity["id"].text());
}

/// The first few, by their names.
std::string orderText(const Scene& scene, const MaybeValue& order) {
    constexpr std::size_t kMostNamed = 8;

    const Value ids = order.value_or(Value());
    Names names;
    for (const Value& id : ids.items().first(std::min(ids.items().size(), kMostNamed))) {
        const SceneEntity* entity = scene.find(id.text());
        names.emplace_back(entity != nullptr ? entity->label() : id.text());
    }
    return fmt::format("({}{})", fmt::join(names, ", "), ids.items().size() > kMostNamed ? ", ..." : "");
}

/// The first thing that differs between two lists of entities.
std::string changeWithin(const Value& before, const Value& after) {
    IdMap<Value> old;
    for (const Value& entity : before.items()) {
        old[idIn(entity)] = entity;
    }

    for (const Value& entity : after.items()) {
        const std::string label = entity["name"].isText() ? std::string(entity["name"].text()) : idIn(entity);
        const auto was = old.find(idIn(entity));
        if (was == old.end()) {
            return fmt::format("added '{}'", label);
        }
        if (was->second != entity) {
            return fmt::format("{} '{}'", was->second["parent"] != entity["parent"] ? "moved" : "changed",
                               label);
        }
    }
    return "moved something below it";
}

} // namespace

Conflict::Kind Conflict::kind() const {
    if (path.empty()) {
        return Kind::Deletion;
    }
    if (path == Path{"parent"} && !entity.empty()) {
        return Kind::Move;
    }

    for (const auto& [step, kind] : {std::pair(kChildOrderStep, Kind::ChildOrder),
                                     {kItemOrderStep, Kind::ItemOrder},
                                     {kWholeEntityStep, Kind::WholeEntity},
                                     {kWholeSceneStep, Kind::WholeScene}}) {
        if (path.back() == step) {
            return kind;
        }
    }
    return Kind::Value;
}

Value Conflict::value() const {
    std::vector<Member> members{{"entity", entity}, {"path", Value::texts(path)}};
    if (!reason.empty()) {
        members.push_back({"reason", reason});
    }
    for (const auto& [key, side] : {std::pair("base", base), {"ours", ours}, {"theirs", theirs}}) {
        if (side) {
            members.push_back({key, *side});
        }
    }
    return Value::object(std::move(members));
}

std::string Conflict::text(const Scene& scene) const {
    if (kind() == Kind::WholeEntity || kind() == Kind::WholeScene) {
        return reason;
    }
    if (kind() == Kind::Deletion) {
        const std::string change =
            reason.empty() ? changeWithin(base.value_or(Value()), ours.value_or(theirs.value_or(Value())))
                           : reason;
        return ours ? "they deleted it, and we " + change : "we deleted it, and they " + change;
    }

    const auto sideText = [&](const MaybeValue& side) {
        if (kind() == Kind::ChildOrder) {
            return orderText(scene, side);
        }
        if (kind() != Kind::Move) {
            // Such as a terrain's tile, of which the text says nothing.
            constexpr std::size_t kLongestText = 200;
            const std::size_t size = side ? side->text().size() : 0;
            return size > kLongestText && side->text().find(' ') == std::string_view::npos
                       ? fmt::format("{} letters of packed data", size)
                       : exactText(side);
        }
        const SceneEntity* parent = side ? scene.find(side->text()) : nullptr;
        return side ? fmt::format("under '{}'", parent != nullptr ? parent->label() : side->text())
                    : "at the top";
    };
    return fmt::format("ours is {}, theirs is {}{}", sideText(ours), sideText(theirs),
                       reason.empty() ? "" : "; " + reason);
}

std::vector<Conflict> conflictsIn(const Scene& scene) {
    std::vector<Conflict> conflicts;
    const Value listed = scene.extras().members[kConflictsKey];
    for (const Value& item : listed.items()) {
        Conflict& conflict = conflicts.emplace_back(Conflict{std::string(item["entity"].text()),
                                                             {},
                                                             valueBelow(item, "base"),
                                                             valueBelow(item, "ours"),
                                                             valueBelow(item, "theirs"),
                                                             std::string(item["reason"].text())});
        const Value steps = item["path"];
        for (const Value& step : steps.items()) {
            conflict.path.emplace_back(step.text());
        }
    }
    return conflicts;
}

Value withConflicts(const Value& top, std::span<const Conflict> conflicts) {
    if (conflicts.empty()) {
        return top;
    }

    const Value earlier = top[kConflictsKey];
    std::vector<Value> all(earlier.items().begin(), earlier.items().end());
    std::ranges::transform(conflicts, std::back_inserter(all), &Conflict::value);
    return top.with(kConflictsKey, Value::list(std::move(all)));
}

Value entityList(const Scene& scene, std::span<const std::string> ids) {
    std::vector<Value> items;
    for (const std::string& id : ids) {
        if (const SceneEntity* entity = scene.find(id)) {
            const Value item = entity->values().with("id", id, "name");
            items.push_back(scene.parentOf(id).empty() ? item : item.with("parent", scene.parentOf(id)));
        }
    }
    return Value::list(std::move(items));
}

} // namespace diorama
