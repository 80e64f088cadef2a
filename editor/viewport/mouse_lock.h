#pragma once

#include "engine/ui/input.h"
#include <QPoint>
#include <QWidget>

namespace diorama {

/// Keeps the pointer hidden in the viewport while a game asks for that. Esc always frees it, until the next
/// click.
class MouseLock {
public:
    explicit MouseLock(QWidget& viewport) : viewport_(viewport) {}

    /// After each frame, and with null when the viewport no longer shows a game.
    void follow(const Input* input);

    /// True for a movement that it has passed on to the game.
    bool take(const QEvent& event, Input& input);

    bool isLocked() const { return isLocked_; }

private:
    void setLocked(bool locks);
    void recentre();

    QWidget& viewport_;
    bool isLocked_ = false;
    bool wasFreed_ = false;

    QPointF last_;
    bool awaitsCentre_ = false;
};

} // namespace diorama
