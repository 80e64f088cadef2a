#include "engine/scene/policy_change.h"

#include <algorithm>

namespace diorama {
namespace {

bool isListed(const Names& names, const std::string& name) {
    return std::ranges::find(names, name) != names.end();
}

} // namespace

std::optional<PolicyChange> PolicyChange::from(const Value& value) {
    PolicyChange change;
    for (const auto& [key, names] : value.members()) {
        const bool isNames =
            names.isNull() || (names.isList() && std::ranges::all_of(names.items(), &Value::isText));
        if (!isNames || (key != "add" && key != "remove")) {
            return std::nullopt;
        }

        Names& list = key == "add" ? change.add : change.remove;
        for (const Value& name : names.items()) {
            list.emplace_back(name.text());
        }
    }
    return value.isObject() ? std::optional(change) : std::nullopt;
}

PolicyChange PolicyChange::leadingTo(const Names& wanted, const Names& prefab) const {
    PolicyChange change;
    std::ranges::copy_if(wanted, std::back_inserter(change.add), [&](const std::string& policy) {
        return !isListed(prefab, policy) || isListed(add, policy);
    });

    for (const Names* candidates : {&remove, &prefab}) {
        for (const std::string& policy : *candidates) {
            if (!isListed(wanted, policy) && !isListed(change.remove, policy)) {
                change.remove.push_back(policy);
            }
        }
    }
    return change;
}

PolicyChange PolicyChange::then(const PolicyChange& next) const {
    return {next.appliedTo(add), PolicyChange{next.remove, next.add}.appliedTo(remove)};
}

Names PolicyChange::appliedTo(Names policies) const {
    std::erase_if(policies, [&](const std::string& policy) { return isListed(remove, policy); });
    for (const std::string& policy : add) {
        if (!isListed(policies, policy)) {
            policies.push_back(policy);
        }
    }
    return policies;
}

Value PolicyChange::value() const {
    std::vector<Member> members;
    if (!add.empty()) {
        members.push_back({"add", Value::texts(add)});
    }
    if (!remove.empty()) {
        members.push_back({"remove", Value::texts(remove)});
    }
    return Value::object(std::move(members));
}

} // namespace diorama
