#include "editor/widgets/actions.h"

#include "editor/widgets/text_field.h"
#include "editor/widgets/theme.h"

#include <QCoreApplication>
#include <QFocusEvent>
#include <QLineEdit>
#include <QMenu>
#include <algorithm>

namespace diorama {
namespace {

class ShortcutGuard final : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* target, QEvent* event) override {
        if (event->type() != QEvent::ShortcutOverride || !target->inherits("QLineEdit")) {
            return false;
        }

        const auto& press = static_cast<const QKeyEvent&>(*event);
        const bool isLetter = press.key() >= Qt::Key_A && press.key() <= Qt::Key_Z;
        return isLetter && press.modifiers().testFlag(Qt::ControlModifier) &&
               !QByteArray("ACVXYZ").contains(static_cast<char>(press.key()));
    }
};

} // namespace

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

void keepShortcutsFromTextFields(QWidget& window) {
    QCoreApplication::instance()->installEventFilter(new ShortcutGuard(&window));
}

std::vector<Command> commandsIn(const QWidget& menu, const QString& path) {
    std::vector<Command> commands;

    for (QAction* action : menu.actions()) {
        const QString title = action->text().remove('&');
        if (action->menu() != nullptr && action->isEnabled()) {
            std::ranges::move(commandsIn(*action->menu(), path.isEmpty() ? title : path + " › " + title),
                              std::back_inserter(commands));
        } else if (action->menu() == nullptr && !action->isSeparator()) {
            commands.push_back({action, path});
        }
    }
    return commands;
}

} // namespace diorama
