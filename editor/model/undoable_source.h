#pragma once

#include "editor/model/entity_source.h"
#include "serialization/rewrite.h"

#include <QUndoStack>

namespace diorama {

struct MadeChange : Change {
    /// For each SetValue, one with the value that it replaced.
    Edits replaced;

    /// Its edits for entities as `authored` gives them. Of a vector, only the numbers that the user changed
    /// count, since a script may have been changing the others.
    Edits editsOnto(const Schema& schema,
                    const std::function<SceneEntity(const std::string& id)>& authored) const;
};

/// An EntitySource that checks each Change, and keeps a history of them.
class UndoableSource : public EntitySource {
    Q_OBJECT

public:
    Result<void> submit(Change change) final;
    void preview(const Edits& edits) final;
    void beginGroup(const QString& label) final;
    void endGroup(bool keeps) final;

    QUndoStack& history() { return history_; }
    const QUndoStack& history() const { return history_; }

    /// Whether the steps between the history's clean state and the present one change the scene.
    bool isModified() const;

    /// Those that are not undone, oldest first.
    std::vector<MadeChange> changesMade() const;

Q_SIGNALS:
    /// Of a command, an undo or a redo, but not of a preview.
    void committed(const diorama::Edits& edits);
    void idsChanged(const diorama::IdChange& change);

protected:
    /// Makes the edits, all or nothing, emits `edited`, and returns their inverses in the order in which to
    /// apply them.
    virtual Result<Edits> change(const Edits& edits) = 0;

    /// Takes back what `auditionTransforms` has shown.
    virtual void endAudition() {}

    /// What `change` and the history get for the edits that a panel asks for, or why they are refused.
    virtual Result<Edits> translate(const Edits& edits) const { return edits; }

    /// Has every edit of the history follow, so that undo never brings back what the scene referred to
    /// before.
    void rewriteHistory(const Rewrite& rewrite, InstanceIndex instances);

    /// Changes it outside the history.
    Result<Edits> apply(const Edits& edits, const std::optional<Ids>& selection);

private:
    friend class ChangeCommand;

    Result<void> carryOut(Change change);
    bool changesNothing(const Edit& edit) const;
    Result<void> checkValue(const Edit& edit) const;

    struct Group {
        QString label;
        Gesture gesture = Gesture::None;
        int stepsBefore = 0;
        int depth = 0;
    };

    QUndoStack history_;
    Group group_;
    Edits previewInverses_;
};

} // namespace diorama
