#include "editor/panels/hierarchy/hierarchy_view.h"
#include "editor/commands/asset_drop.h"
#include "editor/commands/operations.h"
#include "editor/panels/hierarchy/row_delegate.h"
#include "editor/widgets/file_drops.h"

#include <QDropEvent>
#include <QScopedValueRollback>

#include <QGuiApplication>
#include <QMouseEvent>
#include <algorithm>

namespace diorama {
namespace {

/// A scene with more entities than this opens collapsed.
constexpr std::size_t kFewEntities = 60;

/// Of a larger selection, only the rows that were ever shown are marked.
constexpr std::size_t kMostRowsMadeForSelection = 2000;

/// One range for each run of neighbours, since Qt is slow with a range for each row.
QItemSelection asRanges(std::vector<QModelIndex> rows) {
    std::ranges::sort(rows, {},
                      [](const QModelIndex& row) { return std::pair(row.parent().internalId(), row.row()); });

    QItemSelection ranges;
    for (std::size_t first = 0, last = 0; first < rows.size(); first = ++last) {
        while (last + 1 < rows.size() && rows[last + 1] == rows[last].siblingAtRow(rows[last].row() + 1)) {
            ++last;
        }
        ranges.append({rows[first], rows[last]});
    }
    return ranges;
}

} // namespace

HierarchyView::HierarchyView(CurrentSource& source) : source_(source), model_(source) {
    // These come before the selection model's own connections, which drop the rows that go.
    const auto beginFollowing = [this] { following_ = true; };
    const auto endFollowing = [this] { following_ = false; };
    connect(&model_, &QAbstractItemModel::rowsAboutToBeRemoved, this, beginFollowing);
    connect(&model_, &QAbstractItemModel::rowsRemoved, this, endFollowing);

    setModel(&model_);
    auto* rows = new RowDelegate(source, model_, this);
    connect(rows, &RowDelegate::badgesChanged, viewport(), qOverload<>(&QWidget::update));
    setItemDelegate(rows);
    setHeaderHidden(true);
    setUniformRowHeights(true);
    setIndentation(16);
    setIconSize({16, 16});
    setSelectionMode(ExtendedSelection);
    setDragDropMode(InternalMove);
    setAutoExpandDelay(600);
    setEditTriggers(DoubleClicked);
    setExpandsOnDoubleClick(false);
    setAccessibleName(tr("Entities"));

    acceptFileDrops(
        *viewport(),
        [this](const Files& files, QPoint place) {
            const QModelIndex row = indexAt(place);
            const QRect target = row.isValid() ? visualRect(row) : viewport()->rect();
            return canDrop(*source_, files, {model_.idAt(row)}) ? target : QRect();
        },
        [this](const Files& files, QPoint place) {
            dropFiles(*source_, files, {model_.idAt(indexAt(place))});
        });

    connect(this, &QTreeView::expanded, this, [this](const QModelIndex& index) {
        source_->noteExpanded(model_.idAt(index), true);
        if (source_->selection().size() > kMostRowsMadeForSelection && !isRestoring_) {
            model_.rowCount(index);
            const QScopedValueRollback quiet(revealsSelection_, false);
            showSelection();
        }
    });
    connect(&model_, &HierarchyModel::closedRowsChanged, this, [this] { scheduleDelayedItemsLayout(); });
    connect(this, &QTreeView::collapsed, this,
            [this](const QModelIndex& index) { source_->noteExpanded(model_.idAt(index), false); });
    connect(&model_, &QAbstractItemModel::rowsMoved, this,
            [this](const QModelIndex&, int, int, const QModelIndex& parent) { expandNewParent(parent); });
    connect(&model_, &QAbstractItemModel::rowsInserted, this, [this](const QModelIndex& parent, int row) {
        if (source_->world().size() <= kFewEntities &&
            !isPartOfInstance(model_.idAt(model_.index(row, 0, parent)))) {
            expandRecursively(model_.index(row, 0, parent));
        }

        // A changed prefab has its members made again, under their old ids.
        if (isMemberId(source_->current())) {
            showSelection();
        }
    });
    connect(&model_, &QAbstractItemModel::modelReset, this, &HierarchyView::restoreExpansion);
    connect(&source, &CurrentSource::selectionChanged, this, &HierarchyView::showSelection);
    connect(&source, &CurrentSource::changed, viewport(), qOverload<>(&QWidget::update));
}

void HierarchyView::selectAll() {
    const World& world = source_->world();

    Ids ids;
    ids.reserve(model_.isSearching() ? 0 : world.size());
    for (Entity entity = world.firstChild({}); entity; entity = world.next(entity)) {
        if (!model_.isSearching() || model_.hasRowFor(world.id(entity))) {
            ids.push_back(world.id(entity));
        }
    }

    const QScopedValueRollback quiet(revealsSelection_, false);
    source_->select(std::move(ids));
}

void HierarchyView::selectionChanged(const QItemSelection& selected, const QItemSelection& deselected) {
    // Qt would work out the region of every range, which takes seconds for a large selection.
    if (selected.size() + deselected.size() > 100) {
        viewport()->update();
    } else {
        QTreeView::selectionChanged(selected, deselected);
    }
    // Qt makes a row current just after selecting it, so a lone new row is the one that was clicked.
    if (!following_ && !pressed_.isValid()) {
        const bool isOneRow = selected.size() == 1 && selected.front().height() == 1;
        reportSelection(isOneRow ? QModelIndex(selected.front().topLeft()) : currentIndex());
    }
}

void HierarchyView::reportSelection(const QModelIndex& clicked) {
    // A Ctrl-click must not deselect the entities that have no row yet.
    Ids ids;
    if (QGuiApplication::keyboardModifiers().testFlag(Qt::ControlModifier) && !model_.isSearching()) {
        ids = model_.selectedWithoutRows();
    }
    for (const QModelIndex& index : selectionModel()->selection().indexes()) {
        ids.push_back(model_.idAt(index));
    }

    const auto last = std::ranges::find(ids, model_.idAt(clicked));
    if (last != ids.end()) {
        std::rotate(last, last + 1, ids.end());
    }

    const QScopedValueRollback reporting(following_, true);
    source_.pick(std::move(ids));
}

bool HierarchyView::viewportEvent(QEvent* event) {
    // A click on an eye or a lock must neither select nor rename its row.
    if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick) {
        const auto& click = static_cast<const QMouseEvent&>(*event);
        const QModelIndex index = indexAt(click.pos());

        if (const auto mark =
                static_cast<RowDelegate*>(itemDelegate())->markAt(index, visualRect(index), click.pos());
            mark != nullptr && index.isValid() && click.button() == Qt::LeftButton) {
            Operations(*source_).toggleMark(mark, {model_.idAt(index)});
            return true;
        }
    }
    return QTreeView::viewportEvent(event);
}

