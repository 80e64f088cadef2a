#pragma once

#include "editor/source/entity_source.h"

#include <QUndoStack>

namespace diorama {

struct MadeChange : Change {
    /// For each SetValue, one with the value that it replaced.
    Edits replaced;
};

/// An EntitySource that checks each Change, and keeps a history of them.
class UndoableSource : public EntitySource {
    Q_OBJECT

public:
    Result<void> submit(Change change) final;
    void preview(const Edits& edits) final;

    QUndoStack& history() { return history_; }
    const QUndoStack& history() const { return history_; }

    /// Those that are not undone, oldest first.
    std::vector<MadeChange> changesMade() const;

Q_SIGNALS:
    /// Of a command, an undo or a redo, but not of a preview.
    void committed(const diorama::Edits& edits);

protected:
    /// Makes the edits, all or nothing, emits `edited`, and returns their inverses in the order in which to
    /// apply them.
    virtual Result<Edits> change(const Edits& edits) = 0;

    /// What `change` and the history get for the edits that a panel asks for, or why they are refused.
    virtual Result<Edits> translate(const Edits& edits) const { return edits; }

private:
    friend class ChangeCommand;

    /// Changes it outside the history.
    Result<Edits> apply(const Edits& edits, const std::optional<Ids>& selection);
    Result<void> carryOut(Change change);
    bool changesNothing(const Edit& edit) const;
    Result<void> checkValue(const Edit& edit) const;

    QUndoStack history_;
    Edits previewInverses_;
};

} // namespace diorama
