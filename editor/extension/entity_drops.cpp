#include "editor/extension/entity_drops.h"

#include <QDropEvent>
#include <QWidget>

namespace diorama {
namespace {

class EntityDropFilter final : public QObject {
public:
    EntityDropFilter(QWidget& widget, std::function<void(const Ids&, QPoint)> take)
        : QObject(&widget), take_(std::move(take)) {}

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        auto* drag = dynamic_cast<QDropEvent*>(event);
        const auto* dragged = drag != nullptr ? dynamic_cast<const DraggedIds*>(drag->mimeData()) : nullptr;
        if (dragged == nullptr) {
            return false;
        }

        drag->acceptProposedAction();
        if (event->type() == QEvent::Drop) {
            QMetaObject::invokeMethod(
                this, [this, ids = dragged->ids, place = drag->position().toPoint()] { take_(ids, place); },
                Qt::QueuedConnection);
        }
        return true;
    }

private:
    std::function<void(const Ids&, QPoint)> take_;
};

} // namespace

void acceptEntityDrops(QWidget& widget, std::function<void(const Ids&, QPoint)> take) {
    widget.setAcceptDrops(true);
    widget.installEventFilter(new EntityDropFilter(widget, std::move(take)));
}

} // namespace diorama
