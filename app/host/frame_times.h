#pragma once

#include "engine/world/pipeline.h"

namespace diorama {

/// How long frames and their stages took.
class FrameTimes {
public:
    void record(double frameMilliseconds, const Pipeline& pipeline);

    /// {"median", "p99"}, in milliseconds.
    Value frameSummary() const;

    /// The same for each stage, by name.
    Value stageSummaries(const Pipeline& pipeline) const;

private:
    std::vector<float> frames_;
    std::vector<std::vector<float>> stages_;
};

} // namespace diorama
