#include "serialization/changed_ids.h"

#include <algorithm>

namespace diorama {
namespace {

bool hasKey(const Scene& scene, const std::string& key) {
    const SceneEntity* entity = scene.find(instanceIdOf(key));
    return entity != nullptr && (!isMemberId(key) || !prefabOf(*entity).empty());
}

/// Every id that an entity has had, the nearest first.
std::vector<NewId> aliasesOf(const std::string& id, std::span<const IdChange> changes) {
    constexpr std::size_t kMostAliases = 1000;

    std::vector<NewId> aliases{{id}};
    for (std::size_t i = 0; i < aliases.size() && aliases.size() < kMostAliases; ++i) {
        for (const IdChange& change : changes) {
            if (NewId next = changedAgain(change, aliases[i]);
                std::ranges::count(aliases, next.id, &NewId::id) == 0) {
                aliases.push_back(std::move(next));
            }
        }
    }
    return aliases;
}

/// From each model that `whole` shows in one piece to the entities that `unpacked` has for its nodes.
std::vector<PrefabChange::Handover> handoversToNodes(const Scene& whole, const Scene& unpacked) {
    std::vector<PrefabChange::Handover> handovers;
    unpacked.forEach([&](Scene::Node, const SceneEntity& node) {
        const Value& mesh = node.components["mesh"];
        if (mesh["node"].isNull() || whole.find(node.id) != nullptr) {
            return;
        }

        std::string owner = node.id;
        while (!owner.empty() && whole.find(owner) == nullptr) {
            owner = unpacked.parentOf(owner);
        }
        const Value model = owner.empty() ? Value() : whole.find(owner)->components["mesh"];
        if (model["source"] != mesh["source"] || !model["node"].isNull()) {
            return;
        }

        handovers.push_back({owner, node.id, componentPath("material")});
        handovers.push_back({owner, node.id, fieldPath("mesh", kEnabledKey)});
        if (std::ranges::count(node.policies, "collider") > 0) {
            handovers.push_back({owner, node.id, componentPath("collider")});
        }
    });
    return handovers;
}

} // namespace

std::optional<glm::vec3> vectorFrom(const Value& list) {
    const std::span<const Value> lanes = list.items();
    if (lanes.size() != 3 || !std::ranges::all_of(lanes, &Value::isNumber)) {
        return std::nullopt;
    }
    return glm::vec3(lanes[0].number(), lanes[1].number(), lanes[2].number());
}

NewId changedAgain(const IdChange& change, const NewId& earlier) {
    const std::string& id = earlier.id;
    for (std::size_t end = id.size(); end != std::string::npos && end > 0; end = id.rfind('/', end - 1)) {
        if (const auto found = change.find(std::string_view(id).substr(0, end)); found != change.end()) {
            return {found->second.id + id.substr(end),
                    earlier.shift + (end == id.size() ? found->second.shift : glm::vec3(0))};
        }
    }
    return earlier;
}

IdChange reversed(const IdChange& change) {
    IdChange back;
    for (const auto& [from, to] : change) {
        back[to.id] = {from, -to.shift};
    }
    return back;
}

Value idChangesValue(std::span<const IdChange> changes) {
    std::vector<Value> items;
    for (const IdChange& change : changes) {
        std::vector<Member> members;
        for (const auto& [from, to] : change) {
            members.push_back(
                {from, Value::object(
                           {{"id", to.id}, {"shift", Value::list({to.shift.x, to.shift.y, to.shift.z})}})});
        }
        items.push_back(Value::object(std::move(members)));
    }
    return Value::list(std::move(items));
}

std::vector<IdChange> idChangesFrom(const Value& value) {
    std::vector<IdChange> changes;
    for (const Value& item : value.items()) {
        IdChange& change = changes.emplace_back();
        for (const auto& [from, to] : item.members()) {
            change[from] = {std::string(to["id"].text()), vectorFrom(to["shift"]).value_or(glm::vec3(0))};
        }
    }
    return changes;
}

PrefabChange changeBetween(const Scene& from, const Scene& to, std::span<const IdChange> known) {
    PrefabChange change{.handovers = handoversToNodes(from, to)};
    for (const auto& [whole, node, path] : handoversToNodes(/*whole=*/to, /*unpacked=*/from)) {
        change.handovers.push_back({node, whole, path});
    }

    std::vector<IdChange> bothWays(known.begin(), known.end());
    std::ranges::transform(known, std::back_inserter(bothWays), reversed);

    for (const IdChange& each : known) {
        for (const auto& [id, unused] : each) {
            const std::vector<NewId> aliases = aliasesOf(id, bothWays);
            const auto before =
                std::ranges::find_if(aliases, [&](const NewId& alias) { return hasKey(from, alias.id); });
            const auto after =
                std::ranges::find_if(aliases, [&](const NewId& alias) { return hasKey(to, alias.id); });

            if (before != aliases.end() && after != aliases.end() && !hasKey(to, before->id)) {
                change.ids[before->id] = {after->id, after->shift - before->shift};
            }
        }
    }
    return change;
}

} // namespace diorama
