#pragma once

#include "assets/files.h"

#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>

namespace diorama {

/// Forces a growing file to the disk on a thread of its own, so that nobody waits for it.
class BackgroundSync {
public:
    explicit BackgroundSync(fs::path file);

    /// What has been written so far starts on its way within a quarter of a second.
    void request();

    /// If so, some of what was written may be lost.
    bool hasFailed() const { return hasFailed_; }

private:
    void run(const std::stop_token& stop);

    fs::path file_;
    std::mutex mutex_;
    std::condition_variable_any wakeUp_;
    bool isRequested_ = false;
    std::atomic<bool> hasFailed_ = false;
    std::jthread thread_;
};

} // namespace diorama
