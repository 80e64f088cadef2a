#include "engine/crowd/crowd.h"
#include "engine/navigation/navigation.h"
#include "engine/render/draw_list.h"
#include "engine/scatter/scatters.h"
#include "engine/spatial/shapes.h"
#include "tests/support/outdoors.h"
#include "tests/support/program.h"
#include "tests/support/yard.h"

#include <benchmark/benchmark.h>
#include <chrono>
#include <glm/gtc/matrix_transform.hpp>

namespace diorama {

namespace {

/// Hills of `side` metres squared, with a sample for each metre.
Playing hillsWith(int side, const std::string& entities) {
    const auto hills = [](glm::ivec2 at) {
        return 0.3f +
               0.1f * std::sin(static_cast<float>(at.x) / 17) * std::cos(static_cast<float>(at.y) / 23);
    };
    return {placed("land", "terrain", {}, fmt::format("'size': [{0}, 20, {0}], 'heightmap': 'h.png'", side)) +
                "," + entities,
            {{"h.png", heightmapFor(glm::ivec2(side + 1), hills)}}};
}

constexpr const char* kMillion = "'size': [1000, 50, 1000], 'density': 1, 'spacing': 0.5, 'items': [{}, "
                                 "{'source': 'builtin:sphere'}, {'source': 'builtin:cone'}]";

/// Of a process that loads those hills with such a scatter.
double peakKibOf(const Playing& hills, const std::string& scatter) {
    hills.folder.write("peak.scene.json", sceneText(placed("land", "terrain", {},
                                                           "'size': [1000, 20, 1000], 'heightmap': 'h.png'") +
                                                    "," + placed("wood", "scatter", {}, scatter)));
    const QString program = DIORAMA_PROGRAM_DIR "/diorama";
    const Outcome outcome = runProgram(
        "/usr/bin/time", {"-f", "%M", program, "run", "peak.scene.json", "--headless", "--frames", "0"},
        hills.folder.path());
    return json(outcome.errors).number();
}

void derivingAMillionInstances(benchmark::State& state) {
    const Playing game = hillsWith(1000, placed("wood", "scatter", {}, kMillion));
    for (int seed = 1; state.KeepRunning(); ++seed) {
        configure(game.world(), "wood", "scatter", json(fmt::format("{{{}, 'seed': {}}}", kMillion, seed)));
    }

    const ScatterModel& model = *game.world().get<ScatterShape>(game["wood"])->drawn;
    state.counters["instances"] = static_cast<double>(model.count());

    state.counters["bytes each"] =
        (peakKibOf(game, kMillion) - peakKibOf(game, "'items': [{}], 'density': 0")) * 1024 /
        static_cast<double>(model.count());
}

/// From the middle, towards the horizon. With the argument 1, the instance data is written too.
void cullingAMillionInstances(benchmark::State& state) {
    const Playing game = hillsWith(1000, placed("wood", "scatter", {}, kMillion));
    const ScatterModel& model = *game.world().get<ScatterShape>(game["wood"])->drawn;
    const glm::vec3 eye(0, 12, 0);
    const glm::mat4 volume = glm::perspective(glm::radians(60.0f), 16.0f / 9, 0.1f, 2000.0f) *
                             glm::lookAt(eye, {50, 8, 80}, {0, 1, 0});
    const Frustum frustum(volume);

    DrawList list;
    std::size_t seen = 0;
    while (state.KeepRunning()) {
        seen = 0;
        model.forEachPart(
            [&](const Aabb& box) { return frustum.touches(box); }, eye,
            [&](const Part& /*part*/, std::span<const glm::mat4x3> places) { seen += places.size(); });
        if (state.range() == 1) {
            list.build(game.world(), std::array{game["wood"]}, volume, Resolution(eye));
        }
    }
    state.counters["seen"] = static_cast<double>(seen);
}

/// 128 m squared, with 300 trees.
std::string woodedArea() {
    return placed("area", "navigation", {}, "'size': [128, 50, 128]") + "," +
           placed("wood", "scatter", {},
                  "'size': [128, 50, 128], 'density': 0.0183, 'spacing': 4, 'collider': 'box', 'items': "
                  "[{'scale': 2}]");
}

void buildingANavigationMesh(benchmark::State& state) {
    const Playing game = hillsWith(128, woodedArea());
    while (state.KeepRunning()) {
        game.world().system<Navigation>()->build();
    }
    state.counters["tiles"] =
        static_cast<double>(game.world().system<Navigation>()->meshOf(game["area"])->tilesBuilt());
}

/// A wall on the corner of four tiles.
void navigationFollowingAnEdit(benchmark::State& state) {
    const Playing game = hillsWith(128, woodedArea() + "," + blockAt("wall", {4.3f, 6, 4.3f}, {4, 6, 0.3f}));
    game.world().system<Navigation>()->build();
    for (int turn = 0; state.KeepRunning(); ++turn) {
        game.world().setActive(game["wall"], turn % 2 == 1);
        game.world().system<Navigation>()->build();
    }
}

/// Each crosses the wood, and gets a new goal every five seconds.
void aThousandAgentsFindingPaths(benchmark::State& state) {
    std::string entities = woodedArea();
    for (int agent = 0; agent < 1000; ++agent) {
        entities += group(fmt::format("a{}", agent), "crowd",
                          fmt::format("'position': [{}, 6, {}]", agent % 40 * 3 - 60, agent / 40 * 4 - 50));
    }
    const Playing game = hillsWith(128, entities);
    game.world().step(1.0 / 60);

    std::minstd_rand random;
    const auto anywhere = [&] { return static_cast<float>(random() % 120) - 60; };
    double slowest = 0;
    for (int frame = 0; state.KeepRunning(); ++frame) {
        for (int agent = 0; agent < 1000 && frame % 300 == 0; ++agent) {
            game.world().system<Crowd>()->setDestination(game[fmt::format("a{}", agent)],
                                                         glm::vec3{anywhere(), 6, anywhere()});
        }
        const auto start = std::chrono::steady_clock::now();
        game.world().step(1.0 / 60);
        slowest = std::max(
            slowest,
            std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
    }
    state.counters["slowest_ms"] = slowest;
}

BENCHMARK(derivingAMillionInstances)->Iterations(3)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(cullingAMillionInstances)
    ->ArgName("writing")
    ->Arg(0)
    ->Arg(1)
    ->Iterations(50)
    ->Unit(benchmark::kMillisecond);
BENCHMARK(buildingANavigationMesh)->Iterations(1)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(navigationFollowingAnEdit)->Iterations(20)->Unit(benchmark::kMillisecond)->UseRealTime();
BENCHMARK(aThousandAgentsFindingPaths)->Iterations(900)->Unit(benchmark::kMillisecond)->UseRealTime();

} // namespace

} // namespace diorama
