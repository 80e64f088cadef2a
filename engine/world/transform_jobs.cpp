#include "engine/world/transform_jobs.h"

namespace diorama {

void TransformJobs::start(const TransformRun& run, TransformJob job, AssetStore& workers) {
    const auto task =
        std::make_shared<std::packaged_task<Outcome()>>([job = std::move(job)] { return runJob(job); });
    running_[run] = {task, task->get_future()};

    workers.enqueue([wanted = std::weak_ptr(task)] {
        if (const auto held = wanted.lock()) {
            (*held)();
        }
    });
}

std::vector<std::pair<TransformRun, TransformJobs::Outcome>> TransformJobs::takeFinished() {
    std::vector<std::pair<TransformRun, Outcome>> finished;
    for (auto& [run, running] : running_) {
        if (running.outcome.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
            finished.emplace_back(run, running.outcome.get());
        }
    }

    for (const auto& [run, outcome] : finished) {
        running_.erase(run);
    }
    return finished;
}

TransformJobs::Outcome runJob(const TransformJob& job) {
    try {
        return job();
    } catch (const std::exception& error) {
        return [message = std::string(error.what())](const InitCall& call) {
            call.failures.push_back({.message = message});
        };
    }
}

} // namespace diorama
