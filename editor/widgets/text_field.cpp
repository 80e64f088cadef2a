#include "editor/widgets/text_field.h"

#include "editor/widgets/theme.h"

#include <QApplication>
#include <QDialog>
#include <QKeyEvent>
#include <QTimer>
#include <QToolTip>

namespace diorama {

TextField::TextField() {
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setMinimumWidth(36);
}

void TextField::showText(const QString& text) {
    shown_ = text;
    if (!isModified() && text != this->text()) {
        restore();
    }
}

void TextField::refuse(const QString& reason) {
    constexpr int kMilliseconds = 3000;
    theme::setRole(*this, "refused");
    QToolTip::showText(mapToGlobal(QPoint(0, height() / 2)), theme::plainTip(reason), this, {},
                       kMilliseconds);
    QTimer::singleShot(kMilliseconds, this, [this] { theme::setRole(*this, ""); });
}

bool TextField::event(QEvent* event) {
    // With nothing typed here, undo and redo are the scene's.
    if (event->type() == QEvent::ShortcutOverride && !isModified()) {
        const auto* key = static_cast<QKeyEvent*>(event);
        if (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo) ||
            key->keyCombination() == (Qt::CTRL | Qt::Key_Y)) {
            return false;
        }
    }
    return QLineEdit::event(event);
}

void TextField::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        // With nothing more to take, Enter is for a dialog's default button.
        event->setAccepted(isModified());
        commit();
        selectAll();
    } else if (event->key() == Qt::Key_Escape) {
        // With nothing to take back, it closes a dialog.
        event->setAccepted(isModified() || qobject_cast<QDialog*>(window()) == nullptr);
        restore();
        clearFocus();
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

void TextField::focusOutEvent(QFocusEvent* event) {
    QLineEdit::focusOutEvent(event);

    // Switching to another program keeps the typed text. Switching to another of our windows commits it,
    // since that window could change the selection.
    const bool leftProgram =
        event->reason() == Qt::ActiveWindowFocusReason && QApplication::activeWindow() == nullptr;
    if (event->reason() != Qt::PopupFocusReason && !leftProgram) {
        commit();
        setCursorPosition(0);
    }
}

void TextField::commit() {
    if (isModified()) {
        setModified(false);
        theme::setRole(*this, "");
        Q_EMIT committed(text());
        restore();
    }
}

void TextField::restore() {
    setText(shown_);
    setCursorPosition(0);
}

void finishTyping(QWidget& window) {
    // A floating dock is a window of its own, so its fields are searched for too.
    for (QLineEdit* field : window.findChildren<QLineEdit*>()) {
        if (field->isModified() && field->window()->focusWidget() == field) {
            QFocusEvent leaving(QEvent::FocusOut);
            const bool hadFocus = field->hasFocus();
            field->clearFocus();
            if (!hadFocus) {
                QCoreApplication::sendEvent(field, &leaving);
            }
        }
    }
}

} // namespace diorama
