#include "editor/panels/assets/tile_view.h"

#include "editor/widgets/renaming_delegate.h"

#include <QPainter>

namespace diorama {
namespace {

class TileDelegate final : public RenamingDelegate {
public:
    using RenamingDelegate::RenamingDelegate;

    QSize sizeHint(const QStyleOptionViewItem& /*option*/, const QModelIndex& /*index*/) const override {
        return {100, 88};
    }

protected:
    /// Icons of lines look heavy at the size of a thumbnail, so they get a margin.
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        RenamingDelegate::initStyleOption(option, index);
        if (option->icon.availableSizes().isEmpty()) {
            QPixmap tile(option->decorationSize * 2);
            tile.fill(Qt::transparent);
            QPainter painter(&tile);
            option->icon.paint(&painter, tile.rect().adjusted(20, 28, -20, -12));
            painter.end();

            option->icon = QIcon(tile);
            option->icon.addPixmap(tile, QIcon::Selected);
        }
    }
};

} // namespace

QListView* makeTileView() {
    auto* view = new QListView;
    view->setViewMode(QListView::IconMode);
    view->setMovement(QListView::Static);
    view->setResizeMode(QListView::Adjust);
    view->setIconSize({60, 60});
    view->setGridSize({104, 92});
    view->setUniformItemSizes(true);
    view->setTextElideMode(Qt::ElideMiddle);
    view->setItemDelegate(new TileDelegate(view));
    view->setSelectionMode(QListView::ExtendedSelection);
    view->setEditTriggers(QListView::NoEditTriggers);
    view->setDragDropMode(QListView::DragOnly);
    view->setContextMenuPolicy(Qt::CustomContextMenu);
    view->setVerticalScrollMode(QListView::ScrollPerPixel);
    return view;
}

} // namespace diorama
