#pragma once

#include "editor/widgets/actions.h"

namespace diorama {

/// The keys of a window's commands. What the user changes is kept in their settings.
class Shortcuts {
public:
    /// Notes the commands' present keys as their defaults, then gives them the user's.
    explicit Shortcuts(std::vector<Command> commands);

    void showDialog(QWidget& parent);

    /// A project's own commands have their keys for as long as they are there, whichever built-in ones had
    /// those.
    void yieldTo(const QList<QAction*>& own);

private:
    /// Takes those keys from any other command, and returns that one's name.
    QString assign(std::size_t index, const QList<QKeySequence>& keys);
    void store(std::size_t index, const QList<QKeySequence>& keys);

    std::vector<Command> commands_;
    std::vector<QList<QKeySequence>> defaults_;
    std::vector<std::pair<QPointer<QAction>, QKeySequence>> yielded_;
};

} // namespace diorama
