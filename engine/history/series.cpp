#include "engine/history/series.h"

namespace diorama {

namespace {

/// The first block of a deque, and its index.
constexpr std::size_t kBytesOfEmptyDeque = 600;

std::size_t bytesWithin(const Value& value) {
    std::size_t bytes = value.text().size();
    for (const Value& item : value.items()) {
        bytes += sizeof(Value) + bytesWithin(item);
    }
    for (const Member& member : value.members()) {
        bytes += sizeof(Member) + bytesWithin(member.value);
    }
    return bytes;
}

std::size_t bytesWithin(const FieldValue& value) {
    if (const auto* text = std::get_if<std::string>(&value)) {
        return text->size();
    }
    return std::holds_alternative<Value>(value) ? bytesWithin(std::get<Value>(value)) : 0;
}

} // namespace

std::size_t Series::note(FrameNumber frame, FieldValue value, const SharedCause& cause) {
    if (value == latest_) {
        return 0;
    }

    const std::size_t before = bytes();
    if (!changes_) {
        changes_ = std::make_unique<Changes>();
        changes_->first = latest_;
        changes_->bytes = sizeof(Changes) + kBytesOfEmptyDeque;
        if (!holdsOnlyVectors_) {
            changes_->samples.emplace<1>();
        }
    }

    if (std::exchange(changes_->lastCause, cause.get()) != cause.get()) {
        changes_->causes.push_back({changes_->forgotten + count(), cause});
        changes_->bytes += sizeof(Run);
    }

    if (holdsOnlyVectors_) {
        std::get<0>(changes_->samples).push_back({frame, std::get<glm::vec3>(value)});
        changes_->bytes += sizeof(Sample<glm::vec3>);
    } else {
        std::get<1>(changes_->samples).push_back({frame, value});
        changes_->bytes += sizeof(Sample<FieldValue>) + bytesWithin(value);
    }
    latest_ = std::move(value);
    return bytes() - before;
}

std::size_t Series::count() const {
    return changes_ ? std::visit([](const auto& samples) { return samples.size(); }, changes_->samples) : 0;
}

std::size_t Series::countUpTo(FrameNumber frame) const {
    const std::size_t all = count();
    if (all == 0 || frame < frameOf(0)) {
        return 0;
    }

    // What moves in every frame needs no search, each step of which would miss the cache.
    if (const std::size_t guess = frame - frameOf(0) + 1;
        guess < all && frameOf(guess - 1) <= frame && frameOf(guess) > frame) {
        return guess;
    }
    return std::visit(
        [&](const auto& samples) -> std::size_t {
            return std::ranges::upper_bound(samples, frame, {},
                                            [](const auto& sample) { return sample.frame; }) -
                   samples.begin();
        },
        changes_->samples);
}

FieldValue Series::valueAfter(std::size_t changes) const {
    if (changes == 0) {
        return changes_ ? changes_->first : latest_;
    }
    return std::visit([&](const auto& samples) { return FieldValue(samples[changes - 1].value); },
                      changes_->samples);
}

FrameNumber Series::frameOf(std::size_t change) const {
    return std::visit([&](const auto& samples) { return samples[change].frame; }, changes_->samples);
}

const Cause& Series::causeOf(std::size_t change) const {
    return *(std::ranges::upper_bound(changes_->causes, changes_->forgotten + change, {}, &Run::start) - 1)
                ->cause;
}

void Series::forgetBefore(FrameNumber frame) {
    const std::size_t dropped = std::max<std::size_t>(countUpTo(frame), 1) - 1;
    if (dropped == 0) {
        return;
    }

    changes_->first = valueAfter(dropped);
    changes_->forgotten += dropped;
    std::visit(
        [&]<class T>(std::deque<Sample<T>>& samples) {
            const auto end = samples.begin() + static_cast<std::ptrdiff_t>(dropped);
            if constexpr (std::is_same_v<T, FieldValue>) {
                std::for_each(samples.begin(), end,
                              [&](const Sample<T>& sample) { changes_->bytes -= bytesWithin(sample.value); });
            }
            changes_->bytes -= dropped * sizeof(Sample<T>);
            samples.erase(samples.begin(), end);
        },
        changes_->samples);

    std::vector<Run>& causes = changes_->causes;
    const auto kept = std::ranges::upper_bound(causes, changes_->forgotten, {}, &Run::start) - 1;
    changes_->bytes -= (kept - causes.begin()) * sizeof(Run);
    causes.erase(causes.begin(), kept);
}

} // namespace diorama
