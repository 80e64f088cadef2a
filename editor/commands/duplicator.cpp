#include "editor/commands/duplicator.h"

#include "editor/commands/copying.h"
#include "editor/model/selected.h"

namespace diorama {
namespace {

/// The sibling after "Crate", "Crate 2" and "Crate 3".
Entity afterNamesakes(const World& world, Entity entity) {
    const std::string stem = withoutNumber(world.label(entity));
    Entity next = world.nextSibling(entity);
    while (next && world.label(next) != stem && withoutNumber(world.label(next)) == stem) {
        next = world.nextSibling(next);
    }
    return next;
}

} // namespace

Duplicator::Duplicator(EntitySource& source, const Ids& ids)
    : source_(source),
      names_(source.world()), change_{.label =
                                          QObject::tr("Duplicate %1").arg(subjectText(source.world(), ids)),
                                      .selection = Ids()} {
    const World& world = source.world();

    // Neighbours in one run share its end, which is found once.
    Entity previous;
    Entity end;
    for (const Entity root : topmostOf(world, ids)) {
        const bool isInRun = previous && world.nextSibling(previous) == root && end != root;
        if (!isInRun) {
            end = afterNamesakes(world, root);
        }
        previous = root;
        originals_.push_back({subtreeOf(source, root), world.id(end)});
    }
}

void Duplicator::addCopies(const Edits& changes) {
    IdMap<std::vector<const SetValue*>> changesOf;
    for (const Edit& edit : changes) {
        changesOf[std::string(subjectOf(edit))].push_back(&std::get<SetValue>(edit));
    }

    Renaming renaming;
    for (const InsertEntity& original : originals_) {
        for (const PlacedEntity& placed : original.subtree) {
            renaming.add(placed.entity, [&] { return source_.newId(); });
        }
    }

    for (InsertEntity copy : originals_) {
        PlacedEntity& top = copy.subtree.front();
        top.entity.name = names_.claim(source_.world().find(top.parent), top.entity.label());
        originalOf_[renaming(top.entity.id)] = top.entity.id;

        for (PlacedEntity& placed : copy.subtree) {
            if (const auto own = changesOf.find(placed.entity.id); own != changesOf.end()) {
                for (const SetValue* set : own->second) {
                    placed.entity.set(set->path, set->value);
                }
            }
            placed.entity = renaming.renamed(std::move(placed.entity));
            if (&placed != &top) {
                placed.parent = renaming(placed.parent);
            }
        }

        change_.selection->push_back(top.entity.id);
        change_.edits.emplace_back(std::move(copy));
    }
}

void Duplicator::submit() {
    if (source_.submit(std::move(change_))) {
        source_.lastCopies() = std::move(originalOf_);
    }
}

} // namespace diorama
