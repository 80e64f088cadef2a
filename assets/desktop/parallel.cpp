#include "assets/parallel.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>
#include <oneapi/tbb/task_group.h>

namespace diorama {

void forEachInParallel(std::size_t count, const std::function<void(std::size_t)>& work) {
    // Starting the threads takes longer than a small job does.
    if (count == 1) {
        work(0);
    } else if (count > 1) {
        tbb::parallel_for(std::size_t{0}, count, work);
    }
}

void forEachInParallel(std::size_t count, const std::function<void(std::size_t)>& work,
                       const std::function<void()>& meanwhile) {
    tbb::task_group tasks;
    for (std::size_t number = 0; number < count; ++number) {
        tasks.run([&work, number] { work(number); });
    }
    tasks.run_and_wait(meanwhile);
}

void forEachInEqualShares(std::size_t count, const std::function<void(std::size_t)>& work) {
    tbb::parallel_for(std::size_t{0}, count, work, tbb::static_partitioner());
}

std::size_t threadCount() {
    return tbb::this_task_arena::max_concurrency();
}

std::size_t threadIndex() {
    return std::max(tbb::this_task_arena::current_thread_index(), 0);
}

struct Workers::Pool {
    tbb::task_arena arena;
    tbb::task_group tasks;
};

Workers::Workers() = default;

Workers::~Workers() {
    if (pool_) {
        pool_->tasks.cancel();
        pool_->tasks.wait();
    }
}

void Workers::enqueue(std::function<void()> work) {
    if (!pool_) {
        pool_ = std::make_unique<Pool>();
    }
    pool_->arena.enqueue(pool_->tasks.defer(std::move(work)));
}

} // namespace diorama
