#pragma once

#include <QAction>

#include <QPointer>
#include <functional>
#include <vector>

namespace diorama {

/// Makes an action of `window`. `name` is its object name, and also its icon if there is such an icon.
/// Text that is being typed into a field is taken before it runs.
QAction* makeAction(QWidget& window, const QString& name, const QString& text,
                    const QList<QKeySequence>& keys, const std::function<void()>& run);

/// On X11, text fields take Ctrl+E, Ctrl+D and more as editing keys. This leaves them only the common ones.
void keepShortcutsFromTextFields(QWidget& window);

struct Command {
    QPointer<QAction> action;
    /// "Entity › Create"
    QString menu;
};

/// Every action in a menu or menu bar and its submenus.
std::vector<Command> commandsIn(const QWidget& menu, const QString& path = {});

} // namespace diorama
