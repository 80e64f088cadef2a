#include "assets/parallel.h"

#include <oneapi/tbb/parallel_for.h>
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

} // namespace diorama
