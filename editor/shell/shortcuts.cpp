#include "editor/shell/shortcuts.h"

#include "editor/widgets/questions.h"
#include "editor/widgets/theme.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QKeySequenceEdit>
#include <QLabel>
#include <QPushButton>
#include <QSettings>
#include <QTreeWidget>

namespace diorama {
namespace {

/// One key combination is the whole shortcut. Qt's own recorder would wait a second for more.
class KeyRecorder : public QKeySequenceEdit {
protected:
    void keyPressEvent(QKeyEvent* event) override {
        QKeySequenceEdit::keyPressEvent(event);
        if (!keySequence().isEmpty()) {
            Q_EMIT keySequenceChanged(keySequence());
        }
    }
};

QString settingOf(const QAction& action) {
    return "shortcuts/" + action.objectName();
}

/// Their texts name the step that they would take.
bool followsHistory(const QAction& action) {
    return action.objectName() == "undo" || action.objectName() == "redo";
}

QString plainNameOf(const QAction& action) {
    const QString text = action.text().remove('&').remove("…");
    return followsHistory(action) ? text.section(' ', 0, 0) : text;
}

void setKeys(QAction& action, const QList<QKeySequence>& keys) {
    action.setShortcuts(keys);

    if (!followsHistory(action)) {
        action.setToolTip(keys.isEmpty()
                              ? plainNameOf(action)
                              : QString("%1 (%2)").arg(plainNameOf(action),
                                                       keys.front().toString(QKeySequence::NativeText)));
    }
}

} // namespace

Shortcuts::Shortcuts(std::vector<Command> commands) : commands_(std::move(commands)) {
    std::erase_if(commands_, [](const Command& command) { return command.action->objectName().isEmpty(); });

    const QSettings settings;
    for (const auto& [action, menu] : commands_) {
        defaults_.push_back(action->shortcuts());

        QList<QKeySequence> keys =
            settings.contains(settingOf(*action))
                ? QKeySequence::listFromString(settings.value(settingOf(*action)).toString())
                : defaults_.back();
        keys.removeAll(QKeySequence());
        setKeys(*action, keys);
    }
}

void Shortcuts::yieldTo(const QList<QAction*>& own) {
    for (const auto& [action, keys] : std::exchange(yielded_, {})) {
        setKeys(*action, action->shortcuts() << keys);
    }

    for (const auto& [action, menu] : commands_) {
        for (const QAction* other : own) {
            if (QList<QKeySequence> left = action->shortcuts(); left.removeOne(other->shortcut())) {
                yielded_.emplace_back(action, other->shortcut());
                setKeys(*action, left);
            }
        }
    }
}

void Shortcuts::showDialog(QWidget& parent) {
    QDialog dialog(&parent);
    dialog.setWindowTitle(QDialog::tr("Keyboard Shortcuts"));
    dialog.resize(620, 560);

    auto* list = new QTreeWidget;
    list->setHeaderLabels({QDialog::tr("Command"), QDialog::tr("Menu"), QDialog::tr("Keys")});
    list->setRootIsDecorated(false);
    list->header()->setSectionResizeMode(QHeaderView::Stretch);
    for (const auto& [action, menu] : commands_) {
        (new QTreeWidgetItem(list, {plainNameOf(*action), menu}))->setSizeHint(0, {0, 24});
    }

    auto* recorder = new KeyRecorder;
    recorder->setAccessibleName(QDialog::tr("New shortcut"));
    QLabel* note = theme::label({}, "warning");

    const auto showKeys = [&] {
        for (int row = 0; row < list->topLevelItemCount(); ++row) {
            list->topLevelItem(row)->setText(
                2, QKeySequence::listToString(commands_[row].action->shortcuts(), QKeySequence::NativeText));
        }
    };
    const auto give = [&](const QList<QKeySequence>& keys) {
        const QString loser = assign(list->currentIndex().row(), keys);
        note->setText(loser.isEmpty() ? QString() : QDialog::tr("Taken from %1.").arg(loser));
        showKeys();
    };

    QDialogButtonBox* buttons = makeDialogButtons(dialog, QDialogButtonBox::Close);
    QObject::connect(buttons->addButton(QDialog::tr("&None"), QDialogButtonBox::ResetRole),
                     &QPushButton::clicked, &dialog, [&] { give({}); });
    QObject::connect(buttons->addButton(QDialog::tr("&Default"), QDialogButtonBox::ResetRole),
                     &QPushButton::clicked, &dialog, [&] { give(defaults_[list->currentIndex().row()]); });

    // Enter must never clear a shortcut.
    for (QPushButton* button : buttons->findChildren<QPushButton*>()) {
        button->setAutoDefault(button == buttons->button(QDialogButtonBox::Close));
    }

    QObject::connect(recorder, &QKeySequenceEdit::keySequenceChanged, &dialog, [&](const QKeySequence& keys) {
        if (!keys.isEmpty()) {
            give({keys});
            recorder->clear();
            list->setFocus();
        }
    });

    auto* column = new QVBoxLayout(&dialog);
    column->addWidget(list);
    column->addWidget(
        theme::label(QDialog::tr("Choose a command, then click below and press its new keys."), "dim"));
    column->addWidget(recorder);
    column->addWidget(note);
    column->addWidget(buttons);

    list->setCurrentItem(list->topLevelItem(0));
    showKeys();
    dialog.exec();
}

QString Shortcuts::assign(std::size_t index, const QList<QKeySequence>& keys) {
    QString loser;
    for (std::size_t other = 0; other < commands_.size(); ++other) {
        QList<QKeySequence> left = commands_[other].action->shortcuts();
        if (other != index &&
            left.removeIf([&](const QKeySequence& each) { return keys.contains(each); }) > 0) {
            loser = plainNameOf(*commands_[other].action);
            store(other, left);
        }
    }

    store(index, keys);
    return loser;
}

void Shortcuts::store(std::size_t index, const QList<QKeySequence>& keys) {
    QAction& action = *commands_[index].action;
    setKeys(action, keys);
    if (keys == defaults_[index]) {
        QSettings().remove(settingOf(action));
    } else {
        QSettings().setValue(settingOf(action), QKeySequence::listToString(keys));
    }
}

} // namespace diorama
