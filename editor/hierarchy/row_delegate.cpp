#include "editor/hierarchy/row_delegate.h"

#include "editor/hierarchy/hierarchy_model.h"
#include "editor/widgets/theme.h"

#include <QPainter>

namespace diorama {
namespace {

constexpr int kSlotWidth = 20;

/// Slots count from the right.
QRect slotOf(const QRect& row, int slot) {
    return {row.right() - kSlotWidth * (slot + 1) - 1, row.top(), kSlotWidth, row.height()};
}

void paintIn(QPainter& painter, const QRect& slot, const QIcon& icon, bool faded = false) {
    icon.paint(&painter, slot.adjusted(3, 0, -3, 0), Qt::AlignCenter,
               faded ? QIcon::Disabled : QIcon::Normal);
}

} // namespace

RowDelegate::RowDelegate(CurrentSource& source, const HierarchyModel& model, QObject* parent)
    : QStyledItemDelegate(parent), source_(source), model_(model) {
    connect(&source, &CurrentSource::problemsFound, this, &RowDelegate::takeProblems);
}

void RowDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option,
                        const QModelIndex& index) const {
    const World& world = source_->world();
    const std::string& id = model_.idAt(index);
    const Marks& marks = source_->marks();

    const bool hovered = option.state.testFlag(QStyle::State_MouseOver);
    const bool hidden = marks.hidden.covers(world, world.find(id));
    const bool locked = marks.locked.covers(world, world.find(id));
    const auto problem = problems_.find(id);

    const int marksWidth = hovered || locked ? 2 : static_cast<int>(hidden);
    const int taken = marksWidth + static_cast<int>(problem != problems_.end());

    QStyleOptionViewItem row = option;
    row.state.setFlag(QStyle::State_HasFocus, false);
    row.state.setFlag(QStyle::State_Enabled, !index.data(Qt::ForegroundRole).isValid());

    // The background spans the row, and the name stops short of the icons.
    row.widget->style()->drawPrimitive(QStyle::PE_PanelItemViewItem, &row, painter, row.widget);
    row.rect.adjust(0, 0, -kSlotWidth * taken, 0);
    QStyledItemDelegate::paint(painter, row, index);

    if (hidden || hovered) {
        paintIn(*painter, slotOf(option.rect, 0), theme::icon(hidden ? "hide" : "shown"),
                hidden && !marks.hidden.isOn(id));
    }
    if (locked || hovered) {
        paintIn(*painter, slotOf(option.rect, 1), theme::icon(locked ? "lock" : "unlocked"),
                locked && !marks.locked.isOn(id));
    }
    if (problem != problems_.end()) {
        paintIn(*painter, slotOf(option.rect, marksWidth), theme::icon(problem->second));
    }
}

Mark Marks::*RowDelegate::markAt(const QRect& row, QPoint point) {
    if (slotOf(row, 0).contains(point)) {
        return &Marks::hidden;
    }
    return slotOf(row, 1).contains(point) ? &Marks::locked : nullptr;
}

void RowDelegate::takeProblems(const Diagnostics& problems) {
    // Errors come first, and so win over warnings.
    IdMap<Severity> found;
    for (const Diagnostic& problem : problems) {
        found.emplace(problem.entity, problem.severity);
    }

    if (std::exchange(problems_, std::move(found)) != problems_) {
        Q_EMIT badgesChanged();
    }
}

} // namespace diorama
