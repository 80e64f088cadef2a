#pragma once

#include "editor/commands/keep_placement.h"
#include "editor/model/entity_source.h"
#include "editor/model/selected.h"

#include <QCoreApplication>

namespace diorama {

/// What users do to the tree of entities, turned into Edits. Each is one undo step.
class Operations {
    Q_DECLARE_TR_FUNCTIONS(Operations)

public:
    explicit Operations(EntitySource& source) : source_(source), world_(source.world()) {}

    /// Gives the entity an id and a name that its siblings lack, and selects it.
    void create(SceneEntity entity, const std::string& parent, Gesture gesture = Gesture::None,
                const std::vector<SceneEntity>& children = {});

    /// References between the copied entities follow the copies.
    void duplicate(const Ids& ids);

    /// The same, but copies of the last copies move on as those have moved from their originals.
    void duplicateAgain(const Ids& ids);
    Result<void> remove(const Ids& ids);

    /// Puts them on the clipboard, and removes them.
    void cut(const Ids& ids);
    /// Puts them under a new entity in their midst, below the nearest ancestor that they share.
    void group(const Ids& ids);
    /// Their children take their places. One that is more than a group stays.
    void ungroup(const Ids& ids);

    /// Inserts a scene's entities after the current one, in the same place in the world. They keep the ids
    /// that are free.
    void paste(const Scene& copied);

    /// Keeps each entity where it is in the world.
    Result<void> move(const Ids& ids, const std::string& parent, const std::string& before,
                      Gesture gesture = Gesture::None);

    /// Takes it off them all if all have it. This is no undo step.
    void toggleMark(Mark Marks::*mark, const Ids& ids);

private:
    Result<void> removeAs(const QString& label, const Ids& ids);
    void explain(Kept kept);
    /// If a move breaks a cycle of parents, the entity that was made a root goes where its file put it.
    void honourHeldParent(Entity moved, Entity newParent, Edits& out) const;

    EntitySource& source_;
    const World& world_;
};

} // namespace diorama
