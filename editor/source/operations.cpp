#include "editor/source/operations.h"

#include "assets/aabb.h"
#include "editor/source/clipboard.h"
#include "editor/source/keep_placement.h"
#include "editor/source/renaming.h"
#include "editor/source/unique_names.h"
#include "engine/spatial/placements.h"

#include <algorithm>
#include <set>

namespace diorama {
namespace {

/// Random, so that two branches which each add an item to one list still merge.
constexpr std::size_t kItemKeyLength = 5;

} // namespace

void Operations::create(SceneEntity entity, const std::string& parent, Gesture gesture) {
    entity.id = source_.newId();
    entity.name = UniqueNames(world_).claim(world_.find(parent), entity.name);
    source_.submit({.label = tr("Create %1").arg(toQt(entity.name)),
                    .edits = {InsertEntity{{{entity, parent}}}},
                    .gesture = gesture,
                    .selection = Ids{entity.id}});
}

void Operations::duplicate(const Ids& ids) {
    std::vector<InsertEntity> copies;
    Renaming renaming;
    for (const Entity root : topmostOf(world_, ids)) {
        copies.push_back({subtreeOf(source_, root), world_.id(world_.nextSibling(root))});
        for (const PlacedEntity& placed : copies.back().subtree) {
            renaming.add(placed.entity, [&] { return source_.newId(); });
        }
    }

    Change change{.label = tr("Duplicate %1").arg(subjectText(ids)), .selection = Ids()};
    UniqueNames names(world_);
    for (InsertEntity& insert : copies) {
        PlacedEntity& top = insert.subtree.front();
        top.entity.name = names.claim(world_.find(top.parent), top.entity.label());
        for (PlacedEntity& placed : insert.subtree) {
            placed.entity = renaming.renamed(std::move(placed.entity));
            placed.parent = &placed == &top ? placed.parent : renaming(placed.parent);
        }

        change.selection->push_back(top.entity.id);
        change.edits.emplace_back(std::move(insert));
    }
    source_.submit(std::move(change));
}

Result<void> Operations::remove(const Ids& ids) {
    return removeAs(tr("Delete %1"), ids);
}

void Operations::cut(const Ids& ids) {
    copyEntities(source_, ids);
    removeAs(tr("Cut %1"), ids);
}

Result<void> Operations::removeAs(const QString& label, const Ids& ids) {
    Change change{label.arg(subjectText(ids))};
    for (const Entity root : topmostOf(world_, ids)) {
        change.edits.emplace_back(RemoveEntity{world_.id(root)});
    }
    return source_.submit(std::move(change));
}

Result<void> Operations::move(const Ids& ids, const std::string& parent, const std::string& before,
                              Gesture gesture) {
    const std::vector<Entity> roots = topmostOf(world_, ids);
    const std::set<Entity> moving(roots.begin(), roots.end());
    const Entity newParent = world_.find(parent);

    Entity anchor = world_.find(before);
    while (moving.contains(anchor)) {
        anchor = world_.nextSibling(anchor);
    }

    Change change{.label = tr("Move %1").arg(subjectText(ids)), .gesture = gesture};
    Kept worst = Kept::Exactly;
    for (const Entity root : roots) {
        const std::string& id = world_.id(root);
        change.edits.emplace_back(MoveEntity{id, parent, world_.id(anchor)});

        // A parent from the file that could not be honoured ends here.
        change.edits.emplace_back(SetValue{id, {"parent"}});
        worst =
            std::max(worst, keepPlacement(source_, root,
                                          newParent == world_.parent(root) ? frameOf(world_, root)
                                                                           : worldMatrixOf(world_, newParent),
                                          change.edits));
        honourHeldParent(root, newParent, change.edits);
    }

    return source_.submit(std::move(change)).map([&] { explain(worst); });
}

void Operations::group(const Ids& ids) {
    const std::vector<Entity> roots = topmostOf(world_, ids);
    if (roots.empty()) {
        return;
    }

    const Entity parent = world_.parent(roots.front());
    const glm::mat4 above = worldMatrixOf(world_, parent);
    const glm::vec3 middle = middleOf(world_, roots);

    const SceneEntity group{
        source_.newId(), UniqueNames(world_).claim(parent, tr("Group").toStdString()), true, {"spatial"}};
    Change change{.label = tr("Group %1").arg(subjectText(ids)),
                  .edits = {InsertEntity{{{group, world_.id(parent)}}, world_.id(roots.front())}},
                  .selection = Ids{group.id}};
    setTransform(group, {}, {middle}, change.edits);

    Kept worst = Kept::Exactly;
    for (const Entity root : roots) {
        change.edits.emplace_back(MoveEntity{world_.id(root), group.id});
        change.edits.emplace_back(SetValue{world_.id(root), {"parent"}});
        worst =
            std::max(worst, keepPlacement(source_, root, above * Transform{middle}.matrix(), change.edits));
    }
    if (source_.submit(std::move(change))) {
        explain(worst);
    }
}

void Operations::paste(const Scene& copied) {
    // After a cut the ids are free, and keeping them mends the references that others have to these entities.
    Renaming renaming;
    copied.forEach([&](Scene::Node, const SceneEntity& entity) {
        renaming.add(entity, [&] {
            return world_.find(entity.id) || entity.id.starts_with('#') ? source_.newId() : entity.id;
        });
    });

    const Entity current = world_.find(source_.current());
    const Entity parent = world_.parent(current);
    const std::string before = world_.id(world_.nextSibling(current));
    const Gesture gesture = source_.beginGesture();
    Change change{.label = tr("Paste %1")
                               .arg(copied.size() == 1
                                        ? toQt(copied.at(copied.tree().firstChild(Tree::kTop)).label())
                                        : tr("%1 Entities").arg(copied.size())),
                  .gesture = gesture,
                  .selection = Ids()};
    UniqueNames names(world_);

    for (Scene::Node root = copied.tree().firstChild(Tree::kTop); root != Tree::kTop;
         root = copied.tree().nextSibling(root)) {
        InsertEntity insert{copied.subtree(root)};
        for (auto& [entity, above] : insert.subtree) {
            entity = renaming.renamed(std::move(entity));
            above = renaming(above);
        }

        SceneEntity& top = insert.subtree.front().entity;
        top.set(Path{"parent"}, std::nullopt);
        top.name = top.name.empty() ? top.name : names.claim(parent, top.name);
        change.selection->push_back(top.id);
        change.edits.emplace_back(std::move(insert));
    }

    // They arrive as roots, and the gesture makes the move to their parent part of the same step.
    const Ids roots = *change.selection;
    if (source_.submit(std::move(change))) {
        move(roots, world_.id(parent), before, gesture);
    }
}

void Operations::explain(Kept kept) {

    if (kept == Kept::OnlyPosition) {
        Q_EMIT source_.notice(
            tr("The position is kept, but not the shape: the new parent's scale would need shear."));
    } else if (kept == Kept::NotInFlatParent) {
        Q_EMIT source_.notice(tr("The placement cannot be kept: the new parent has a scale of zero."));
    } else if (kept == Kept::NotWithWrongValue) {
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
    source_.submit({tr("Rename %1 to %2").arg(subjectText({id}), toQt(name.empty() ? id : name)),
                    {SetValue{id, {"name"}, name.empty() ? std::nullopt : std::optional<Value>(name)}}});
}

void Operations::setActive(const Ids& ids, bool active) {
    Change change{(active ? tr("Activate %1") : tr("Deactivate %1")).arg(subjectText(ids))};
    for (const std::string& id : ids) {
        change.edits.emplace_back(SetValue{id, {"active"}, flagValue(id, active)});
    }
    source_.submit(std::move(change));
}

void Operations::toggleActive(const Ids& ids) {
    setActive(ids, std::ranges::none_of(
                       ids, [&](const std::string& id) { return world_.active(world_.find(id)); }));
}

void Operations::toggleMark(Mark Marks::*mark, const Ids& ids) {
    Marks marks = source_.marks();
    const bool allHaveIt =
        std::ranges::all_of(ids, [&](const std::string& id) { return (marks.*mark).isOn(id); });

    for (const std::string& id : ids) {
        (marks.*mark).set(id, !allHaveIt);
    }
    source_.setMarks(std::move(marks));
}

void Operations::setEnabled(const Ids& ids, const Path& owner, bool enabled) {
    Change change{
        (enabled ? tr("Enable %1 of %2") : tr("Disable %1 of %2")).arg(toQt(owner.at(1)), subjectText(ids))};
    for (const std::string& id : ids) {
        change.edits.emplace_back(SetValue{id, owner / kEnabledKey, flagValue(id, enabled)});
    }
    source_.submit(std::move(change));
}

std::string Operations::newItemKey() const {
    return source_.newId().substr(0, kItemKeyLength);
}

void Operations::addItem(const std::string& id, const std::string& component, const Value& fields) {
    source_.submit({tr("Add %1 to %2").arg(toQt(component), subjectText({id})),
                    {InsertItem{id, componentPath(component), newItemKey(), fields}}});
}

void Operations::removeItem(const std::string& id, const std::string& component, const std::string& key) {
    source_.submit({tr("Remove %1 from %2").arg(toQt(component), subjectText({id})),
                    {RemoveItem{id, componentPath(component), key}}});
}

void Operations::moveItem(const std::string& id, const std::string& component, const std::string& key,
                          const std::string& before) {
    source_.submit({tr("Move %1 of %2").arg(toQt(component), subjectText({id})),
                    {MoveItem{id, componentPath(component), key, before}}});
}

Result<void> Operations::setField(const Ids& ids, const Path& path, const Value& value) {
    return setEach(ids, path, [&](const std::string& /*id*/) { return value; });
}

Result<void> Operations::setEach(const Ids& ids, const Path& path, const ValueFor& valueFor) {
    Edits edits;
    bool reverts = true;
    for (const std::string& id : ids) {
        const Value value = valueFor(id);
        edits.emplace_back(SetValue{id, path, value.isNull() ? std::nullopt : std::optional(value)});
        reverts &= value.isNull();
    }

    const QString name = toQt(path.size() > 3 ? path[1] + "." + path.back() : pathText(path));
    QString label = (reverts ? tr("Revert %1 of %2") : tr("Set %1 of %2")).arg(name, subjectText(ids));
    if (!reverts && ids.size() == 1) {
        label = tr("%1 to %2").arg(label, toQt(shortText(valueFor(ids.front()))));
    }
    return source_.submit({label, std::move(edits)});
}

void Operations::addPolicy(const Ids& ids, const std::string& policy) {
    if (const std::string objection = objectionTo(ids, policy); !objection.empty()) {
        Q_EMIT source_.notice(toQt(objection));
        return;
    }

    Change change{tr("Add Policy %1 to %2").arg(toQt(policy), subjectText(ids))};
    for (const std::string& id : ids) {
        Names policies = source_.authored(id).policies;
        if (std::ranges::count(world_.schema().closureOf(policies), policy, &Policy::name) == 0) {
            policies.push_back(policy);
            change.edits.emplace_back(SetValue{id, {"policies"}, Value::texts(policies)});
        }
    }
    source_.submit(std::move(change));
}

void Operations::removePolicy(const Ids& ids, const std::string& policy) {
    const Policy* removed = world_.schema().policies.find(policy);
    Change change{tr("Remove Policy %1 from %2").arg(toQt(policy), subjectText(ids))};

    for (const std::string& id : ids) {
        Names policies = source_.authored(id).policies;
        if (std::erase(policies, policy) == 0) {
            continue;
        }

        for (const std::string& requirement : removed != nullptr ? removed->requirements : Names()) {
            if (std::ranges::count(world_.schema().closureOf(policies), requirement, &Policy::name) == 0) {
                policies.push_back(requirement);
            }
        }
        change.edits.emplace_back(SetValue{id, {"policies"}, Value::texts(policies)});
    }
    source_.submit(std::move(change));
}

std::string Operations::objectionTo(const Ids& ids, const std::string& policy) const {
    for (const Recipe* recipe : recipesOf(world_, ids)) {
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

std::vector<const Recipe*> recipesOf(const World& world, const Ids& ids) {
    std::vector<const Recipe*> recipes;
    for (const std::string& id : ids) {
        if (const Recipe* recipe = &world.recipe(world.find(id)); std::ranges::count(recipes, recipe) == 0) {
            recipes.push_back(recipe);
        }
    }
    return recipes;
}

std::vector<Entity> topmostOf(const World& world, const Ids& ids) {
    std::set<Entity> chosen;
    for (const std::string& id : ids) {
        chosen.insert(world.find(id));
    }
    chosen.erase(Entity());
    if (chosen.size() <= 1) {
        return {chosen.begin(), chosen.end()};
    }

    std::vector<Entity> roots;
    for (Entity entity = world.firstChild({}); entity;) {
        const bool isRoot = chosen.contains(entity);
        if (isRoot) {
            roots.push_back(entity);
        }
        entity = isRoot ? world.nextSkippingChildren(entity) : world.next(entity);
    }
    return roots;
}

QString Operations::subjectText(const Ids& ids) const {
    return ids.size() == 1 ? toQt(world_.label(world_.find(ids.front()))) : tr("%1 Entities").arg(ids.size());
}

std::optional<Value> flagValue(std::string_view id, bool on) {
    return on && !isMemberId(id) ? std::nullopt : std::optional<Value>(on);
}

glm::vec3 middleOf(const World& world, const std::vector<Entity>& entities) {
    Aabb box;
    for (const Entity entity : entities) {
        box.add(glm::vec3(worldMatrixOf(world, entity)[3]));
    }

    const glm::mat4 above = worldMatrixOf(world, world.parent(entities.front()));
    return glm::determinant(above) != 0
               ? glm::round(glm::inverse(above) * glm::vec4(box.centre(), 1) * 100.0f) / 100.0f
               : glm::vec4(0);
}

} // namespace diorama
