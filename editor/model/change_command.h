#pragma once

#include "editor/model/undoable_source.h"

#include <QUndoCommand>

namespace diorama {

/// The one undo command. It holds edits, which name entities by id, and their inverses.
class ChangeCommand final : public QUndoCommand {
public:
    /// Applies a change and, unless it is refused, adds it to the source's history.
    static Result<void> perform(UndoableSource& source, Change change);

    MadeChange made() const { return {change_, originalValues_}; }

    /// False for one that only concerns files.
    bool changesScene() const { return !change_.edits.empty(); }

    /// With its inverses.
    void forEachEdit(const std::function<void(Edit&)>& visit);

    void undo() override;
    void redo() override;

    /// Qt offers to merge any two commands whose id is not -1.
    int id() const override { return change_.gesture == Gesture::None ? -1 : 1; }
    bool mergeWith(const QUndoCommand* command) override;

private:
    ChangeCommand(UndoableSource& source, Change change);

    /// In a running World, a script may have destroyed what the edits are about.
    Edits applyOrGiveUp(const Edits& edits, const Ids& selection);
    void setFilesDone(bool areDone);

    UndoableSource& source_;

    Change change_;
    Edits inverses_;

    /// The edits that would set each value to what it was before.
    Edits originalValues_;

    std::shared_ptr<const Ids> selectionBefore_;
    std::shared_ptr<const Ids> selectionAfter_;
    bool applied_ = false;
};

} // namespace diorama
