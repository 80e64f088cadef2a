#pragma once

#include "assets/ticker.h"

#include <atomic>
#include <functional>

struct lua_State;
struct lua_Debug;

namespace diorama {

/// Stops a call into Lua that runs too long. A permanent hook would halve the speed of every script, so a
/// thread keeps the time, and a signal sets the hook, which is the way that Lua allows.
/// A system without such signals, as a browser is, pays for the permanent hook.
class Watchdog {
public:
    static constexpr int kLimitSeconds = 3;

    /// Marks one call, for as long as it lives. Calls nest, and only one that is itself too long is stopped.
    class Call {
    public:
        explicit Call(Watchdog& watchdog);
        Call(const Call&) = delete;
        Call& operator=(const Call&) = delete;
        ~Call();

    private:
        Watchdog& watchdog_;
        std::uint64_t outerStart_;
    };

    /// Notes which coroutine runs, for as long as it lives.
    class Switch {
    public:
        Switch(Watchdog& watchdog, lua_State* coroutine) : watchdog_(watchdog), outer_(watchdog.running()) {
            watchdog.run(coroutine);
        }
        Switch(const Switch&) = delete;
        Switch& operator=(const Switch&) = delete;
        ~Switch() { watchdog_.run(outer_); }

    private:
        Watchdog& watchdog_;
        lua_State* outer_;
    };

    /// It watches the thread that makes it. `hook` is set on the running coroutine once a call is late.
    Watchdog(lua_State* main, void (*hook)(lua_State*, lua_Debug*));

    lua_State* running() const { return running_.load(std::memory_order_relaxed); }

    bool isInnermostLate() const { return isLate(innermostStart_); }
    bool isAnyLate() const { return isLate(outermostStart_.load(std::memory_order_relaxed)); }

    /// Has the hook come at every instruction while a call is late, and otherwise seldom or never.
    void adjustHook(lua_State* coroutine) const;

    /// Without threads, time passes only when the hook calls this.
    void checkClock() { ticker_.poll(); }

    /// Gives the calls that are under way their full time again.
    void excuse() { excusedAt_.store(ticks_.load()); }

private:
    static constexpr std::uint64_t kNoCall = UINT64_MAX;

    bool isLate(std::uint64_t start) const;
    void run(lua_State* coroutine);
    void tick();

    void (*hook_)(lua_State*, lua_Debug*);
    std::function<void()> interrupt_;
    std::atomic<lua_State*> running_;

    /// Time is counted in ticks, so that a suspended machine makes no call late.
    std::atomic<std::uint64_t> ticks_ = 0;
    std::atomic<std::uint64_t> excusedAt_ = 0;
    std::atomic<std::uint64_t> outermostStart_ = kNoCall;
    std::uint64_t innermostStart_ = kNoCall;

    Ticker ticker_;
};

} // namespace diorama
