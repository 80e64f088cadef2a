#include "serialization/replay/replayer.h"

#include "serialization/replay/digests.h"
#include <fmt/ranges.h>

namespace diorama {

Replayer::Replayer(Recording recording, WorldServices& services) : recording_(std::move(recording)) {
    services.readStorage = [this] { return Result<Value>(recording_.storage); };
    services.writeStorage = [this, write = services.writeStorage](const Value& all) {
        return isDone_ && write ? write(all) : Result<void>();
    };

    services.passClock = [this](double reading) {
        const std::vector<double>& clocks = recording_.frames[frame_].clocks;
        return !isDone_ && clocksRead_ < clocks.size() ? clocks[clocksRead_++] : reading;
    };
}

double Replayer::beginFrame(World& world) {
    const Recording::Frame& frame = recording_.frames.at(++frame_);
    clocksRead_ = 0;
    for (const auto& system : world.systems()) {
        system->takeHostInput(frame.input);
    }
    return frame.seconds;
}

std::optional<std::string> Replayer::endFrame(const World& world) {
    isDone_ = frame_ == recording_.lastFrame();
    const std::string& digest = recording_.frames[frame_].digest;
    if (hasDeparted_ || digest.empty()) {
        return std::nullopt;
    }
    if (digest == digestOfWorld(world)) {
        lastAgreed_ = frame_;
        return std::nullopt;
    }

    hasDeparted_ = true;
    if (!lastAgreed_) {
        return "the replay departs from the recording from its start, since the scene is not as it was";
    }
    return *lastAgreed_ + 1 == frame_
               ? fmt::format("the replay departs from the recording in frame {}", frame_)
               : fmt::format("the replay departs from the recording between frames {} and {}",
                             *lastAgreed_ + 1, frame_);
}

Result<void> checkIsOf(const Recording& recording, const Project& project) {
    if (const Value id = project.settings["id"]; recording.game != id.text()) {
        return failure("it is a recording of another game, whose id is '{}' and not '{}'", recording.game,
                       id.text());
    }
    if (!resolveInProject(project.root, recording.scene).and_then(checkIsFile)) {
        return failure("it is a recording of the scene '{}', which this project does not have",
                       recording.scene);
    }
    return {};
}

std::optional<std::string> changesSince(const Recording& recording, const Project& project) {
    constexpr std::size_t kMostNamed = 8;

    Names changed;
    for (const auto& [path, digest] : recording.files) {
        if (changed.size() < kMostNamed && digestOfFile(project, path) != digest) {
            changed.push_back(path);
        }
    }
    return changed.empty()
               ? std::nullopt
               : std::optional(fmt::format("it was recorded with other content: {} {} changed since",
                                           fmt::join(changed, ", "), changed.size() == 1 ? "has" : "have"));
}

} // namespace diorama
