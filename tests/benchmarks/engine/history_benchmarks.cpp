#include "app/host/contexts.h"
#include "engine/builtin_schema.h"
#include "engine/history/past.h"
#include "engine/render/cameras.h"
#include "engine/render/gl/renderer.h"
#include "engine/spatial/placements.h"
#include "serialization/game.h"
#include "serialization/replay/recorder.h"
#include "tests/support/playing.h"
#include "tests/support/samples.h"
#include "tests/support/scenery.h"
#include <benchmark/benchmark.h>
#include <chrono>
#include <random>

namespace diorama {

namespace {

/// 10,000 boxes in view, each of which a script turns.
struct Turning {
    explicit Turning(bool records) {
        std::string entities = placed("camera", "camera", {0, 0, 130}) + "," + placed("sun", "light", {});
        for (int box = 0; box < 10'000; ++box) {
            entities += fmt::format(", {{'policies': ['render', 'script'], 'components': {{'transform': "
                                    "{{'position': [{}, {}, 0]}}, 'script': [{{'source': 'a.lua'}}]}}}}",
                                    box % 100 * 1.4 - 70, (box - box % 100) * 0.014 - 70);
        }
        folder.writeAll(
            {{"diorama.json", "{}"},
             {"main.scene.json", sceneText(entities)},
             {"a.lua", "return {onUpdate = function(self, dt) self.entity:rotate(0, 90 * dt, 0) end}"}});

        Diagnostics problems;
        const Target target = resolveTarget(folder.path(), problems).value();
        project = target.project;
        WorldServices services;
        if (records) {
            recorder.emplace(project, "main.scene.json", std::nullopt, services);
        }
        game.emplace(builtinSchema(), project, services);
        if (records) {
            history.emplace(game->world());
        }
        game->spawnFile(target.scene, problems);
        if (records) {
            history->endLoading();
        }
    }

    /// Gives the seconds that it took.
    double step(gl::Renderer* renderer = nullptr) {
        const auto start = std::chrono::steady_clock::now();
        World& world = game->world();
        if (renderer != nullptr) {
            renderer->beginFrame({1280, 720});
        }
        world.system<Cameras>()->setCanvas(renderer);
        if (recorder) {
            recorder->beginFrame(world, 1.0 / 60);
        }
        world.step(1.0 / 60);
        if (recorder) {
            recorder->endFrame(world);
        }
        if (renderer != nullptr) {
            glFinish();
        }
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }

    Folder folder;
    Project project;
    std::optional<Recorder> recorder;
    std::optional<Game> game;
    std::optional<History> history;
};

/// In turns with the same frame unrecorded. With 1, both are drawn too.
void recordFrame(benchmark::State& state) {
    const std::unique_ptr<Context> context = openHeadless({1280, 720}).value();
    Turning recorded(true);
    Turning plain(false);
    gl::Renderer first(0, gl::Pace::Live);
    gl::Renderer second(0, gl::Pace::Live);
    const bool draws = state.range(0) != 0;

    recorded.step(draws ? &first : nullptr);
    plain.step(draws ? &second : nullptr);
    double with = 0;
    double without = 0;
    while (state.KeepRunning()) {
        const double frame = recorded.step(draws ? &first : nullptr);
        state.SetIterationTime(frame);
        with += frame;
        without += plain.step(draws ? &second : nullptr);
    }
    state.counters["of unrecorded"] = with / without;
}

/// To any frame of a minute, up to the world matrices.
void scrub(benchmark::State& state) {
    Turning run(true);
    for (int frame = 0; frame < 3600; ++frame) {
        run.step();
    }

    Game shown(builtinSchema(), run.project);
    Past past(*run.history, shown.world());
    const auto start = std::chrono::steady_clock::now();
    past.show(0);
    state.counters["first ms"] =
        std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
    state.counters["MiB"] = static_cast<double>(run.history->bytes() >> 20);
    state.counters["dropped"] = run.history->firstFrame();

    std::mt19937 random(1);
    while (state.KeepRunning()) {
        past.show(static_cast<FrameNumber>(random() % 3600));
        shown.world().system<Placements>()->flush();
    }
}

BENCHMARK(recordFrame)->Arg(0)->Arg(1)->Iterations(300)->UseManualTime()->Unit(benchmark::kMillisecond);
BENCHMARK(scrub)->Iterations(200)->Unit(benchmark::kMillisecond);

} // namespace

} // namespace diorama
