#include "engine/script/lua/watchdog.h"

#include <algorithm>
#include <condition_variable>
#include <lua.hpp>
#include <mutex>
#include <unistd.h>
#include <utility>

namespace diorama {
namespace {

constexpr int kTicksPerSecond = 5;

/// Programs ignore this signal by default, and so do debuggers.
constexpr int kWatchdogSignal = SIGURG;

} // namespace

Watchdog::Call::Call(Watchdog& watchdog)
    : watchdog_(watchdog),
      outerStart_(std::exchange(watchdog.innermostStart_, watchdog.ticks_.load(std::memory_order_relaxed))) {
    if (outerStart_ == kNoCall) {
        watchdog.outermostStart_.store(watchdog.innermostStart_, std::memory_order_relaxed);
    }
}

Watchdog::Call::~Call() {
    watchdog_.innermostStart_ = outerStart_;
    if (outerStart_ == kNoCall) {
        watchdog_.outermostStart_.store(kNoCall, std::memory_order_relaxed);
    }
}

Watchdog::Watchdog(lua_State* main, void (*hook)(lua_State*, lua_Debug*)) : hook_(hook), running_(main) {
    struct sigaction action {};
    action.sa_sigaction = onSignal;
    action.sa_flags = SA_SIGINFO | SA_RESTART;
    sigaction(kWatchdogSignal, &action, nullptr);

    thread_ = std::jthread([this](const std::stop_token& stop) { keepTime(stop); });
}

bool Watchdog::isLate(std::uint64_t start) const {
    return start != kNoCall &&
           ticks_.load() > std::max(start, excusedAt_.load()) + kLimitSeconds * kTicksPerSecond;
}

void Watchdog::run(lua_State* coroutine) {
    running_.store(coroutine);
    if (isAnyLate()) {
        lua_sethook(coroutine, hook_, LUA_MASKCOUNT, 1);
    }
}

void Watchdog::keepTime(const std::stop_token& stop) {
    std::mutex mutex;
    std::condition_variable_any sleeper;
    std::unique_lock lock(mutex);

    while (!sleeper.wait_for(lock, stop, std::chrono::milliseconds(1000 / kTicksPerSecond),
                             [&] { return stop.stop_requested(); })) {
        ++ticks_;
        if (isAnyLate()) {
            pthread_sigqueue(watched_, kWatchdogSignal, {.sival_ptr = this});
        }
    }
}

void Watchdog::onSignal(int /*signal*/, siginfo_t* info, void* /*context*/) {
    if (info->si_code == SI_QUEUE && info->si_pid == getpid()) {
        const auto& watchdog = *static_cast<const Watchdog*>(info->si_value.sival_ptr);
        lua_sethook(watchdog.running(), watchdog.hook_, LUA_MASKCOUNT, 1);
    }
}

} // namespace diorama
