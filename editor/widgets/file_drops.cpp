#include "editor/widgets/file_drops.h"

#include <QDropEvent>
#include <QFrame>
#include <QMimeData>
#include <QUrl>

namespace diorama {
namespace {

Files filesIn(const QMimeData& data) {
    Files files;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile()) {
            files.emplace_back(url.adjusted(QUrl::StripTrailingSlash).toLocalFile().toStdString());
        }
    }
    return files;
}

class DropFilter final : public QObject {
public:
    DropFilter(QWidget& widget, std::function<QRect(const Files&, QPoint)> target,
               std::function<void(const Files&, QPoint)> take)
        : QObject(&widget), target_(std::move(target)), take_(std::move(take)),
          outline_(new QFrame(&widget)) {
        outline_->setProperty("role", "drop");
        outline_->setAttribute(Qt::WA_TransparentForMouseEvents);
        outline_->hide();
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        const QEvent::Type type = event->type();
        if (type == QEvent::DragLeave) {
            outline_->hide();
        }
        if (type != QEvent::DragEnter && type != QEvent::DragMove && type != QEvent::Drop) {
            return false;
        }

        auto& drag = static_cast<QDropEvent&>(*event);
        const Files files = filesIn(*drag.mimeData());
        if (files.empty()) {
            return false;
        }

        const QPoint place = drag.position().toPoint();
        const QRect area = target_(files, place);
        outline_->setGeometry(area);
        outline_->setVisible(type != QEvent::Drop && !area.isEmpty());
        outline_->raise();

        // If the entry were refused, Qt would send no further moves.
        drag.setDropAction(Qt::CopyAction);
        drag.setAccepted(type == QEvent::DragEnter || !area.isEmpty());
        if (type == QEvent::Drop && !area.isEmpty()) {
            QMetaObject::invokeMethod(
                this, [this, files, place] { take_(files, place); }, Qt::QueuedConnection);
        }
        return true;
    }

private:
    std::function<QRect(const Files&, QPoint)> target_;
    std::function<void(const Files&, QPoint)> take_;
    QFrame* outline_;
};

} // namespace

void acceptFileDrops(QWidget& widget, std::function<QRect(const Files&, QPoint)> target,
                     std::function<void(const Files&, QPoint)> take) {
    widget.setAcceptDrops(true);
    widget.installEventFilter(new DropFilter(widget, std::move(target), std::move(take)));
}

} // namespace diorama
