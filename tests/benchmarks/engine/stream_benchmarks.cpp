#include "engine/spatial/spatial_index.h"
#include "engine/spatial/transform.h"
#include "engine/stream/streams.h"
#include "serialization/game.h"
#include "tests/support/many.h"
#include "tests/support/samples.h"
#include <benchmark/benchmark.h>
#include <fstream>
#include <thread>
#include <unistd.h>

namespace diorama {

namespace {

constexpr int kChunks = 1000;
constexpr int kChunkMetres = 64;

double residentMebibytes() {
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * getpagesize() / (1 << 20);
}

double threadMilliseconds() {
    timespec now{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return static_cast<double>(now.tv_sec) * 1e3 + static_cast<double>(now.tv_nsec) / 1e6;
}

/// A row of chunks, each in a file of its own with a thousand boxes.
void writeChunks(const Folder& folder) {
    const std::string chunk = sceneText(manyEntities(1000, [](int box) {
        return fmt::format(
            "{{'id': 'e{0}', 'name': 'Box {0}', 'policies': ['render'], 'components': {{'transform': "
            "{{'position': [{1}, 0, {2}]}}, 'material': {{'color': [{3}, 0.5, 0.5]}}}}}}",
            box, box % 32 * 2, box / 32 * 2, box % 16 / 16.0);
    }));

    folder.write("diorama.json", "{}");
    folder.write(
        "main.scene.json",
        sceneText(
            manyEntities(
                kChunks,
                [&](int number) {
                    folder.write(fmt::format("{}.scene.json", number), chunk);
                    return fmt::format(
                        "{{'id': 'c{0}', 'prefab': '{0}.scene.json', 'policies': ['stream'], 'components': "
                        "{{'transform': {{'position': [{1}, 0, 0]}}, 'stream': {{'distance': 400}}}}}}",
                        number, number * kChunkMetres);
                }) +
            "{'id': 'eye', 'policies': ['camera']}"));
}

/// A frame is a step and a query of the spatial index, which has that take in what has come and gone. The
/// camera passes a chunk in twelve frames.
void flyAcrossChunks(benchmark::State& state) {
    const Folder folder;
    writeChunks(folder);
    const Schema schema = builtinSchema();
    Diagnostics diagnostics;
    const auto game = loadGame(schema, resolveTarget(folder.path(), diagnostics).value(),
                               {.isRealTime = true}, diagnostics);
    World& world = game->world();
    const auto frame = [&] {
        world.step(1.0 / 60);
        benchmark::DoNotOptimize(world.system<SpatialIndex>()->overlapping({}));
    };
    frame();

    constexpr int kFramesForChunk = 12;
    std::vector<double> times;
    double mostEntities = 0;
    double lateChunks = 0;
    while (state.KeepRunning()) {
        for (int number = 0; number < kChunks * kFramesForChunk; ++number) {
            world.modify<Transform>(world.find("eye"), [](Transform& own) {
                own.position.x += float{kChunkMetres} / kFramesForChunk;
            });
            const double start = threadMilliseconds();
            frame();
            times.push_back(threadMilliseconds() - start);

            mostEntities = std::max(mostEntities, static_cast<double>(world.size()));
            if (number % kFramesForChunk == 0) {
                lateChunks += world.system<Streams>()->progressOf(
                                  world.find(fmt::format("c{}", number / kFramesForChunk))) < 1
                                  ? 1
                                  : 0;
            }
            if (number == kChunks * kFramesForChunk / 10) {
                state.counters["MiB after a tenth"] = residentMebibytes();
            }

            // In a game the rest of the frame would pass here.
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
        }
    }

    std::ranges::sort(times);
    state.SetIterationTime(times.back() / 1000);
    state.counters["99th percentile, ms"] = times[times.size() * 99 / 100];
    state.counters["frames over 4 ms"] =
        static_cast<double>(std::ranges::count_if(times, [](double time) { return time > 4; }));
    state.counters["most entities"] = mostEntities;
    state.counters["late chunks"] = lateChunks;
    state.counters["MiB at the end"] = residentMebibytes();
}

BENCHMARK(flyAcrossChunks)->UseManualTime()->Iterations(1)->Unit(benchmark::kMillisecond);

} // namespace

} // namespace diorama
