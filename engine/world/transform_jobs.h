#pragma once

#include "assets/asset_store.h"
#include "engine/world/dependencies.h"
#include <future>

namespace diorama {

/// The costly parts of init transforms that are with the workers, or have come back.
class TransformJobs {
public:
    using Outcome = TransformJob::result_type;

    void start(const TransformRun& run, TransformJob job, AssetStore& workers);

    /// Its result is dropped, and if it has not begun it never does.
    void cancel(const TransformRun& run) { running_.erase(run); }

    bool isRunning(const TransformRun& run) const { return running_.contains(run); }
    std::size_t runningCount() const { return running_.size(); }

    /// Those that have ended, each with what writes its outputs.
    std::vector<std::pair<TransformRun, Outcome>> takeFinished();

private:
    struct Running {
        std::shared_ptr<std::packaged_task<Outcome()>> task;
        std::future<Outcome> outcome;
    };

    std::map<TransformRun, Running> running_;
};

/// Runs a job here and now. An exception becomes the transform's failure.
TransformJobs::Outcome runJob(const TransformJob& job);

} // namespace diorama
