#include "engine/script/lua/watchdog.h"

#include <algorithm>
#include <lua.hpp>
#include <utility>

#ifdef __linux__
#include <csignal>
#include <pthread.h>
#include <unistd.h>
#endif

namespace diorama {
namespace {

constexpr int kTicksPerSecond = 5;

#ifdef __linux__

constexpr int kInstructionsBetweenLooks = 0;

/// Programs ignore this signal by default, and so do debuggers.
constexpr int kWatchdogSignal = SIGURG;

void onSignal(int /*signal*/, siginfo_t* info, void* /*context*/) {
    if (info->si_code == SI_QUEUE && info->si_pid == getpid()) {
        const auto& watchdog = *static_cast<const Watchdog*>(info->si_value.sival_ptr);
        watchdog.adjustHook(watchdog.running());
    }
}

/// What another thread calls to have this one adjust the hook.
std::function<void()> interrupterOfThisThread(Watchdog& watchdog) {
    struct sigaction action {};
    action.sa_sigaction = onSignal;
    action.sa_flags = SA_SIGINFO | SA_RESTART;
    sigaction(kWatchdogSignal, &action, nullptr);

    return [&watchdog, thread = pthread_self()] {
        pthread_sigqueue(thread, kWatchdogSignal, {.sival_ptr = &watchdog});
    };
}

#else

constexpr int kInstructionsBetweenLooks = 1000;

std::function<void()> interrupterOfThisThread(Watchdog& /*watchdog*/) {
    return [] {};
}

#endif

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

Watchdog::Watchdog(lua_State* main, void (*hook)(lua_State*, lua_Debug*))
    : hook_(hook), interrupt_(interrupterOfThisThread(*this)), running_(main),
      ticker_(std::chrono::milliseconds(1000 / kTicksPerSecond), [this] { tick(); }) {
    adjustHook(main);
}

void Watchdog::adjustHook(lua_State* coroutine) const {
    const int instructions = isAnyLate() ? 1 : kInstructionsBetweenLooks;

    // Setting it walks the whole call stack.
    if (lua_gethookcount(coroutine) != instructions) {
        lua_sethook(coroutine, hook_, instructions > 0 ? LUA_MASKCOUNT : 0, instructions);
    }
}

bool Watchdog::isLate(std::uint64_t start) const {
    return start != kNoCall &&
           ticks_.load() > std::max(start, excusedAt_.load()) + kLimitSeconds * kTicksPerSecond;
}

void Watchdog::run(lua_State* coroutine) {
    running_.store(coroutine);
    checkClock();
    if (isAnyLate()) {
        adjustHook(coroutine);
    }
}

void Watchdog::tick() {
    ++ticks_;
    if (isAnyLate()) {
        interrupt_();
    }
}

} // namespace diorama
