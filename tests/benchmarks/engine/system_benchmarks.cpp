#include "engine/schema/describe.h"
#include "engine/world/live_copies.h"
#include "engine/world/spawn.h"
#include "tests/support/gltf_builder.h"
#include "tests/support/playing.h"

#include <benchmark/benchmark.h>
#include <tbb/global_control.h>

#include <fmt/ranges.h>

#include <chrono>
#include <random>

namespace diorama {
namespace {

struct Drift {
    glm::vec3 velocity{1, 2, 3};
};

struct Particle {
    glm::vec3 position;
    glm::vec3 velocity;
};

[[gnu::noinline]] void advance(std::span<Particle> particles) {
    for (Particle& particle : particles) {
        particle.position += particle.velocity / 60.0f;
    }
}

InitResult<Particle> makeParticle(AssetCache& /*assets*/, const Drift& drift) {
    return Particle{{}, drift.velocity};
}

class Drifting final : public System {
public:
    explicit Drifting(World& world) : particles_(world) {}
    void step() { advance(particles_.records()); }

private:
    LiveCopies<Drift, Particle> particles_;
};

Schema schemaWithDrift() {
    Schema schema;
    describeComponent<Drift>(schema, "drift", "").field("velocity", &Drift::velocity);
    describeDerived<Particle>(schema, "particle");
    describeTransform(schema, "make_particle", "", makeParticle);
    describeSystem<Drifting>(schema, "drifting", "").step(&Drifting::step, {.stage = "update"});
    schema.policies.add(
        {.name = "drift", .components = {"drift"}, .transforms = {"make_particle"}, .systems = {"drifting"}});
    return schema;
}

template <class Work>
double secondsOf(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

/// A whole frame of a World with a million entities, in turns with the same loop over a vector of the live
/// ones.
void systemAgainstVector(benchmark::State& state) {
    Stage stage({}, schemaWithDrift());
    std::mt19937 random(1);
    std::vector<Particle> packed;
    for (int count = 0; count < 1'000'000; ++count) {
        const Entity entity = spawnEntity(stage.world, {.policies = {"drift"}}, {}, {}, false);
        if (std::cmp_less(random() % 100, state.range(0))) {
            stage.world.setEnabled(entity, stage.schema.idOf<Drift>(), false);
        } else {
            packed.push_back(*makeParticle(stage.assets, {}));
        }
    }

    double ours = 0;
    double theirs = 0;
    while (state.KeepRunning()) {
        const double frame = secondsOf([&] { stage.world.step(1.0 / 60); });
        state.SetIterationTime(frame);
        ours += frame;
        theirs += secondsOf([&] { advance(packed); });
    }
    state.counters["of vector"] = ours / theirs;
}

std::vector<float> keyOf(std::string_view path, float time) {
    if (path == "rotation") {
        return {0, 0, std::sin(time), std::cos(time)};
    }
    return path == "scale" ? std::vector{1.0f, 1 + time / 10, 1.0f} : std::vector{time, 1.0f, 0.0f};
}

/// A skeleton of 67 joints, with two clips of 31 keys that move, turn and scale every joint. Each track lacks
/// a share of its inner keys, chosen at random, as after key reduction.
std::string rigGltf(double dropped) {
    constexpr int kJoints = 67;
    constexpr int kKeys = 31;
    GltfBuilder builder;
    std::mt19937 random(1);
    const auto sampler = [&](std::string_view path) {
        std::vector<float> times;
        std::vector<float> numbers;
        for (int key = 0; key < kKeys; ++key) {
            if (key == 0 || key == kKeys - 1 || !std::bernoulli_distribution(dropped)(random)) {
                times.push_back(static_cast<float>(key) / (kKeys - 1));
                std::ranges::copy(keyOf(path, times.back()), std::back_inserter(numbers));
            }
        }
        const int input = builder.addFloats("SCALAR", times);
        return fmt::format("{{'input': {}, 'output': {}}}", input,
                           builder.addFloats(path == "rotation" ? "VEC4" : "VEC3", numbers));
    };

    Names nodes;
    Names samplers;
    Names channels;
    for (int joint = 0; joint < kJoints; ++joint) {
        nodes.push_back(2 * joint + 2 < kJoints
                            ? fmt::format("{{'children': [{}, {}]}}", 2 * joint + 1, 2 * joint + 2)
                            : "{}");
        for (const char* path : {"translation", "rotation", "scale"}) {
            channels.push_back(fmt::format("{{'sampler': {}, 'target': {{'node': {}, 'path': '{}'}}}}",
                                           samplers.size(), joint, path));
            samplers.push_back(sampler(path));
        }
    }

    const std::string clip = fmt::format("{{'samplers': [{}], 'channels': [{}]}}", fmt::join(samplers, ", "),
                                         fmt::join(channels, ", "));
    return builder.text(
        fmt::format("'nodes': [{0}], 'animations': [{1}, {1}]", fmt::join(nodes, ", "), clip));
}

/// The whole animation system, for each of a thousand characters that blend two clips, on one thread and two
/// in turns.
void animateCharacter(benchmark::State& state) {
    constexpr int kCharacters = 1000;

    Names entities;
    for (int index = 0; index < kCharacters; ++index) {
        entities.push_back(fmt::format(
            "{{'policies': ['animation'], 'components': {{'mesh': {{'source': 'rig.gltf'}}, "
            "'animator': {{'clip': '0', 'time': {}}}, 'layer': [{{'clip': '1', 'weight': 0.4}}]}}}}",
            index / double{kCharacters}));
    }

    const Playing game(fmt::to_string(fmt::join(entities, ", ")),
                       {{"rig.gltf", rigGltf(static_cast<double>(state.range(0)) / 100)}});
    const auto stage =
        std::ranges::find(game.world().pipeline().stages(), "animation", &Pipeline::Stage::name);
    const auto secondsWith = [&](std::size_t threads) {
        const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
        std::array<double, 21> frames{};
        for (double& seconds : frames) {
            game.world().step(1.0 / 60);
            seconds = stage->milliseconds / 1000 / kCharacters;
        }
        std::ranges::sort(frames);
        return frames[frames.size() / 2];
    };

    double onOne = 0;
    double onTwo = 0;
    while (state.KeepRunning()) {
        const double seconds = secondsWith(1);
        state.SetIterationTime(seconds);
        onOne += seconds;
        onTwo += secondsWith(2);
    }
    state.counters["speed-up on two"] = onOne / onTwo;
}

BENCHMARK(systemAgainstVector)
    ->ArgName("percent disabled")
    ->Arg(0)
    ->Arg(50)
    ->Arg(99)
    ->UseManualTime()
    ->Iterations(300)
    ->Unit(benchmark::kMicrosecond);
BENCHMARK(animateCharacter)
    ->ArgName("percent of keys dropped")
    ->Arg(0)
    ->Arg(30)
    ->UseManualTime()
    ->Iterations(30);

} // namespace

} // namespace diorama
