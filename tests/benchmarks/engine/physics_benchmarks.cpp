#include "tests/support/yard.h"
#include <algorithm>
#include <benchmark/benchmark.h>
#include <chrono>

namespace diorama {
namespace {

constexpr int kFrames = 600;

/// Gives the mean frame of ten seconds of play as the time, and the slowest as a counter.
void timeFrames(benchmark::State& state, const Yard& yard) {
    double slowest = 0;
    while (state.KeepRunning()) {
        const auto start = std::chrono::steady_clock::now();
        yard.world().step(1.0 / 60);
        const std::chrono::duration<double> frame = std::chrono::steady_clock::now() - start;
        state.SetIterationTime(frame.count());
        slowest = std::max(slowest, frame.count());
    }
    state.counters["slowest ms"] = slowest * 1000;
}

/// Things in layers of ten by ten.
std::string grid(int count, float spacing, const std::string& policy, const std::string& components = {}) {
    std::string things;
    for (int index = 0; index < count; ++index) {
        const glm::vec3 place =
            glm::vec3(glm::ivec3(index % 10 - 5, index / 100, index / 10 % 10 - 5)) * spacing;
        things += thing(fmt::format("t{}", index), policy,
                        fmt::format("'position': [{}, {}, {}]", place.x, place.y + 1, place.z), components);
    }
    return things;
}

void stackedBoxes(benchmark::State& state) {
    timeFrames(state, Yard(grid(1000, 1.2f, "rigidbody")));
}

void heapOfBoxes(benchmark::State& state) {
    timeFrames(state,
               Yard(grid(1000, 1.2f, "rigidbody", kScripted),
                    "return { onStart = function(self) "
                    "self.entity:setAngularVelocity({math.random(-90, 90), 0, math.random(-90, 90)}) end }"));
}

void charactersOnHills(benchmark::State& state) {
    const std::string capsule = "'mesh': {'source': 'builtin:capsule'}, 'collider': {'shape': 'capsule'}, ";
    const std::string hills = thing("hills", "collider", "'position': [0, -1, 0]",
                                    "'mesh': {'source': 'hills.gltf'}, 'collider': {'shape': 'mesh'}");
    timeFrames(state, Yard(grid(100, 4, "character", capsule + kScripted),
                           "return { onUpdate = function(self) "
                           "self.entity:walk({3 * math.cos(world.time), 0, 3 * math.sin(world.time)}) end }",
                           hills, {{"hills.gltf", gridGltf(60, 1, 0.5f)}}));
}

void turningTriggers(benchmark::State& state) {
    timeFrames(state,
               Yard(grid(2000, 3, "collider", std::string("'collider': {'trigger': true}, ") + kScripted),
                    "return { onUpdate = function(self, dt) self.entity:rotate(0, 90 * dt, 0) end }"));
}

void raysAmongBoxes(benchmark::State& state) {
    timeFrames(
        state,
        Yard(grid(2000, 3, "collider") + group("eye", "spatial", "", kScripted),
             "return { onUpdate = function() for i = 1, 1000 do "
             "world:raycast({1.5, 29.5, 1.5}, {math.cos(i), math.cos(7 * i), math.sin(i)}) end end }"));
}

void asFrames(benchmark::internal::Benchmark* benchmark) {
    benchmark->UseManualTime()->Iterations(kFrames)->Unit(benchmark::kMillisecond);
}

BENCHMARK(stackedBoxes)->Apply(asFrames);
BENCHMARK(heapOfBoxes)->Apply(asFrames);
BENCHMARK(charactersOnHills)->Apply(asFrames);
BENCHMARK(turningTriggers)->Apply(asFrames);
BENCHMARK(raysAmongBoxes)->Apply(asFrames);

} // namespace

} // namespace diorama
