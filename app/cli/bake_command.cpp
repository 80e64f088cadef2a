#include "app/cli/commands.h"
#include "serialization/bake/project_bakes.h"

#include <atomic>
#include <chrono>
#include <unistd.h>

namespace diorama {

int bakeAndTell(const Schema& schema, const Target& target, bool redoesAll, Diagnostics& diagnostics) {
    using Clock = std::chrono::steady_clock;
    const bool isWatched = isatty(STDERR_FILENO) != 0;
    std::atomic<int> shownPercent = -1;
    Clock::time_point start = Clock::now();
    int count = 0;

    const auto onProgress = [&](float done) {
        if (const auto percent = static_cast<int>(done * 100);
            isWatched && shownPercent.exchange(percent) != percent) {
            fmt::print(stderr, "\rbaking: {:3}%", percent);
        }
    };
    const auto onVolume = [&](const fs::path& scene, const std::string& volume, const ProbeSet* baked) {
        const std::chrono::duration<float> took = Clock::now() - std::exchange(start, Clock::now());
        ++count;
        fmt::print(stderr, "{}{}: '{}' {}\n", isWatched ? "\r" : "", scene.string(), volume,
                   baked != nullptr
                       ? fmt::format("is baked: {} probes in {:.1f} s", baked->probes.size(), took.count())
                       : "is up to date");
    };

    bakeTarget(schema, target, {redoesAll, onVolume, onProgress}, diagnostics);
    return count;
}

int bakeCommand(const Schema& schema, const fs::path& target, bool redoesAll) {
    Diagnostics diagnostics;
    const std::optional<Target> resolved = resolveTarget(target, diagnostics);
    if (resolved && bakeAndTell(schema, *resolved, redoesAll, diagnostics) == 0 && !hasErrors(diagnostics)) {
        fmt::print(stderr, "there is nothing to bake, since no live entity has the policy 'light_volume'\n");
    }
    return report(diagnostics);
}

} // namespace diorama
