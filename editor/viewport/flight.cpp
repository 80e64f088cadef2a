#include "editor/viewport/flight.h"

#include <QKeyEvent>

namespace diorama {

Flight::Flight(OrbitCamera& camera) : camera_(camera) {
    ticker_.setInterval(12);
    connect(&ticker_, &QTimer::timeout, this, &Flight::advance);
}

void Flight::setOn(bool on) {
    on_ = on;
    held_.clear();
    clock_.start();
    on ? ticker_.start() : ticker_.stop();
}

void Flight::takeKey(const QKeyEvent& event) {
    if (event.isAutoRepeat()) {
        return;
    }

    advance();
    const bool down = event.type() == QEvent::KeyPress;
    fast_ = event.key() == Qt::Key_Shift ? down : event.modifiers().testFlag(Qt::ShiftModifier);
    down ? void(held_.insert(event.key())) : void(held_.erase(event.key()));
}

void Flight::advance() {
    const float seconds = std::min(static_cast<float>(clock_.restart()) / 1000, 0.25f);
    const auto axis = [&](int more, int less) {
        return static_cast<int>(held_.contains(more)) - static_cast<int>(held_.contains(less));
    };

    const glm::vec3 way(axis(Qt::Key_D, Qt::Key_A), axis(Qt::Key_E, Qt::Key_Q), axis(Qt::Key_S, Qt::Key_W));
    if (way != glm::vec3(0)) {
        camera_.fly(glm::normalize(way), seconds * (fast_ ? 4.0f : 1.0f));
        Q_EMIT moved();
    }
}

} // namespace diorama
