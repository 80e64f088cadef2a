#include "engine/scene/conflict.h"

#include <fmt/format.h>
#include <set>

#include "engine/scene/instance.h"

namespace diorama {
namespace {

std::string idIn(const Value& entity) {
    return std::string(entity["id"].text());
}

void restoreEntities(const Scene& scene, const Value& entities, Edits& out) {
    std::set<std::string> restored;
    for (const Value& entity : entities.items()) {
        const std::string parent(entity["parent"].text());
        const bool hasParent = restored.contains(parent) || scene.find(parent) != nullptr;
        if (scene.find(idIn(entity)) == nullptr) {
            out.emplace_back(
                InsertEntity{{{SceneEntity::withValues(idIn(entity), entity.without("id").without("parent")),
                               hasParent ? parent : ""}}});
            restored.insert(idIn(entity));
        }
    }
}

/// Whatever else has come to be below them stays.
void removeEntities(const Scene& scene, const Conflict& conflict, Edits& out) {
    std::set<std::string> doomed;
    for (const Value& entity : conflict.ours->items()) {
        doomed.insert(idIn(entity));
    }

    for (const auto& [entity, parent] : scene.subtree(scene.nodeOf(conflict.entity))) {
        if (!doomed.contains(entity.id) && doomed.contains(parent)) {
            out.emplace_back(MoveEntity{entity.id, scene.parentOf(conflict.entity), conflict.entity});
        }
    }
    out.emplace_back(RemoveEntity{conflict.entity});
}

void takeTheirs(const Scene& scene, const Conflict& conflict, Edits& out) {
    const SceneEntity* entity = scene.find(conflict.entity);
    if (conflict.path.empty() && conflict.theirs) {
        restoreEntities(scene, *conflict.theirs, out);
        return;
    }
    if (entity == nullptr && (!conflict.entity.empty() || conflict.path.empty())) {
        return;
    }

    const PathView owner = PathView(conflict.path).first(std::max<std::size_t>(conflict.path.size(), 1) - 1);
    const bool isItem = entity != nullptr && !owner.empty() && entity->get(owner).value_or(Value()).isList();

    if (conflict.path.empty()) {
        removeEntities(scene, {.entity = conflict.entity, .ours = conflict.ours.value_or(Value())}, out);
    } else if (conflict.path == Path{"parent"} && entity != nullptr) {
        const std::string parent(conflict.theirs.value_or(Value()).text());
        out.emplace_back(MoveEntity{conflict.entity, std::string(instanceIdOf(parent))});
        out.emplace_back(SetValue{conflict.entity, {kInnerParentKey}, innerParentFor(parent)});
    } else if (isItem && !conflict.theirs) {
        out.emplace_back(RemoveItem{conflict.entity, {owner.begin(), owner.end()}, conflict.path.back()});
    } else if (conflict.path.size() == 3 && conflict.base && !conflict.ours && conflict.theirs &&
               conflict.theirs->find("key") != nullptr) {
        out.emplace_back(InsertItem{
            conflict.entity, {owner.begin(), owner.end()}, conflict.path.back(), *conflict.theirs});
    } else {
        out.emplace_back(SetValue{conflict.entity, conflict.path, conflict.theirs});
    }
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

Value Conflict::value() const {
    std::vector<Member> members{{"entity", entity}, {"path", Value::texts(path)}};
    for (const auto& [key, side] : {std::pair("base", base), {"ours", ours}, {"theirs", theirs}}) {
        if (side) {
            members.push_back({key, *side});
        }
    }
    return Value::object(std::move(members));
}

std::string Conflict::text(const Scene& scene) const {
    if (path.empty()) {
        const std::string change =
            changeWithin(base.value_or(Value()), ours.value_or(theirs.value_or(Value())));
        return ours ? "they deleted it, and we " + change : "we deleted it, and they " + change;
    }

    const auto sideText = [&](const MaybeValue& side) {
        if (path != Path{"parent"}) {
            return exactText(side);
        }
        const SceneEntity* parent = side ? scene.find(side->text()) : nullptr;
        return side ? fmt::format("under '{}'", parent != nullptr ? parent->label() : side->text())
                    : "at the top";
    };
    return fmt::format("ours is {}, theirs is {}", sideText(ours), sideText(theirs));
}

std::vector<Conflict> conflictsIn(const Scene& scene) {
    std::vector<Conflict> conflicts;
    const Value listed = scene.extras().members[kConflictsKey];
    for (const Value& item : listed.items()) {
        Conflict& conflict = conflicts.emplace_back(Conflict{std::string(item["entity"].text()),
                                                             {},
                                                             valueBelow(item, "base"),
                                                             valueBelow(item, "ours"),
                                                             valueBelow(item, "theirs")});
        const Value steps = item["path"];
        for (const Value& step : steps.items()) {
            conflict.path.emplace_back(step.text());
        }
    }
    return conflicts;
}

Edits settleConflict(const Scene& scene, std::size_t index, Side side) {
    Edits edits;
    if (side == Side::Theirs) {
        takeTheirs(scene, conflictsIn(scene).at(index), edits);
    }

    const Value listed = scene.extras().members[kConflictsKey];
    std::vector<Value> left(listed.items().begin(), listed.items().end());
    left.erase(left.begin() + static_cast<std::ptrdiff_t>(index));
    edits.emplace_back(SetValue{
        {}, {kConflictsKey}, left.empty() ? std::nullopt : MaybeValue(Value::list(std::move(left)))});
    return edits;
}

} // namespace diorama
