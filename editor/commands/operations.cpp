#include "editor/commands/operations.h"

#include "editor/commands/clipboard.h"
#include "editor/commands/copying.h"
#include "editor/commands/duplicator.h"
#include "editor/commands/keep_placement.h"
#include "editor/commands/unique_names.h"
#include "engine/spatial/placements.h"

#include <algorithm>
#include <set>

namespace diorama {

void Operations::create(SceneEntity entity, const std::string& parent, Gesture gesture,
                        const std::vector<SceneEntity>& children) {
    entity.id = source_.newId();
    entity.name = UniqueNames(world_).claim(world_.find(parent), entity.name);
    InsertEntity insert{{{entity, parent}}};
    for (const SceneEntity& child : children) {
        insert.subtree.emplace_back(PlacedEntity{child, entity.id}).entity.id = source_.newId();
    }
    source_.submit({.label = tr("Create %1").arg(toQt(entity.name)),
                    .edits = {std::move(insert)},
                    .gesture = gesture,
                    .selection = Ids{entity.id}});
}

void Operations::duplicate(const Ids& ids) {
    Duplicator duplicator(source_, ids);
    duplicator.addCopies({});
    duplicator.submit();
}

void Operations::duplicateAgain(const Ids& ids) {
    Edits offsets;
    for (const std::string& id : ids) {
        const auto known = source_.lastCopies().find(id);
        const Entity original = known != source_.lastCopies().end() ? world_.find(known->second) : Entity();
        const Entity copy = world_.find(id);
        const auto* from = world_.get<Transform>(original);
        const auto* to = world_.get<Transform>(copy);

        if (from != nullptr && to != nullptr && world_.parent(original) == world_.parent(copy) &&
            !hasWrongTransform(source_, copy)) {
            setTransform(
                source_.authored(id), *to,
                {to->position * 2.0f - from->position, to->rotation * 2.0f - from->rotation, to->scale},
                offsets);
        }
    }

    Duplicator duplicator(source_, ids);
    duplicator.addCopies(offsets);
    duplicator.submit();
}

Result<void> Operations::remove(const Ids& ids) {
    return removeAs(tr("Delete %1"), ids);
}

void Operations::cut(const Ids& ids) {
    copyEntities(source_, ids);
    removeAs(tr("Cut %1"), ids);
}

Result<void> Operations::removeAs(const QString& label, const Ids& ids) {
    Change change{label.arg(subjectText(world_, ids))};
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

    Change change{.label = tr("Move %1").arg(subjectText(world_, ids)), .gesture = gesture};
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

    const Entity branch = branchOfFirst(world_, roots);
    const Entity parent = world_.parent(branch);
    const glm::mat4 above = worldMatrixOf(world_, parent);
    const glm::vec3 middle = middleOf(world_, roots, parent);

    const SceneEntity group{
        source_.newId(), UniqueNames(world_).claim(parent, tr("Group").toStdString()), true, {"spatial"}};
    Change change{.label = tr("Group %1").arg(subjectText(world_, ids)),
                  .edits = {InsertEntity{{{group, world_.id(parent)}}, world_.id(branch)}},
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

void Operations::ungroup(const Ids& ids) {
    Change change{.label = tr("Ungroup %1").arg(subjectText(world_, ids)), .selection = Ids()};
    Kept worst = Kept::Exactly;

    for (const Entity group : topmostOf(world_, ids)) {
        const Entity parent = world_.parent(group);
        for (Entity child = world_.firstChild(group); child; child = world_.nextSibling(child)) {
            const std::string& id = world_.id(child);
            change.edits.emplace_back(MoveEntity{id, world_.id(parent), world_.id(group)});
            worst =
                std::max(worst, keepPlacement(source_, child, worldMatrixOf(world_, parent), change.edits));
            if (!world_.active(group)) {
                change.edits.emplace_back(SetValue{id, {"active"}, false});
            }
            change.selection->push_back(id);
        }

        const SceneEntity authored = source_.authored(world_.id(group));
        const bool isOnlyAGroup =
            world_.firstChild(group) && authored.extras.members().empty() &&
            (authored.policies.empty() || authored.policies.names() == Names{"spatial"});
        if (isOnlyAGroup) {
            change.edits.emplace_back(RemoveEntity{authored.id});
        }
    }

    if (change.edits.empty()) {
        Q_EMIT source_.notice(tr("Select an entity that has children."));
    } else if (source_.submit(std::move(change))) {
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
        if (!top.name.empty()) {
            top.name = names.claim(parent, top.name);
        }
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

void Operations::toggleMark(Mark Marks::*mark, const Ids& ids) {
    Marks marks = source_.marks();
    const bool allHaveIt =
        std::ranges::all_of(ids, [&](const std::string& id) { return (marks.*mark).isOn(id); });

    for (const std::string& id : ids) {
        (marks.*mark).set(id, !allHaveIt);
    }
    source_.setMarks(std::move(marks));
}

} // namespace diorama
