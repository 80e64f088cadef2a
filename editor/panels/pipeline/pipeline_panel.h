#pragma once

#include "editor/model/current_source.h"

#include <QTreeWidget>

namespace diorama {

/// The stages of a frame, with the systems that have a step on each and, while playing, their times.
class PipelinePanel final : public QTreeWidget {
    Q_OBJECT

public:
    explicit PipelinePanel(CurrentSource& source);

private:
    void rebuild();

    void showTimes();

    CurrentSource& source_;
    /// In the pipeline's order.
    std::vector<QTreeWidgetItem*> stages_;
};

} // namespace diorama
