#include "editor/source/operations.h"

#include "editor/source/keep_placement.h"
#include "editor/source/unique_names.h"
#include "engine/scene/id_map.h"

#include <algorithm>
#include <set>

namespace diorama {
namespace {

/// Random, so that two branches which each add an item to one list still merge.
constexpr std::size_t kItemKeyLength = 5;

/// A flag that is on by default is written only when it is off.
std::optional<Value> flagValue(bool on) {
    return on ? std::nullopt : std::optional<Value>(false);
}

} // namespace

void Operations::create(SceneEntity entity, const std::string& parent) {
    entity.id = source_.newId();
    entity.name = UniqueNames(world_).claim(world_.find(parent), entity.name);
    source_.submit({.label = tr("Create %1").arg(toQt(entity.name)),
                    .edits = {InsertEntity{{{entity, parent}}}},
                    .selection = Ids{entity.id}});
}

void Operations::duplicate(const Ids& ids) {
    const std::vector<Entity> roots = topmost(ids);

    IdMap<std::string> copyOf;
    for (const Entity root : roots) {
        for (Entity entity = root; entity; entity = world_.next(entity, root)) {
            copyOf[world_.id(entity)] = source_.newId();
        }
    }
    const auto follow = [&](std::string_view id) {
        const auto copy = copyOf.find(id);
        return copy != copyOf.end() ? copy->second : std::string(id);
    };

    Change change{.label = tr("Duplicate %1").arg(subjectText(ids)), .selection = Ids()};
    UniqueNames names(world_);
    for (const Entity root : roots) {
        InsertEntity insert{.before = world_.id(world_.nextSibling(root))};
        for (Entity entity = root; entity; entity = world_.next(entity, root)) {
            SceneEntity copy = source_.authored(world_.id(entity));
            copy.id = follow(copy.id);
            copy.components = withReferencesReplaced(copy.components, follow);
            insert.subtree.push_back({std::move(copy), follow(world_.id(world_.parent(entity)))});
        }

        SceneEntity& top = insert.subtree.front().entity;
        top.name = names.claim(world_.parent(root), world_.label(root));
        change.selection->push_back(top.id);
        change.edits.emplace_back(std::move(insert));
    }
    source_.submit(std::move(change));
}

void Operations::remove(const Ids& ids) {
    Change change{.label = tr("Delete %1").arg(subjectText(ids))};
    for (const Entity root : topmost(ids)) {
        change.edits.emplace_back(RemoveEntity{world_.id(root)});
    }
    source_.submit(std::move(change));
}

void Operations::move(const Ids& ids, const std::string& parent, const std::string& before) {
    const std::vector<Entity> roots = topmost(ids);
    const std::set<Entity> moving(roots.begin(), roots.end());
    const Entity newParent = world_.find(parent);

    Entity anchor = world_.find(before);
    while (moving.contains(anchor)) {
        anchor = world_.nextSibling(anchor);
    }

    Change change{.label = tr("Move %1").arg(subjectText(ids))};
    Kept worst = Kept::Exactly;
    for (const Entity root : roots) {
        const std::string& id = world_.id(root);
        change.edits.emplace_back(MoveEntity{id, parent, world_.id(anchor)});

        // A parent from the file that could not be honoured ends here.
        change.edits.emplace_back(SetValue{id, {"parent"}});
        worst = std::max(worst, keepPlacement(source_, root, newParent, change.edits));
        honourHeldParent(root, newParent, change.edits);
    }

    if (!source_.submit(std::move(change)) || worst == Kept::Exactly) {
        return;
    }

    if (worst == Kept::OnlyPosition) {
        Q_EMIT source_.notice(
            tr("The position is kept, but not the shape: the new parent's scale would need shear."));
    } else if (worst == Kept::NotInFlatParent) {
        Q_EMIT source_.notice(tr("The placement cannot be kept: the new parent has a scale of zero."));
    } else {
        Q_EMIT source_.notice(
            tr("The placement is not kept: a transform has a wrong value, which is left as it is."));
    }
}

void Operations::honourHeldParent(Entity moved, Entity newParent, Edits& out) const {
    Entity top = moved;
    while (world_.parent(top)) {
        top = world_.parent(top);
    }

    const std::string wanted(source_.authored(world_.id(top)).extras["parent"].text());
    if (top != moved && world_.isWithin(world_.find(wanted), moved) && !world_.isWithin(newParent, top)) {
        out.emplace_back(MoveEntity{world_.id(top), wanted});
        out.emplace_back(SetValue{world_.id(top), {"parent"}});
    }
}

void Operations::rename(const std::string& id, const std::string& name) {
    source_.submit({tr("Rename %1").arg(subjectText({id})),
                    {SetValue{id, {"name"}, name.empty() ? std::nullopt : std::optional<Value>(name)}}});
}

void Operations::setActive(const Ids& ids, bool active) {
    Change change{(active ? tr("Activate %1") : tr("Deactivate %1")).arg(subjectText(ids))};
    for (const std::string& id : ids) {
        change.edits.emplace_back(SetValue{id, {"active"}, flagValue(active)});
    }
    source_.submit(std::move(change));
}

void Operations::toggleActive(const Ids& ids) {
    setActive(ids, std::ranges::none_of(
                       ids, [&](const std::string& id) { return world_.active(world_.find(id)); }));
}

void Operations::setEnabled(const std::string& id, const Path& owner, bool enabled) {
    source_.submit({(enabled ? tr("Enable %1") : tr("Disable %1")).arg(toQt(owner.at(1))),
                    {SetValue{id, owner / kEnabledKey, flagValue(enabled)}}});
}

void Operations::addItem(const std::string& id, const std::string& component, const Value& fields) {
    source_.submit(
        {tr("Add %1").arg(toQt(component)),
         {InsertItem{id, componentPath(component), source_.newId().substr(0, kItemKeyLength), fields}}});
}

void Operations::removeItem(const std::string& id, const std::string& component, const std::string& key) {
    source_.submit({tr("Remove %1").arg(toQt(component)), {RemoveItem{id, componentPath(component), key}}});
}

void Operations::moveItem(const std::string& id, const std::string& component, const std::string& key,
                          const std::string& before) {
    source_.submit(
        {tr("Move %1").arg(toQt(component)), {MoveItem{id, componentPath(component), key, before}}});
}

Result<void> Operations::setField(const std::string& id, const Path& path, const Value& value,
                                  Gesture gesture) {
    return source_.submit({(value.isNull() ? tr("Revert %1") : tr("Set %1"))
                               .arg(toQt(path.size() > 3 ? path[1] + "." + path.back() : pathText(path))),
                           {SetValue{id, path, value.isNull() ? std::nullopt : std::optional(value)}},
                           gesture});
}

void Operations::addPolicy(const std::string& id, const std::string& policy) {
    if (const std::string objection = objectionTo(id, policy); !objection.empty()) {
        Q_EMIT source_.notice(toQt(objection));
        return;
    }

    Names policies = source_.authored(id).policies;
    if (std::ranges::count(policies, policy) == 0) {
        policies.push_back(policy);
        setPolicies(id, policies, tr("Add Policy %1").arg(toQt(policy)));
    }
}

void Operations::removePolicy(const std::string& id, const std::string& policy) {
    Names policies = source_.authored(id).policies;
    std::erase(policies, policy);

    const Policy* removed = world_.schema().policies.find(policy);
    for (const std::string& requirement : removed != nullptr ? removed->requirements : Names()) {
        if (std::ranges::count(world_.schema().closureOf(policies), requirement, &Policy::name) == 0) {
            policies.push_back(requirement);
        }
    }
    setPolicies(id, policies, tr("Remove Policy %1").arg(toQt(policy)));
}

std::string Operations::objectionTo(const std::string& id, const std::string& policy) const {
    Names policies = source_.authored(id).policies;
    const Diagnostics& known = world_.recipes().resolve(policies).problems;

    policies.push_back(policy);
    for (const Diagnostic& problem : world_.recipes().resolve(policies).problems) {
        if (std::ranges::count(known, problem) == 0) {
            return problem.message;
        }
    }
    return {};
}

std::vector<Entity> Operations::topmost(const Ids& ids) const {
    std::set<Entity> chosen;
    for (const std::string& id : ids) {
        chosen.insert(world_.find(id));
    }
    chosen.erase(Entity());
    if (chosen.size() <= 1) {
        return {chosen.begin(), chosen.end()};
    }

    std::vector<Entity> roots;
    for (Entity entity = world_.firstChild({}); entity;) {
        const bool isRoot = chosen.contains(entity);
        if (isRoot) {
            roots.push_back(entity);
        }
        entity = isRoot ? world_.nextSkippingChildren(entity) : world_.next(entity);
    }
    return roots;
}

QString Operations::subjectText(const Ids& ids) const {
    return ids.size() == 1 ? toQt(world_.label(world_.find(ids.front()))) : tr("%1 Entities").arg(ids.size());
}

void Operations::setPolicies(const std::string& id, const Names& policies, const QString& label) {
    source_.submit({label, {SetValue{id, {"policies"}, Value::texts(policies)}}});
}

} // namespace diorama
