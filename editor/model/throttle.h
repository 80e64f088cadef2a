#pragma once

#include <QTimer>

#include <functional>

namespace diorama {

/// Lets a burst of requests cause one call, a moment after the first.
class Throttle {
public:
    Throttle(int milliseconds, const std::function<void()>& call) {
        timer_.setSingleShot(true);
        timer_.setInterval(milliseconds);
        QObject::connect(&timer_, &QTimer::timeout, call);
    }

    void request() {
        if (!timer_.isActive()) {
            timer_.start();
        }
    }

private:
    QTimer timer_;
};

} // namespace diorama
