#include "editor/panels/inspector/note_editor.h"

#include "editor/commands/operations.h"

#include <QAbstractTextDocumentLayout>
#include <QKeyEvent>
#include <QtMath>

namespace diorama {

NoteEditor::NoteEditor(EntitySource& source) : source_(source) {
    setObjectName("note");
    setAccessibleName(tr("Note"));
    setPlaceholderText(tr("Note"));
    setAcceptRichText(false);
    setUndoRedoEnabled(false);
    setTabChangesFocus(true);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);

    connect(this, &QTextEdit::textChanged, this, &NoteEditor::commit);
    connect(document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this,
            &NoteEditor::fitHeight);
    fitHeight();
}

void NoteEditor::showNoteOf(const std::string& id) {
    id_ = id;
    const Value note = id.empty() ? source_.sceneValue(kNoteKey) : source_.authored(id).extras[kNoteKey];
    const QString text = toQt(note.isText() || note.isNull() ? std::string(note.text()) : shortText(note));
    if (std::exchange(shown_, text) != text) {
        const QSignalBlocker quiet(this);
        setPlainText(text);
    }
}

bool NoteEditor::event(QEvent* event) {
    if (event->type() == QEvent::FocusIn) {
        gesture_ = source_.beginGesture();
    }

    // The scene's history has what is typed here, and other shortcuts with Ctrl work as in any field.
    if (event->type() == QEvent::ShortcutOverride) {
        const auto& key = static_cast<const QKeyEvent&>(*event);
        const bool isLetter = key.key() >= Qt::Key_A && key.key() <= Qt::Key_Z;
        if (isLetter && key.modifiers().testFlag(Qt::ControlModifier) &&
            !QByteArray("ACVX").contains(static_cast<char>(key.key()))) {
            return false;
        }
    }
    return QTextEdit::event(event);
}

void NoteEditor::commit() {
    if (std::exchange(shown_, toPlainText()) == toPlainText()) {
        return;
    }

    // Without a value, a member would show the prefab's note again.
    const auto note =
        shown_.isEmpty() && !isMemberId(id_) ? std::nullopt : std::optional(Value(shown_.toStdString()));
    source_.submit({id_.empty() ? tr("Edit the Scene's Note")
                                : tr("Edit the Note of %1").arg(subjectText(source_.world(), {id_})),
                    {SetValue{id_, {kNoteKey}, note}},
                    gesture_});
}

void NoteEditor::fitHeight() {
    constexpr int kMostLines = 12;

    const int margins = qCeil(2 * document()->documentMargin());
    const int line = fontMetrics().height();
    const int text =
        std::clamp(qCeil(document()->size().height()), line + margins, kMostLines * line + margins);
    setVerticalScrollBarPolicy(document()->size().height() > text ? Qt::ScrollBarAlwaysOn
                                                                  : Qt::ScrollBarAlwaysOff);
    setFixedHeight(text + contentsMargins().top() + contentsMargins().bottom());
}

} // namespace diorama
