#include "app/host/frame_times.h"

#include <algorithm>

namespace diorama {
namespace {

Value summaryOf(std::vector<float> samples) {
    std::ranges::sort(samples);
    const auto percentile = [&](std::size_t percent) {
        return samples.empty() ? 0 : samples[samples.size() * percent / 100];
    };
    return Value::object({{"median", percentile(50)}, {"p99", percentile(99)}});
}

} // namespace

void FrameTimes::record(double frameMilliseconds, const Pipeline& pipeline) {
    frames_.push_back(static_cast<float>(frameMilliseconds));
    stages_.resize(pipeline.stages().size());
    for (std::size_t i = 0; i < stages_.size(); ++i) {
        stages_[i].push_back(static_cast<float>(pipeline.stages()[i].milliseconds));
    }
}

Value FrameTimes::frameSummary() const {
    return summaryOf(frames_);
}

Value FrameTimes::stageSummaries(const Pipeline& pipeline) const {
    std::vector<Member> stages;
    for (const Pipeline::Stage& stage : pipeline.stages()) {
        const std::size_t index = stages.size();
        stages.push_back(
            {stage.name, summaryOf(index < stages_.size() ? stages_[index] : std::vector<float>())});
    }
    return Value::object(std::move(stages));
}

} // namespace diorama
