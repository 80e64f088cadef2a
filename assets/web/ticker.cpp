#include "assets/ticker.h"

namespace diorama {

struct Ticker::Clock {
    std::chrono::milliseconds period;
    std::function<void()> onTick;
    std::chrono::steady_clock::time_point lastTick = std::chrono::steady_clock::now();
};

Ticker::Ticker(std::chrono::milliseconds period, std::function<void()> onTick)
    : clock_(new Clock{period, std::move(onTick)}) {}

Ticker::~Ticker() = default;

void Ticker::poll() {
    if (const auto now = std::chrono::steady_clock::now(); now - clock_->lastTick >= clock_->period) {
        clock_->lastTick = now;
        clock_->onTick();
    }
}

} // namespace diorama
