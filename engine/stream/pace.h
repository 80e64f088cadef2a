#pragma once

#include "engine/world/world.h"
#include <chrono>

namespace diorama {

/// Decides how much background work a frame takes in. In real time that goes by the clock and by the workers,
/// and each decision passes through the World's services, so that a replay makes the same. Otherwise a frame
/// takes a fixed number of batches, and waits for the workers.
class Pace {
public:
    /// So many entities are handled between two looks at the clock.
    static constexpr int kBatch = 32;

    enum class Limit : bool { None, OneFrame };

    Pace(const World& world, Limit limit) : services_(world.services()), limit_(limit) {}

    /// Whether to take up what a worker was making. If so, and it is not ready, the caller waits for it.
    bool takesUp(bool isReady) const {
        return limit_ == Limit::None || decide(isReady || !services_.isRealTime);
    }

    /// False if this frame has no time for another batch.
    bool takeBatch() {
        if (limit_ == Limit::OneFrame && batches_++ > 0 && !isSpent_) {
            isSpent_ = !decide(services_.isRealTime ? Clock::now() - start_ < kTimeInFrame
                                                    : batches_ <= kBatchesInFrame);
        }
        return !isSpent_;
    }

    /// For a step that cannot be divided, and so gets a frame to itself. False if this one has begun.
    bool takeWholeFrame() {
        const bool isAllowed = limit_ == Limit::None || batches_++ == 0;
        isSpent_ = limit_ == Limit::OneFrame;
        return isAllowed;
    }

    bool isSpent() const { return isSpent_; }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::microseconds kTimeInFrame{1200};
    static constexpr int kBatchesInFrame = 16;

    bool decide(bool yes) const { return services_.passClock ? services_.passClock(yes ? 1 : 0) != 0 : yes; }

    const WorldServices& services_;
    Limit limit_;
    Clock::time_point start_ = Clock::now();
    int batches_ = 0;
    bool isSpent_ = false;
};

} // namespace diorama
