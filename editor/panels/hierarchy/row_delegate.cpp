#include "editor/panels/hierarchy/row_delegate.h"

#include "editor/panels/hierarchy/hierarchy_model.h"
#include "editor/widgets/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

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

RowDelegate::RowDelegate(CurrentSource& source, const HierarchyModel& model, QTreeView* parent)
    : RenamingDelegate(parent), source_(source), model_(model) {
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
    const Badge* badge = badgeOf(index);
    const int eye = badge != nullptr ? 1 : 0;

    const int marksWidth = hovered || locked ? 2 : static_cast<int>(hidden);
    const int taken = marksWidth + eye;

    QStyleOptionViewItem row = option;
    row.state.setFlag(QStyle::State_HasFocus, false);
    row.state.setFlag(QStyle::State_Enabled, !index.data(Qt::ForegroundRole).isValid());

    if (isMemberId(id)) {
        row.font.setItalic(true);
    }

    // The background spans the row, and the name stops short of the icons.
    row.widget->style()->drawPrimitive(QStyle::PE_PanelItemViewItem, &row, painter, row.widget);
    row.rect.adjust(0, 0, -kSlotWidth * taken, 0);
    RenamingDelegate::paint(painter, row, index);

    if (const QString parents = index.data(HierarchyModel::kParentsRole).toString(); !parents.isEmpty()) {
        const QRect rest = row.rect.adjusted(sizeHint(row, index).width() + 2, 0, -4, 0);
        painter->setPen(theme::legible(theme::kDimText.lighter(120)));
        painter->drawText(rest, Qt::AlignVCenter,
                          row.fontMetrics.elidedText(parents, Qt::ElideRight, rest.width()));
    }

    if (hidden || hovered) {
        paintIn(*painter, slotOf(option.rect, eye), theme::icon(hidden ? "hide" : "shown"),
                hidden && !marks.hidden.isOn(id));
    }
    if (locked || hovered) {
        paintIn(*painter, slotOf(option.rect, eye + 1), theme::icon(locked ? "lock" : "unlocked"),
                locked && !marks.locked.isOn(id));
    }
    if (badge != nullptr) {
        paintIn(*painter, slotOf(option.rect, 0), theme::icon(badge->severity), !badge->isOwn);
    }
}

Mark Marks::*RowDelegate::markAt(const QModelIndex& index, const QRect& row, QPoint point) const {
    const int eye = badgeOf(index) != nullptr ? 1 : 0;
    if (slotOf(row, eye).contains(point)) {
        return &Marks::hidden;
    }
    return slotOf(row, eye + 1).contains(point) ? &Marks::locked : nullptr;
}

bool RowDelegate::helpEvent(QHelpEvent* event, QAbstractItemView* view,
                            const QStyleOptionViewItem& /*option*/, const QModelIndex& index) {
    const Badge* badge = badgeOf(index);
    QToolTip::showText(
        event->globalPos(),
        theme::plainTip(badge != nullptr ? badge->tip : index.data(HierarchyModel::kParentsRole).toString()),
        view);
    return true;
}

const RowDelegate::Badge* RowDelegate::badgeOf(const QModelIndex& index) const {
    const auto found = problems_.find(model_.idAt(index));
    const bool shows = index.isValid() && found != problems_.end() &&
                       (found->second.isOwn || !static_cast<QTreeView*>(parent())->isExpanded(index));
    return shows ? &found->second : nullptr;
}

void RowDelegate::takeProblems(const Diagnostics& problems) {
    // Errors come first, and so win over warnings.
    IdMap<Badge> found;
    const World& world = source_->world();
    for (const Diagnostic& problem : problems) {
        found.emplace(problem.entity, Badge{problem.severity, toQt(problem.explanation()), true});
    }
    for (const Diagnostic& problem : problems) {
        const Badge below{problem.severity, tr("There is a problem further down."), false};
        for (Entity above = world.parent(world.find(problem.entity));
             above && found.emplace(world.id(above), below).second;) {
            above = world.parent(above);
        }
    }

    if (std::exchange(problems_, std::move(found)) != problems_) {
        Q_EMIT badgesChanged();
    }
}

} // namespace diorama
