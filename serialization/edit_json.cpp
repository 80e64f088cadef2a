#include "serialization/edit_json.h"

#include "engine/schema/overloaded.h"

#include <algorithm>

namespace diorama {
namespace {

Value record(const char* verb, std::vector<Member> members) {
    std::erase_if(members, [](const Member& member) {
        return member.value.isText() && member.value.text().empty() && member.key != "value";
    });
    members.insert(members.begin(), {"do", verb});
    return Value::object(std::move(members));
}

Value subtreeValue(const std::vector<PlacedEntity>& subtree) {
    std::vector<Value> items;
    items.reserve(subtree.size());
    for (const auto& [entity, parent] : subtree) {
        items.push_back(Value::object({{"id", entity.id},
                                       {"parent", parent},
                                       {"name", entity.name},
                                       {"active", entity.active},
                                       {"policies", Value::texts(entity.policies.names())},
                                       {kComponentsKey, entity.components},
                                       {"extras", entity.extras}}));
    }
    return Value::list(std::move(items));
}

std::vector<PlacedEntity> subtreeFrom(const Value& list) {
    std::vector<PlacedEntity> subtree;
    for (const Value& item : list.items()) {
        SceneEntity entity{.id = std::string(item["id"].text()), .extras = item["extras"]};
        for (const Member& member : item.members()) {
            entity.adopt(member.key, member.value);
        }
        subtree.push_back({std::move(entity), std::string(item["parent"].text())});
    }
    return subtree;
}

} // namespace

Value editValue(const Edit& edit) {
    const Member id{"id", std::string(subjectOf(edit))};
    const Member path{"path", Value::texts(pathOf(edit))};

    return std::visit(
        Overloaded{[&](const InsertEntity& e) {
                       return record("insert", {{"entities", subtreeValue(e.subtree)}, {"before", e.before}});
                   },
                   [&](const RemoveEntity&) { return record("remove", {id}); },
                   [&](const MoveEntity& e) {
                       return record("move", {id, {"parent", e.parent}, {"before", e.before}});
                   },
                   [&](const SetValue& e) {
                       return e.value ? record("set", {id, path, {"value", *e.value}, {"before", e.before}})
                                      : record("unset", {id, path, {"before", e.before}});
                   },
                   [&](const InsertItem& e) {
                       return record("insertItem",
                                     {id, path, {"key", e.key}, {"value", e.item}, {"before", e.before}});
                   },
                   [&](const RemoveItem& e) {
                       return record("removeItem", {id, path, {"key", e.key}});
                   },
                   [&](const MoveItem& e) {
                       return record("moveItem", {id, path, {"key", e.key}, {"before", e.before}});
                   }},
        edit);
}

Result<Edit> editFromValue(const Value& value) {
    const auto text = [&](std::string_view key) { return std::string(value[key].text()); };
    const std::string verb = text("do");

    Path path;
    const Value steps = value["path"];
    for (const Value& step : steps.items()) {
        path.emplace_back(step.text());
    }

    if (verb == "insert") {
        return InsertEntity{subtreeFrom(value["entities"]), text("before")};
    }
    if (verb == "remove") {
        return RemoveEntity{text("id")};
    }
    if (verb == "move") {
        return MoveEntity{text("id"), text("parent"), text("before")};
    }
    if (verb == "set" || verb == "unset") {
        return SetValue{text("id"), path, verb == "set" ? std::optional(value["value"]) : std::nullopt,
                        text("before")};
    }
    if (verb == "insertItem") {
        return InsertItem{text("id"), path, text("key"), value["value"], text("before")};
    }
    if (verb == "removeItem") {
        return RemoveItem{text("id"), path, text("key")};
    }
    if (verb == "moveItem") {
        return MoveItem{text("id"), path, text("key"), text("before")};
    }
    return failure("\"do\" must name an edit, but is {}", describe(value["do"]));
}

} // namespace diorama
