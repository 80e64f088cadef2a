#include "app/run/taped_run.h"

#include <thread>

namespace diorama {

bool TapedRun::prepare(RunRequest& request, Target& target, WorldServices& services,
                       Diagnostics& diagnostics) {
    if (!request.replay.empty() && !prepareReplay(request, target, services, diagnostics)) {
        return false;
    }
    if (request.record.empty()) {
        return true;
    }

    if (std::error_code error; fs::equivalent(request.record, request.replay, error)) {
        diagnostics.push_back(
            {.file = request.record, .message = "it cannot be replayed and recorded at once"});
        return false;
    }

    recorder_.emplace(target.project, pathInProject(target.project.root, target.scene), request.shuffleSeed,
                      services);
    return recorder_->writeTo(request.record)
        .or_else([&](const std::string& cause) { diagnostics.push_back({.message = cause}); })
        .has_value();
}

bool TapedRun::prepareReplay(RunRequest& request, Target& target, WorldServices& services,
                             Diagnostics& diagnostics) {
    replayed_ = request.replay;
    std::optional<Recording> recording = readRecording(replayed_, diagnostics);
    if (!recording) {
        return false;
    }

    Result<void> fits = checkIsOf(*recording, target.project);
    if (fits && !target.isWholeProject &&
        pathInProject(target.project.root, target.scene) != recording->scene) {
        fits = failure("it is a recording of another scene, '{}'", recording->scene);
    }
    if (!fits) {
        diagnostics.push_back({.file = replayed_, .message = fits.error()});
        return false;
    }

    target.scene = forDisplay(target.project.root / recording->scene);
    changes_ = changesSince(*recording, target.project);
    request.shuffleSeed = recording->shuffleSeed;
    request.options.frames =
        std::min<std::uint64_t>(request.options.frames.value_or(UINT64_MAX), recording->lastFrame());

    // A headless picture is of the size that the player last had.
    const Value screen = recording->frames[*request.options.frames].input["screen"];
    if (!request.options.size && screen.items().size() == 2) {
        request.options.size =
            glm::clamp(glm::dvec2(screen.items()[0].number(), screen.items()[1].number()), 1.0, 16384.0);
    }
    replayer_.emplace(std::move(*recording), services);
    return true;
}

void TapedRun::attach(World& world, PlayOptions& options) {
    if (changes_) {
        world.report({.file = replayed_, .message = *changes_});
    }
    endFrame(world);

    options.afterStep = [this, &world] { endFrame(world); };
    options.beforeStep = [this, &world, keepsPace = !options.headless](double seconds) {
        if (replayer_) {
            seconds = replayer_->beginFrame(world);
            std::this_thread::sleep_until(
                lastFrameBegan_ + std::chrono::duration<double>(keepsPace ? std::min(seconds, 1.0) : 0));
            lastFrameBegan_ = std::chrono::steady_clock::now();
        }
        if (recorder_) {
            recorder_->beginFrame(world, seconds);
        }
        return seconds;
    };
}

void TapedRun::endFrame(World& world) {
    if (recorder_) {
        recorder_->endFrame(world);
    }
    if (const std::optional<std::string> departure = replayer_ ? replayer_->endFrame(world) : std::nullopt) {
        world.report({.file = replayed_, .message = *departure});
    }
}

} // namespace diorama
