#include "editor/viewport/open_gl.h"
#include "editor/widgets/theme.h"
#include "tests/benchmarks/editor/bench.h"

#include <QApplication>
#include <QProcess>
#include <QTest>
#include <QTimer>
#include <ctime>

namespace diorama {
namespace {

/// From starting the program to its first drawn frame of the example.
void coldStart(benchmark::State& state, const QString& example) {
    const Folder folder;
    const QString script = pathToQt(folder.write("ready.lua", "editor.wait(2) print('ready') editor.quit()"));

    while (state.KeepRunning()) {
        QProcess editor;
        QElapsedTimer clock;
        clock.start();
        editor.start(DIORAMA_PROGRAM_DIR "/diorama-editor",
                     {DIORAMA_SOURCE_DIR "/examples/" + example, "--script", script});
        editor.waitForReadyRead();
        state.SetIterationTime(static_cast<double>(clock.nsecsElapsed()) / 1e9);
        editor.waitForFinished();
        if (editor.readAllStandardOutput() != "ready\n") {
            state.SkipWithError("the editor did not start");
        }
    }
}

/// The processor time of three seconds in which nobody touches the editor.
void idle(benchmark::State& state, Bench& bench) {
    bench.ensureOpen(100'000, SceneShape::Tree);
    QTest::qWait(2000);

    while (state.KeepRunning()) {
        QEventLoop loop;
        QTimer::singleShot(3000, &loop, &QEventLoop::quit);
        const std::clock_t start = std::clock();
        loop.exec();
        state.SetIterationTime(static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
}

int runBenchmarks(int argc, char** argv) {
    chooseSurfaceFormat();
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("diorama-benchmarks");
    theme::apply();
    benchmark::Initialize(&argc, argv);

    Bench bench;
    for (const std::string example : {"courtyard", "showcase"}) {
        addBenchmark(
            "cold start: " + example, [=](benchmark::State& state) { coldStart(state, toQt(example)); }, 5);
    }
    addSceneTasks(bench, 1000, SceneShape::Tree);
    addSceneTasks(bench, 100'000, SceneShape::Tree);
    addBenchmark("idle", [&](benchmark::State& state) { idle(state, bench); });
    for (const SceneShape shape : {SceneShape::Flat, SceneShape::Chain, SceneShape::Colourful,
                                   SceneShape::Instances, SceneShape::Varied, SceneShape::Level}) {
        addSceneTasks(bench, 100'000, shape);
    }
    addSceneTasks(bench, 1'000'000, SceneShape::Tree);
    addViewportTasks(bench);
    addToolTasks(bench);
    addGrowthTasks(bench);

    return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 1;
}

} // namespace

} // namespace diorama

int main(int argc, char** argv) {
    try {
        return diorama::runBenchmarks(argc, argv);
    } catch (const std::exception& error) {
        qCritical("%s", error.what());
        return 1;
    }
}
