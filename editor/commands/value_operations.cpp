#include "editor/commands/value_operations.h"

#include <algorithm>

namespace diorama {
namespace {

/// Random, so that two branches which each add an item to one list still merge.
constexpr std::size_t kItemKeyLength = 5;

} // namespace

std::optional<Value> flagValue(std::string_view id, bool on) {
    return on && !isMemberId(id) ? std::nullopt : std::optional<Value>(on);
}

void ValueOperations::rename(const std::string& id, const std::string& name) {
    source_.submit({tr("Rename %1 to %2").arg(subjectText(world_, {id}), toQt(name.empty() ? id : name)),
                    {SetValue{id, {"name"}, name.empty() ? std::nullopt : std::optional<Value>(name)}}});
}

void ValueOperations::setActive(const Ids& ids, bool active) {
    Change change{(active ? tr("Activate %1") : tr("Deactivate %1")).arg(subjectText(world_, ids))};
    for (const std::string& id : ids) {
        change.edits.emplace_back(SetValue{id, {"active"}, flagValue(id, active)});
    }
    source_.submit(std::move(change));
}

void ValueOperations::toggleActive(const Ids& ids) {
    setActive(ids, std::ranges::none_of(
                       ids, [&](const std::string& id) { return world_.active(world_.find(id)); }));
}

void ValueOperations::setEnabled(const Ids& ids, const Path& owner, bool enabled) {
    Change change{(enabled ? tr("Enable %1 of %2") : tr("Disable %1 of %2"))
                      .arg(toQt(owner.at(1)), subjectText(world_, ids))};
    for (const std::string& id : ids) {
        change.edits.emplace_back(SetValue{id, owner / kEnabledKey, flagValue(id, enabled)});
    }
    source_.submit(std::move(change));
}

std::string ValueOperations::newItemKey() const {
    return source_.newId().substr(0, kItemKeyLength);
}

void ValueOperations::addItem(const Ids& ids, const std::string& component, const Value& fields) {
    Change change{tr("Add %1 to %2").arg(toQt(component), subjectText(world_, ids))};
    for (const std::string& id : ids) {
        change.edits.emplace_back(InsertItem{id, componentPath(component), newItemKey(), fields});
    }
    source_.submit(std::move(change));
}

void ValueOperations::removeItem(const std::string& id, const std::string& component,
                                 const std::string& key) {
    source_.submit({tr("Remove %1 from %2").arg(toQt(component), subjectText(world_, {id})),
                    {RemoveItem{id, componentPath(component), key}}});
}

void ValueOperations::moveItem(const std::string& id, const std::string& component, const std::string& key,
                               const std::string& before) {
    source_.submit({tr("Move %1 of %2").arg(toQt(component), subjectText(world_, {id})),
                    {MoveItem{id, componentPath(component), key, before}}});
}

Result<void> ValueOperations::setField(const Ids& ids, const Path& path, const Value& value,
                                       Gesture gesture) {
    return setEach(
        ids, path, [&](const std::string& /*id*/) { return value; }, gesture);
}

Result<void> ValueOperations::setEach(const Ids& ids, const Path& path, const ValueFor& valueFor,
                                      Gesture gesture) {
    Edits edits;
    bool reverts = true;
    for (const std::string& id : ids) {
        const Value value = valueFor(id);
        edits.emplace_back(SetValue{id, path, value.isNull() ? std::nullopt : std::optional(value)});
        reverts &= value.isNull();
    }

    const QString name = toQt(path.size() > 3 ? path[1] + "." + path.back() : pathText(path));
    QString label =
        (reverts ? tr("Revert %1 of %2") : tr("Set %1 of %2")).arg(name, subjectText(world_, ids));
    if (!reverts && ids.size() == 1) {
        label = tr("%1 to %2").arg(label, toQt(shortText(valueFor(ids.front()))));
    }
    return source_.submit({label, std::move(edits), gesture});
}

void ValueOperations::addPolicy(const Ids& ids, const std::string& policy) {
    if (const std::string objection = objectionTo(ids, policy); !objection.empty()) {
        Q_EMIT source_.notice(toQt(objection));
        return;
    }

    Change change{tr("Add Policy %1 to %2").arg(toQt(policy), subjectText(world_, ids))};
    for (const std::string& id : ids) {
        Names policies = source_.authored(id).policies;
        if (std::ranges::count(world_.schema().closureOf(policies), policy, &Policy::name) == 0) {
            policies.push_back(policy);
            change.edits.emplace_back(SetValue{id, {"policies"}, Value::texts(policies)});
        }
    }
    source_.submit(std::move(change));
}

void ValueOperations::removePolicy(const Ids& ids, const std::string& policy) {

    Change change{tr("Remove Policy %1 from %2").arg(toQt(policy), subjectText(world_, ids))};

    for (const std::string& id : ids) {
        if (const Names policies = source_.authored(id).policies; std::ranges::count(policies, policy) > 0) {
            change.edits.emplace_back(
                SetValue{id, {"policies"}, Value::texts(world_.schema().withoutPolicy(policies, policy))});
        }
    }
    source_.submit(std::move(change));
}

std::string ValueOperations::objectionTo(const Ids& ids, const std::string& policy) const {
    for (const Recipe* recipe : recipesOf(world_, entitiesOf(world_, ids))) {
        Names policies = recipe->listed;
        policies.push_back(policy);

        for (const Diagnostic& problem : world_.recipes().resolve(policies).problems) {
            if (std::ranges::count(recipe->problems, problem) == 0) {
                return problem.message;
            }
        }
    }
    return {};
}

} // namespace diorama
