#include "tests/benchmarks/editor/bench.h"

#include <QTest>

namespace diorama {
namespace {

/// Something that a project or a working day has more and more of, and which should not slow an edit.
struct Growth {
    const char* name;
    std::function<void(Bench&, int count)> prepare;
    std::string edited = "box";
};

void moveTo(Bench& bench, const std::string& id, int x) {
    bench.values().setField({id}, fieldPath("transform", "position"), json(fmt::format("[{}, 0, 0]", x)));
}

/// `count` texts, in each of which a # is its number.
std::string numbered(const std::string& text, int count) {
    QStringList all;
    for (int index = 0; index < count; ++index) {
        all << toQt(text).replace('#', QString::number(index));
    }
    return all.join(", ").toStdString();
}

std::vector<Growth> growths() {
    const std::string box = "{'id': 'box', 'policies': ['render']}";
    return {
        {"history steps",
         [=](Bench& bench, int count) {
             bench.openProject("history", {{"main.scene.json", sceneText(box)}});

             for (int step = 0; step < count; ++step) {
                 bench.values().toggleActive({"box"});
             }
         }},
        {"assets",
         [=](Bench& bench, int count) {
             const std::string user = "{'policies': ['render'], 'active': false, 'components': {'material': "
                                      "{'texture': '#.png'}}}, {'prefab': '#.scene.json'}";
             std::map<std::string, std::string> files{
                 {"main.scene.json", sceneText(box + ", " + numbered(user, count / 2))}};
             for (int index = 0; index < count / 2; ++index) {
                 files[fmt::format("{}.png", index)] = fourColorPng();
                 files[fmt::format("{}.scene.json", index)] = sceneText("{'id': 'a'}");
             }
             bench.openProject(fmt::format("assets{}", count), files);
             QTest::qWait(count);
         }},
        {"overrides",
         [](Bench& bench, int count) {
             bench.openProject(
                 "overrides",
                 {{"a.scene.json", sceneText(numbered("{'id': 'm#', 'policies': ['spatial']}", count))},
                  {"main.scene.json", sceneText("{'id': 'a', 'prefab': 'a.scene.json', 'overrides': {" +
                                                numbered("'m#': {'name': 'N#'}", count) + "}}")}});
         },
         "a/m0"},
    };
}

void addGrowth(Bench& bench, const Growth& growth, int count) {
    addBenchmark(fmt::format("an edit with {} {}", count, growth.name), [=, &bench](benchmark::State& state) {
        growth.prepare(bench, count);
        bench.time([&] { bench.document().select({growth.edited}); });

        std::vector<double> times(kTurns);
        for (int x = 0; double& seconds : times) {
            seconds = bench.time([&] { moveTo(bench, growth.edited, ++x); });
        }

        while (state.KeepRunning()) {
            state.SetIterationTime(medianOf(times));
        }
    });
}

} // namespace

void addGrowthTasks(Bench& bench) {
    for (const Growth& growth : growths()) {
        addGrowth(bench, growth, 10);
        addGrowth(bench, growth, 10'000);
    }
}

} // namespace diorama
