#include "editor/model/document/background_sync.h"

#include "serialization/atomic_file.h"

#include <utility>

namespace diorama {

BackgroundSync::BackgroundSync(fs::path file)
    : file_(std::move(file)), thread_([this](const std::stop_token& stop) { run(stop); }) {}

void BackgroundSync::request() {
    const std::lock_guard lock(mutex_);
    if (!std::exchange(isRequested_, true)) {
        wakeUp_.notify_one();
    }
}

void BackgroundSync::run(const std::stop_token& stop) {
    constexpr std::chrono::milliseconds kPause(250);

    std::unique_lock lock(mutex_);
    for (bool isNew = true; wakeUp_.wait(lock, stop, [this] { return isRequested_; }); isNew = false) {
        isRequested_ = false;
        lock.unlock();
        if (syncToDisk(file_) || (isNew && syncToDisk(file_.parent_path()))) {
            hasFailed_ = true;
        }

        lock.lock();
        wakeUp_.wait_for(lock, stop, kPause, [] { return false; });
    }
}

} // namespace diorama
