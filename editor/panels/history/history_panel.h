#pragma once

#include <QUndoView>

namespace diorama {

/// The steps of the current history. Those that are undone are dim.
class HistoryPanel final : public QUndoView {
    Q_OBJECT

public:
    explicit HistoryPanel(QUndoGroup& history);
};

} // namespace diorama
