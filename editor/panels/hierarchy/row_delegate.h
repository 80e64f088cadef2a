#pragma once

#include "editor/model/current_source.h"
#include "editor/widgets/renaming_delegate.h"

#include <QIcon>
#include <QTreeView>

namespace diorama {

class HierarchyModel;

/// Draws a row: dimmed if it is not active in hierarchy, with its problem badge, its lock and its eye.
class RowDelegate final : public RenamingDelegate {
    Q_OBJECT

public:
    RowDelegate(CurrentSource& source, const HierarchyModel& model, QTreeView* parent);

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override;

    /// The mark whose button is at a point of a row, or null.
    Mark Marks::*markAt(const QModelIndex& index, const QRect& row, QPoint point) const;

    bool helpEvent(QHelpEvent* event, QAbstractItemView* view, const QStyleOptionViewItem& option,
                   const QModelIndex& index) override;

Q_SIGNALS:
    void badgesChanged();

private:
    void takeProblems(const Diagnostics& problems);

    CurrentSource& source_;
    const HierarchyModel& model_;

    struct Badge {
        Severity severity;
        QString tip;

        /// Otherwise it stands for a descendant's problem, and shows only while the row is collapsed.
        bool isOwn;

        bool operator==(const Badge&) const = default;
    };

    const Badge* badgeOf(const QModelIndex& index) const;

    IdMap<Badge> problems_;
};

} // namespace diorama
