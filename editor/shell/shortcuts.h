#pragma once

#include "editor/widgets/actions.h"

namespace diorama {

/// The keys of a window's commands. What the user changes is kept in their settings.
class Shortcuts {
public:
    /// Notes the commands' present keys as their defaults, then gives them the user's.
    explicit Shortcuts(std::vector<Command> commands);

    void showDialog(QWidget& parent);

private:
    /// Takes those keys from any other command, and returns that one's name.
    QString assign(std::size_t index, const QList<QKeySequence>& keys);
    void store(std::size_t index, const QList<QKeySequence>& keys);

    std::vector<Command> commands_;
    std::vector<QList<QKeySequence>> defaults_;
};

} // namespace diorama
