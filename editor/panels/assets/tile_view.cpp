#include "editor/panels/assets/tile_view.h"

#include "editor/model/text.h"
#include "editor/widgets/renaming_delegate.h"

#include <QDrag>
#include <QPainter>

namespace diorama {
namespace {

constexpr QSize kTileSize(108, 98);
constexpr QSize kRowSize(250, 24);

class TileDelegate final : public RenamingDelegate {
public:
    using RenamingDelegate::RenamingDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return isTile(option) ? kTileSize : kRowSize;
    }

    /// A tile's name is wrapped wherever it must be, and gets smaller rather than lose any of itself.
    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        RenamingDelegate::paint(painter, option, index);
        if (!isTile(option)) {
            return;
        }

        const QString name = withBreaks(index.data().toString());
        const QRect area = option.rect.adjusted(2, option.decorationSize.height() + 5, -2, 0);
        QTextOption wrapping(Qt::AlignHCenter | Qt::AlignTop);
        wrapping.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);

        painter->save();
        painter->setPen(option.palette.text().color());
        QFont font = option.font;
        for (int size = 12; size >= 8; --size) {
            font.setPixelSize(size);
            painter->setFont(font);
            if (painter->boundingRect(area, name, wrapping).height() <= area.height()) {
                break;
            }
        }
        painter->drawText(area, name, wrapping);
        painter->restore();
    }

    void updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                              const QModelIndex& index) const override {
        RenamingDelegate::updateEditorGeometry(editor, option, index);
        if (isTile(option)) {
            editor->setGeometry(option.rect.adjusted(0, option.decorationSize.height() + 4, 0, -10));
        }
    }

protected:
    /// Icons of lines look heavy at the size of a thumbnail, so they get a margin.
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        RenamingDelegate::initStyleOption(option, index);
        if (!isTile(*option)) {
            return;
        }

        option->text.clear();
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

private:
    static bool isTile(const QStyleOptionViewItem& option) {
        return option.decorationPosition == QStyleOptionViewItem::Top;
    }
};

class TileView final : public QListView {
protected:
    /// Qt would hold the whole tile under the pointer, where it hides the viewport's preview of the drop.
    void startDrag(Qt::DropActions actions) override {
        constexpr int kPictureSide = 32;
        constexpr int kGapToPointer = 16;
        QModelIndexList dragged = selectedIndexes();
        dragged.removeIf(
            [](const QModelIndex& index) { return !index.flags().testFlag(Qt::ItemIsDragEnabled); });
        if (dragged.isEmpty()) {
            return;
        }

        auto* drag = new QDrag(this);
        drag->setMimeData(model()->mimeData(dragged));
        drag->setPixmap(dragged.front().data(Qt::DecorationRole).value<QIcon>().pixmap(kPictureSide));
        drag->setHotSpot({-kGapToPointer, -kGapToPointer});
        drag->exec(actions);
    }
};

} // namespace

QListView* makeTileView() {
    auto* view = new TileView;
    showAsList(*view, false);
    view->setUniformItemSizes(true);
    view->setTextElideMode(Qt::ElideMiddle);
    view->setItemDelegate(new TileDelegate(view));
    view->setSelectionMode(QListView::ExtendedSelection);
    view->setEditTriggers(QListView::NoEditTriggers);

    view->setContextMenuPolicy(Qt::CustomContextMenu);
    view->setVerticalScrollMode(QListView::ScrollPerPixel);
    return view;
}

void showAsList(QListView& view, bool asList) {
    view.setViewMode(asList ? QListView::ListMode : QListView::IconMode);
    view.setMovement(QListView::Static);
    view.setFlow(asList ? QListView::TopToBottom : QListView::LeftToRight);
    view.setWrapping(true);
    view.setResizeMode(QListView::Adjust);
    view.setIconSize(asList ? QSize(20, 20) : QSize(60, 60));
    view.setGridSize(asList ? kRowSize : kTileSize + QSize(2, 2));

    // Setting the movement has switched dragging and dropping off.
    view.setDragDropMode(QListView::DragOnly);
    view.viewport()->setAcceptDrops(true);
}

} // namespace diorama
