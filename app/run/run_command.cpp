#include "app/run/run_command.h"

#include "app/host/error_window.h"
#include "app/run/output.h"
#include "app/run/taped_run.h"
#include "app/screen/error_text.h"
#include "engine/sound/sounds.h"
#include "serialization/game.h"
#include "serialization/json/json_writer.h"
#include "serialization/reports.h"

#include <chrono>
#include <oneapi/tbb/global_control.h>

namespace diorama {
namespace {

WorldServices terminalServices(const RunRequest& request) {
    // What was asked for on standard output has it to itself.
    std::FILE* stream =
        request.dump == "-" || request.stats == "-" || request.screenshot == "-" || request.audio == "-"
            ? stderr
            : stdout;
    const auto print = [stream](std::string_view text, const Diagnostic& /*place*/) {
        std::fwrite(text.data(), 1, text.size(), stream);
        std::fputc('\n', stream);
    };
    const auto tell = [](const Diagnostic& diagnostic) {
        // So that both streams stay in order when they go to one place.
        std::fflush(stdout);
        report(std::span(&diagnostic, 1));
    };
    const SoundOutput usual = request.options.headless ? SoundOutput::None : SoundOutput::Speakers;
    return {.print = print,
            .report = tell,
            .sound = request.audio.empty() ? usual : SoundOutput::Recording,
            .isRealTime = !request.options.headless && !request.options.step};
}

std::string statsJson(const World& world, const PlayResult& result, float loadMilliseconds) {
    return jsonDocument(Value::object({{"loadMs", loadMilliseconds},
                                       {"frames", static_cast<double>(world.frame())},
                                       {"frameMs", result.times.frameSummary()},
                                       {"stages", result.times.stageSummaries(world.pipeline())},
                                       {"drawCalls", result.drawCalls},
                                       {"shadowMaps", result.shadowMaps},
                                       {"drawn", static_cast<double>(result.drawn)}}),
                        2);
}

} // namespace

int runCommand(const Schema& schema, RunRequest request) {
    std::optional<tbb::global_control> threadLimit;
    if (request.threads) {
        threadLimit.emplace(tbb::global_control::max_allowed_parallelism, *request.threads);
    }

    const auto start = std::chrono::steady_clock::now();
    Diagnostics diagnostics;
    std::optional<Target> target = resolveTarget(request.target, diagnostics);
    WorldServices services = terminalServices(request);
    TapedRun taped;
    const std::unique_ptr<Game> game = target && taped.prepare(request, *target, services, diagnostics)
                                           ? loadGame(schema, *target, std::move(services), diagnostics)
                                           : nullptr;
    const std::chrono::duration<float, std::milli> loadTime = std::chrono::steady_clock::now() - start;
    if (!game) {
        const int status = report(diagnostics);
        if (request.showsErrorsInWindow) {
            showErrorWindow(request.options.title, errorsAsText(diagnostics));
        }
        return status;
    }

    PlayOptions& options = request.options;
    options.title = options.title.empty() ? target->scene.filename().string() + " - Diorama" : options.title;
    options.wantsPicture = !request.screenshot.empty();
    options.wantsTimes = !request.stats.empty();

    World& world = game->world();
    if (!options.headless || options.wantsPicture) {
        for (const Diagnostic& advice : world.advice()) {
            diagnostics.emplace_back(advice).file = target->scene.string();
        }
    }
    report(diagnostics);

    if (request.shuffleSeed) {
        world.shuffle(*request.shuffleSeed);
    }
    taped.attach(world, options);
    const Result<PlayResult> result = play(world, options);
    if (!result) {
        return report(tl::unexpected(result.error()));
    }

    int status =
        std::max(world.hasReportedErrors() ? kExitErrors : kExitFine, world.quitStatus().value_or(kExitFine));
    const auto write = [&](const std::string& file, const auto& content) {
        if (!file.empty()) {
            status = std::max(status, report(writeOutput(file, content())));
        }
    };
    status = std::max(status, report(taped.finish(world)));
    write(request.screenshot, [&] { return encodePng(result->picture); });
    write(request.audio, [&] { return recordingOf(world); });
    write(request.dump, [&] { return dumpJson(world); });
    write(request.stats, [&] { return statsJson(world, *result, loadTime.count()); });
    return status;
}

} // namespace diorama
