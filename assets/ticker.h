#pragma once

#include <chrono>
#include <functional>
#include <memory>

namespace diorama {

/// Calls a function about once in each period, for as long as it lives. After a pause, it does not catch up.
class Ticker {
public:
    /// Where there are threads, `onTick` runs on one of its own.
    Ticker(std::chrono::milliseconds period, std::function<void()> onTick);
    Ticker(const Ticker&) = delete;
    Ticker& operator=(const Ticker&) = delete;
    ~Ticker();

    /// Where there are no threads, it ticks only within this call.
    void poll();

private:
    struct Clock;
    std::unique_ptr<Clock> clock_;
};

} // namespace diorama
