#include "editor/commands/keep_placement.h"
#include "serialization/json/json_writer.h"
#include "tests/benchmarks/editor/bench.h"
#include "tests/support/brushwork.h"
#include "tests/support/outdoors.h"

#include <QTest>

namespace diorama {
namespace {

/// 500 rooms on one floor, each with a doorway and two pillars that are sunk into its own floor.
std::string roomsOfBrushes() {
    std::string entities = brushAt("ground", {100, -0.5f, 80}, {220, 1, 180});
    for (int index = 0; index < 500; ++index) {
        const glm::vec3 centre = glm::ivec3(index % 25 * 8, 2, index / 25 * 8);
        entities += brushAt(fmt::format("room{}", index), centre, {8, 4, 8}, "'wall': 0.25");
        for (const float side : {-2.0f, 2.0f}) {
            entities += brushAt(fmt::format("pillar{}{:+}", index, side), centre + glm::vec3(side, -0.25f, 0),
                                {1, 4, 1}, "'shape': 'cylinder'");
        }
        entities += brushAt(fmt::format("door{}", index), centre + glm::vec3(-4, -0.25f, 0), {0.5f, 3, 2},
                            "'shape': 'arch', 'subtract': true");
    }
    return entities;
}

/// The mean of the moves of one drag.
void dragBrush(benchmark::State& state, Bench& bench, const std::string& id) {
    bench.openProject("brushes", {{"main.scene.json", sceneText(roomsOfBrushes())}});
    bench.time([&] { bench.document().select({id}); });
    glm::vec3 place = bench.document().world().get<Transform>(bench.document().world().find(id))->position;

    while (state.KeepRunning()) {
        place.z += 0.125f;
        const Edits move{SetValue{id, fieldPath("transform", "position"), roundedValue(place)}};
        state.SetIterationTime(bench.time([&] { bench.document().preview(move); }));
    }
    bench.document().preview({});
}

/// The mean of the moves of one stroke with the usual brush. The counter is for letting go, which records it.
void sculpt(benchmark::State& state, Bench& bench, bool isSculptedAllOver) {
    constexpr int kSamples = 4097;
    const auto hills = [](glm::ivec2 at) {
        return 0.1f + 0.01f * std::sin(static_cast<float>(at.x + at.y) / 40);
    };
    std::string fields = "'size': [2048, 200, 2048], 'resolution': 4097, ";
    if (isSculptedAllOver) {
        appendJson(fields += "'heights': ", strokesFor(kSamples, hills));
    } else {
        fields += "'heightmap': 'h.png'";
    }
    bench.openProject("terrain",
                      {{"main.scene.json", sceneText(placed("land", "terrain", {0, -20, 0}, fields))},
                       {"h.png", heightmapFor(glm::ivec2(kSamples), hills)}});
    if (!QTest::qWaitFor([&] { return bench.document().world().assets().loadingCount() == 0; }, 60'000)) {
        throw std::runtime_error("the heightmap did not load");
    }
    bench.viewport().setCamera({.distance = 80});
    bench.time([&] { bench.trigger("tool-terrain"); });

    QPoint pixel(60, bench.viewport().height() / 2);
    const auto send = [&](QEvent::Type type) { return bench.time([&] { bench.send(type, pixel); }); };

    send(QEvent::MouseButtonPress);
    while (state.KeepRunning()) {
        pixel.rx() += 25;
        state.SetIterationTime(send(QEvent::MouseMove));
    }
    state.counters["letting go, ms"] = 1000 * send(QEvent::MouseButtonRelease);
    state.counters["undo steps"] = bench.document().history().index();
    bench.trigger("tool-move");
}

} // namespace

void addToolTasks(Bench& bench) {
    for (const char* id : {"door260", "pillar260+2", "room260"}) {
        addBenchmark(
            fmt::format("2000 brushes: drag {}", id),
            [=, &bench](benchmark::State& state) { dragBrush(state, bench, id); }, 16);
    }

    for (const bool isSculpted : {false, true}) {
        addBenchmark(
            fmt::format("terrain of 4097 squared, {}: sculpt",
                        isSculpted ? "sculpted all over" : "from a heightmap"),
            [=, &bench](benchmark::State& state) { sculpt(state, bench, isSculpted); }, 16);
    }
}

} // namespace diorama
