#pragma once

#include "editor/source/current_source.h"

#include <QTimer>
#include <QTreeWidget>

namespace diorama {

/// Lists the diagnostics. A click selects the entity concerned. Its title carries their number.
class ProblemsPanel final : public QTreeWidget {
    Q_OBJECT

public:
    explicit ProblemsPanel(CurrentSource& source);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void refresh();

    CurrentSource& source_;
    Diagnostics shown_;

    /// Lets a burst of edits cause one refresh.
    QTimer pause_;
};

} // namespace diorama
