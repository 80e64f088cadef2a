#pragma once

#include <cstddef>
#include <functional>

namespace diorama {

/// Hears now and then how far a long job has come, from 0 to 1. It may throw to end the job.
class Progress {
public:
    Progress() = default;
    explicit Progress(std::function<void(double)> listener) : listener_(std::move(listener)) {}

    /// For a job that is that part of this one. This must outlive it.
    Progress part(double from, double to) const {
        return listener_ ? Progress([=, this](double share) { listener_(from + (to - from) * share); })
                         : Progress();
    }

    /// For steps that take long each.
    void tellNow(std::size_t done, std::size_t whole) const {
        if (listener_) {
            listener_(static_cast<double>(done) / static_cast<double>(whole));
        }
    }

    /// Cheap enough to call for each entity.
    void tell(std::size_t done, std::size_t whole) const {
        if (listener_ && ++calls_ % kCallsBetweenReports == 0) {
            tellNow(done, whole);
        }
    }

private:
    static constexpr std::size_t kCallsBetweenReports = 2048;

    std::function<void(double)> listener_;
    mutable std::size_t calls_ = 0;
};

} // namespace diorama
