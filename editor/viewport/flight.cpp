#include "editor/viewport/flight.h"

#include "editor/viewport/key_names.h"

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
    if (on) {
        ticker_.start();
    } else {
        ticker_.stop();
    }
}

void Flight::takeKey(const QKeyEvent& event) {
    if (event.isAutoRepeat()) {
        return;
    }

    advance();
    const bool down = event.type() == QEvent::KeyPress;
    fast_ = event.key() == Qt::Key_Shift ? down : event.modifiers().testFlag(Qt::ShiftModifier);
    if (down) {
        held_.insert(placeOf(event));
    } else {
        held_.erase(placeOf(event));
    }
}

void Flight::advance() {
    const float seconds = std::min(static_cast<float>(clock_.restart()) / 1000, 0.25f);
    const auto axis = [&](char more, char less) {
        return static_cast<int>(held_.contains(more)) - static_cast<int>(held_.contains(less));
    };

    const glm::vec3 way(axis('d', 'a'), axis('e', 'q'), axis('s', 'w'));
    if (way != glm::vec3(0)) {
        camera_.fly(glm::normalize(way), seconds * (fast_ ? 4.0f : 1.0f));
        Q_EMIT moved();
    }
}

} // namespace diorama
