#pragma once

#include <QWheelEvent>

namespace diorama {

inline float notchesOf(const QWheelEvent& event) {
    return static_cast<float>(event.angleDelta().y()) / float{QWheelEvent::DefaultDeltasPerStep};
}

/// Adds up the fractions of a notch that a touchpad sends.
class NotchCounter {
public:
    int takeWhole(float notches) {
        fraction_ += notches;
        const int whole = static_cast<int>(fraction_);
        fraction_ -= static_cast<float>(whole);
        return whole;
    }

private:
    float fraction_ = 0;
};

} // namespace diorama
