#include "editor/shell/actions.h"

#include "editor/widgets/theme.h"

#include <QCoreApplication>
#include <QFocusEvent>
#include <QLineEdit>

namespace diorama {

QAction* makeAction(QWidget& window, const QString& name, const QString& text,
                    const QList<QKeySequence>& keys, const std::function<void()>& run) {
    auto* action = new QAction(theme::icon(name), text, &window);
    action->setObjectName(name);
    action->setShortcuts(keys);

    QObject::connect(action, &QAction::triggered, &window, [&window, run] {
        finishTyping(window);
        run();
    });
    return action;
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
