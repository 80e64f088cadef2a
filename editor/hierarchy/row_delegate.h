#pragma once

#include "editor/source/current_source.h"

#include <QIcon>
#include <QStyledItemDelegate>

namespace diorama {

class HierarchyModel;

/// Draws a row: dimmed if it is not active in hierarchy, with its problem badge, its lock and its eye.
class RowDelegate final : public QStyledItemDelegate {
    Q_OBJECT

public:
    RowDelegate(CurrentSource& source, const HierarchyModel& model, QObject* parent);

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;

    /// The mark whose button is at a point of a row, or null.
    static Mark Marks::*markAt(const QRect& row, QPoint point);

Q_SIGNALS:
    void badgesChanged();

private:
    void takeProblems(const Diagnostics& problems);

    CurrentSource& source_;
    const HierarchyModel& model_;
    IdMap<Severity> problems_;
};

} // namespace diorama
