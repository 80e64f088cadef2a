#include "editor/panels/history/history_panel.h"

#include <QStyledItemDelegate>
#include <QUndoGroup>
#include <QUndoStack>

namespace diorama {
namespace {

class StepDelegate final : public QStyledItemDelegate {
public:
    explicit StepDelegate(QUndoView* view) : QStyledItemDelegate(view), view_(*view) {}

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        if (const QUndoStack* stack = view_.stack()) {
            option->state.setFlag(QStyle::State_Enabled, index.row() <= stack->index());
            if (index.row() == stack->cleanIndex() && index.row() > 0) {
                option->text = HistoryPanel::tr("%1  (saved)").arg(option->text);
            }
        }
    }

private:
    const QUndoView& view_;
};

} // namespace

HistoryPanel::HistoryPanel(QUndoGroup& history) : QUndoView(&history) {
    setWindowTitle(tr("History"));
    setAccessibleName(windowTitle());
    setUniformItemSizes(true);
    setEmptyLabel(tr("The beginning"));
    setItemDelegate(new StepDelegate(this));

    connect(&history, &QUndoGroup::indexChanged, viewport(), qOverload<>(&QWidget::update));
    connect(&history, &QUndoGroup::cleanChanged, viewport(), qOverload<>(&QWidget::update));
}

} // namespace diorama
