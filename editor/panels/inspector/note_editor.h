#pragma once

#include "editor/model/entity_source.h"

#include <QTextEdit>

namespace diorama {

/// The note of an entity or of the scene. It grows with its text. Each key press is a change, so that a crash
/// loses none, and all of one visit are one undo step.
class NoteEditor final : public QTextEdit {
    Q_OBJECT

public:
    explicit NoteEditor(EntitySource& source);

    /// With an empty id, the scene's.
    void showNoteOf(const std::string& id);

protected:
    bool event(QEvent* event) override;

private:
    void commit();
    void fitHeight();

    EntitySource& source_;
    std::string id_;
    QString shown_;
    Gesture gesture_ = Gesture::None;
};

} // namespace diorama
