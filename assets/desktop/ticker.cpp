#include "assets/ticker.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace diorama {

struct Ticker::Clock {
    std::jthread thread;
};

Ticker::Ticker(std::chrono::milliseconds period, std::function<void()> onTick)
    : clock_(std::make_unique<Clock>()) {
    clock_->thread = std::jthread([period, tick = std::move(onTick)](const std::stop_token& stop) {
        std::mutex mutex;
        std::condition_variable_any sleeper;
        std::unique_lock lock(mutex);

        while (!sleeper.wait_for(lock, stop, period, [&] { return stop.stop_requested(); })) {
            tick();
        }
    });
}

Ticker::~Ticker() = default;

void Ticker::poll() {}

} // namespace diorama
