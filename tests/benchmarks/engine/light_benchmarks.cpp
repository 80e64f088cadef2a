#include "engine/light_volume/bake/baker.h"
#include "tests/support/brushwork.h"
#include "tests/support/studio.h"

#include <benchmark/benchmark.h>
#include <fmt/ranges.h>

namespace diorama {

namespace {

constexpr glm::ivec2 kScreen(1280, 720);

void timeDrawing(benchmark::State& state, const Names& entities) {
    Studio studio(entities, {}, 0, kScreen, gl::Pace::Live);
    const auto frame = [&] {
        studio.world().step(1.0 / 60);
        studio.draw();
        glFinish();
    };

    // The driver compiles in the first.
    frame();
    while (state.KeepRunning()) {
        frame();
    }
}

/// Over a floor that fills the picture.
void lampsInView(benchmark::State& state) {
    Names entities{placed("camera", "camera", {0, 45, 0}, "", {-90, 0, 0}),
                   slab("floor", {0, -0.5f, 0}, {200, 1, 200})};
    for (int lamp = 0; lamp < state.range(); ++lamp) {
        entities.push_back(placed(fmt::format("l{}", lamp), "light",
                                  {lamp % 40 * 2 - 39, 0.5f, lamp / 40 * 2 - 24},
                                  "'type': 'point', 'range': 2"));
    }
    timeDrawing(state, entities);
}

std::string fountain(bool isAdditive) {
    return placed(
        "fountain", "particles", {},
        fmt::format("'rate': 50000, 'prewarm': true, 'speed': 9, 'gravity': 1, 'size': 0.03, 'additive': {}",
                    isAdditive));
}

void steppingParticles(benchmark::State& state) {
    const Playing game(fountain(true), {});
    while (state.KeepRunning()) {
        game.world().step(1.0 / 60);
    }
}

void drawingParticles(benchmark::State& state) {
    timeDrawing(state, {placed("camera", "camera", {0, 1, 9}), fountain(state.range() != 0)});
}

/// 30 m square: 25 rooms with doors, windows and a torch each, under the sun.
Names dungeon() {
    std::string brushes;
    Names entities{placed("sun", "light", {}, "'shadows': true", {-40, 30, 0}),
                   placed("camera", "camera", {1, 1.6f, 2}, "", {0, 20, 0}),
                   placed("volume", "light_volume", {0, 2, 0}, "'size': [30, 4, 30]")};
    for (int room = 0; room < 25; ++room) {
        const glm::vec3 centre(room % 5 * 6 - 12, 2, room / 5 * 6 - 12);
        brushes += brushAt(fmt::format("r{}", room), centre, {6, 4, 6}, "'wall': 0.2");
        entities.push_back(placed(fmt::format("t{}", room), "light", centre + glm::vec3(2, 0, -2),
                                  "'type': 'point', 'shadows': true, 'range': 8, 'intensity': 3"));
    }
    for (int line = 0; line < 5; ++line) {
        brushes +=
            brushAt(fmt::format("x{}", line), {0, 1.3f, line * 6 - 12}, {31, 2.2f, 1.2f}, "'subtract': true");
        brushes +=
            brushAt(fmt::format("z{}", line), {line * 6 - 12, 1.3f, 0}, {1.2f, 2.2f, 31}, "'subtract': true");
    }
    entities.push_back(brushes + slab("ground", {0, -0.5f, 0}, {60, 1, 60}));
    return entities;
}

void bakingADungeon(benchmark::State& state) {
    const Playing game(fmt::to_string(fmt::join(dungeon(), ",")), {});
    while (state.KeepRunning()) {
        const BakeInputs inputs = BakeInputReader().read(game.world(), game["volume"]).value();
        state.counters["probes"] = static_cast<double>(bake({inputs})->probes.size());
    }
}

void drawingADungeon(benchmark::State& state) {
    timeDrawing(state, dungeon());
}

BENCHMARK(lampsInView)->Arg(1)->Arg(1000)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(steppingParticles)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(drawingParticles)
    ->ArgName("additive")
    ->Arg(1)
    ->Arg(0)
    ->Unit(benchmark::kMillisecond)
    ->UseRealTime();
BENCHMARK(bakingADungeon)->Iterations(1)->Unit(benchmark::kSecond)->UseRealTime();
BENCHMARK(drawingADungeon)->Iterations(10)->Unit(benchmark::kMillisecond)->UseRealTime();

} // namespace

} // namespace diorama