void HierarchyView::mousePressEvent(QMouseEvent* event) {
    pressed_ = event->button() == Qt::LeftButton && event->modifiers() == Qt::NoModifier
                   ? indexAt(event->pos())
                   : QModelIndex();
    QTreeView::mousePressEvent(event);

    // A press on a row's arrow selects nothing.
    if (!selectionModel()->isSelected(pressed_)) {
        pressed_ = QModelIndex();
    }
}

void HierarchyView::mouseReleaseEvent(QMouseEvent* event) {
    QTreeView::mouseReleaseEvent(event);
    if (const QModelIndex row = std::exchange(pressed_, QModelIndex()); row.isValid()) {
        reportSelection(row);
    }
}

void HierarchyView::startDrag(Qt::DropActions actions) {
    QTreeView::startDrag(actions);
    if (std::exchange(pressed_, QModelIndex()).isValid()) {
        showSelection();
    }
}

void HierarchyView::dropEvent(QDropEvent* event) {
    if (const QModelIndex row = std::exchange(pressed_, QModelIndex()); row.isValid()) {
        reportSelection(row);
    }
    QTreeView::dropEvent(event);
    scrollTo(model_.indexOf(source_->current()));
}

void HierarchyView::showSelection() {
    if (following_) {
        return;
    }

    const Ids& selected = source_->selection();
    const bool isLarge = selected.size() > kMostRowsMadeForSelection;
    std::vector<QModelIndex> rows;
    for (const std::string& id : std::span(selected).last(isLarge ? 1 : selected.size())) {
        if (const QModelIndex index = model_.indexOf(id); index.isValid()) {
            rows.push_back(index);
        }
    }

    const QScopedValueRollback showing(following_, true);
    selectionModel()->clearSelection();
    if (!rows.empty() && revealsSelection_) {
        selectionModel()->setCurrentIndex(rows.back(), QItemSelectionModel::NoUpdate);
        scrollTo(rows.back());
    }
    const QItemSelection ranges = isLarge ? model_.knownRowsOf(source_->selectedEntities()) : asRanges(rows);
    selectionModel()->select(ranges, QItemSelectionModel::Select);
}

void HierarchyView::restoreExpansion() {
    // With a layout pending, expanding a row only notes it.
    scheduleDelayedItemsLayout();
    const World& world = source_->world();
    Mark open = source_->marks().expanded;
    if (world.size() <= kFewEntities) {
        for (Entity entity = world.firstChild({}); entity; entity = world.next(entity)) {
            open.set(world.id(entity), open.isOn(world.id(entity)) ||
                                           (world.firstChild(entity) && !isPartOfInstance(world.id(entity)) &&
                                            !source_->marks().collapsed.isOn(world.id(entity))));
        }
    }
    for (const std::string& id : open.ids()) {
        if (!model_.isSearching()) {
            const QScopedValueRollback restoring(isRestoring_, true);
            const QModelIndex index = model_.indexOf(id);
            model_.rowCount(index);
            expand(index);
        }
    }

    setRootIsDecorated(!model_.isSearching());
    showSelection();
}

void HierarchyView::expandNewParent(const QModelIndex& parent) {
    if (parent.isValid() && !source_->isPlaying() && model_.rowCount(parent) == 1) {
        expand(parent);
    }
}

bool HierarchyView::isPartOfInstance(const std::string& id) const {
    return isMemberId(id) || !prefabOf(source_->authored(id)).empty();
}

} // namespace diorama
