#pragma once

#include "editor/model/current_source.h"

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
    void list(Diagnostics problems);

    CurrentSource& source_;
    Diagnostics shown_;
};

} // namespace diorama
