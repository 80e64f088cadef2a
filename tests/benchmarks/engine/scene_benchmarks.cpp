#include "serialization/atomic_file.h"
#include "serialization/game.h"
#include "serialization/scene_writer.h"
#include "tests/benchmarks/scenes.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"

#include <benchmark/benchmark.h>

namespace diorama {
namespace {

std::unique_ptr<Game> loadFile(const Schema& schema, const fs::path& file) {
    Diagnostics diagnostics;
    std::unique_ptr<Game> game = loadGame(schema, resolveTarget(file, diagnostics).value(), {}, diagnostics);
    return game ? std::move(game) : throw std::runtime_error(textOf(diagnostics));
}

fs::path sceneFor(benchmark::State& state, const Folder& folder) {
    const auto shape = static_cast<SceneShape>(state.range(1));
    state.SetLabel(nameOf(shape));
    return writeBoxes(folder, state.range(0), shape);
}

/// In a process of its own each time, which has to get its memory from the system.
void load(benchmark::State& state) {
    const QString program = DIORAMA_PROGRAM_DIR "/diorama";
    const Folder folder;
    const QString file = QString::fromStdString(sceneFor(state, folder).string());

    while (state.KeepRunning()) {
        const Outcome outcome = runProgram(
            "/usr/bin/time",
            {"-f", "%M", program, "run", file, "--headless", "--frames", "0", "--stats", "-"}, folder.path());
        state.SetIterationTime(json(outcome.out)["loadMs"].number() / 1000);
        state.counters["peak MiB"] = json(outcome.errors).number() / 1024;
    }
}

void save(benchmark::State& state) {
    const Folder folder;
    const Schema schema = builtinSchema();
    Diagnostics diagnostics;
    const Scene scene = readSceneFile(sceneFor(state, folder), schema, diagnostics).value().scene;

    while (state.KeepRunning()) {
        if (!writeAtomically(folder / "saved.scene.json", writeScene(scene, schema))) {
            state.SkipWithError("it cannot be written");
        }
    }
}

void idleFrame(benchmark::State& state) {
    const Folder folder;
    const Schema schema = builtinSchema();
    const std::unique_ptr<Game> game = loadFile(schema, sceneFor(state, folder));
    game->world().step(1.0 / 60);

    while (state.KeepRunning()) {
        game->world().step(1.0 / 60);
    }
}

void eachShape(benchmark::internal::Benchmark* benchmark) {
    benchmark->ArgsProduct({{100'000}, {0, 1, 2, 3, 4, 5, 6}})
        ->Args({1'000'000, 0})
        ->Unit(benchmark::kMillisecond)
        ->Iterations(3);
}

BENCHMARK(load)->Apply(eachShape)->UseManualTime();
BENCHMARK(save)->Apply(eachShape);
BENCHMARK(idleFrame)->Args({1000, 0})->Args({100'000, 0})->Unit(benchmark::kMicrosecond);

} // namespace

} // namespace diorama
