#include "tests/benchmarks/editor/bench.h"

namespace diorama {
namespace {

struct Task {
    const char* name;
    std::function<void(Bench&, int turn)> act;
    std::function<void(Bench&, int turn)> prepare = [](Bench& bench, int turn) {
        bench.document().select({bench.box(turn)});
    };
};

void selectScattered(Bench& bench, int /*turn*/) {
    Ids ids;
    const std::size_t size = bench.document().scene().size();
    for (std::size_t index = size / 9 + 1; index < size - 2 && ids.size() < size / 10; index += 8) {
        ids.push_back(fmt::format("e{}", index));
    }
    bench.document().select(std::move(ids));
}

std::vector<Task> tasks() {
    return {
        {"select", [](Bench& bench, int turn) { bench.document().select({bench.box(turn + 20)}); }},
        {"select another kind", [](Bench& bench, int) { bench.document().select({"sun"}); }},
        {"edit a field",
         [](Bench& bench, int turn) {
             bench.values().setField({bench.box(turn)}, fieldPath("transform", "scale"), json("[1, 2, 1]"));
         }},
        {"toggle", [](Bench& bench, int turn) { bench.values().toggleActive({bench.box(turn)}); }},
        {"create",
         [](Bench& bench, int) { bench.operations().create({.name = "Box", .policies = {"render"}}, ""); }},
        {"reparent", [](Bench& bench, int turn) { bench.operations().move({bench.box(turn)}, "e3", ""); }},
        {"delete", [](Bench& bench, int turn) { bench.operations().remove({bench.box(turn)}); }},
        {"search", [](Bench& bench, int) { bench.search().setText("e1"); }},
        {"select all", [](Bench& bench, int) { bench.hierarchy().selectAll(); }},
        {"delete a tenth",
         [](Bench& bench, int) { bench.operations().remove(Ids(bench.document().selection())); },
         selectScattered},
        {"save", [](Bench& bench, int) { bench.host().saver().save(); }},
    };
}

void runTask(benchmark::State& state, Bench& bench, const Task& task, std::size_t count, SceneShape shape) {
    bench.ensureOpen(count, shape);
    QUndoStack& history = bench.document().history();
    std::vector<double> times;
    std::vector<double> undoTimes;

    for (int turn = 0; turn < (count > 100'000 ? 3 : kTurns); ++turn) {
        bench.time([&] { task.prepare(bench, turn); });
        const int steps = history.index();
        times.push_back(bench.time([&] { task.act(bench, turn); }));
        if (history.index() > steps) {
            undoTimes.push_back(bench.time([&] { history.undo(); }));
        }
        bench.search().clear();
    }

    while (state.KeepRunning()) {
        state.SetIterationTime(medianOf(times));
    }
    if (!undoTimes.empty()) {
        state.counters["undo ms"] = medianOf(undoTimes) * 1000;
    }
}

} // namespace

void addSceneTasks(Bench& bench, std::size_t count, SceneShape shape) {
    const std::string prefix = fmt::format("{} {}: ", nameOf(shape), count);
    addBenchmark(prefix + "open", [=, &bench](benchmark::State& state) {
        while (state.KeepRunning()) {
            state.SetIterationTime(
                medianOf({bench.open(count, shape), bench.open(count, shape), bench.open(count, shape)}));
        }
    });

    for (const Task& task : tasks()) {
        addBenchmark(prefix + task.name,
                     [=, &bench](benchmark::State& state) { runTask(state, bench, task, count, shape); });
    }
}

} // namespace diorama
