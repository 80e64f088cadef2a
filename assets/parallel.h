#pragma once

#include <cstddef>
#include <functional>
#include <memory>

namespace diorama {

/// Calls `work` with each number below `count`, on as many threads as are free, and waits for all.
void forEachInParallel(std::size_t count, const std::function<void(std::size_t)>& work);

/// The same, while the caller's thread first does something else.
void forEachInParallel(std::size_t count, const std::function<void(std::size_t)>& work,
                       const std::function<void()>& meanwhile);

/// For pieces that take about equally long. Each thread gets one run of them, which costs the least.
void forEachInEqualShares(std::size_t count, const std::function<void(std::size_t)>& work);

/// How many threads may work on those calls, and which of them the caller's is.
std::size_t threadCount();
std::size_t threadIndex();

/// Does work in the background. As it ends, it waits for what has begun, and drops the rest.
class Workers {
public:
    Workers();
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    /// Where there are no threads, the work is done at once.
    void enqueue(std::function<void()> work);

private:
    struct Pool;
    std::unique_ptr<Pool> pool_;
};

} // namespace diorama
