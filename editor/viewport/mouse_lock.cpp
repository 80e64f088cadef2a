#include "editor/viewport/mouse_lock.h"

#include "editor/widgets/platform.h"

#include <QMouseEvent>

namespace diorama {

void MouseLock::follow(const Input* input) {
    wasFreed_ &= input != nullptr;
    setLocked(input != nullptr && input->wantsMouseLocked() && !wasFreed_ && viewport_.hasFocus());
}

bool MouseLock::take(const QEvent& event, Input& input) {
    const bool isEscape =
        event.type() == QEvent::KeyPress && static_cast<const QKeyEvent&>(event).key() == Qt::Key_Escape;
    if (isEscape || event.type() == QEvent::FocusOut) {
        wasFreed_ |= isLocked_;
        setLocked(false);
    } else if (event.type() == QEvent::MouseButtonPress) {
        wasFreed_ = false;
    }
    if (!isLocked_ || event.type() != QEvent::MouseMove) {
        return false;
    }

    // Moves that were made before the pointer was put back still arrive after that.
    const QPointF place = static_cast<const QMouseEvent&>(event).position();
    const QPointF centre = viewport_.rect().center();
    if (awaitsCentre_ && (place - centre).manhattanLength() <= (place - last_).manhattanLength()) {
        awaitsCentre_ = false;
        last_ = centre;
    }

    const QPointF moved = place - std::exchange(last_, place);
    input.moveLockedMouse({moved.x(), moved.y()});
    if (!awaitsCentre_ && (place - centre).manhattanLength() > std::min(centre.x(), centre.y()) / 2) {
        recentre();
    }
    return true;
}

void MouseLock::setLocked(bool locks) {
    if (std::exchange(isLocked_, locks) == locks) {
        return;
    }

    if (locks) {
        viewport_.grabMouse(Qt::BlankCursor);
        last_ = viewport_.mapFromGlobal(QCursor::pos());
        recentre();
    } else {
        viewport_.releaseMouse();
    }
}

void MouseLock::recentre() {
    // Wayland lets no program move the pointer, so there a movement ends at the window's edge.
    if (isNativeWayland()) {
        return;
    }

    awaitsCentre_ = true;
    QCursor::setPos(viewport_.mapToGlobal(viewport_.rect().center()));
}

} // namespace diorama
