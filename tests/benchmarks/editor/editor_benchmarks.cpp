#include <glad/gl.h>

#include "editor/commands/operations.h"
#include "editor/panels/hierarchy/hierarchy_view.h"
#include "editor/shell/main_window.h"
#include "editor/viewport/open_gl.h"
#include "editor/viewport/viewport.h"
#include "editor/widgets/theme.h"
#include "tests/benchmarks/scenes.h"
#include "tests/support/samples.h"

#include <QApplication>
#include <QDockWidget>
#include <QLineEdit>
#include <QProcess>
#include <QTest>
#include <benchmark/benchmark.h>
#include <map>

#include "editor/commands/keep_placement.h"
#include "editor/commands/value_operations.h"
#include "engine/render/culling.h"
#include "serialization/json/json_writer.h"
#include "tests/support/brushwork.h"
#include "tests/support/outdoors.h"
#include <QScopedValueRollback>
#include <ctime>

namespace diorama {
namespace {

constexpr int kTurns = 7;

/// So many steps are in the open History panel before anything is timed.
constexpr int kStepsOfADay = 2000;

/// The real window, with one scene after another open in it.
class Bench {
public:
    Bench() {
        window_.show();
        if (!QTest::qWaitForWindowActive(&window_)) {
            throw std::runtime_error("the window did not become active");
        }
        auto* history = window_.findChild<QDockWidget*>("historyDock");
        history->show();
        history->raise();
    }

    /// Times all that a step causes but drawing: the command, the panels' answers and their layouts.
    double time(const std::function<void()>& step) {
        QElapsedTimer clock;
        clock.start();
        step();
        for (const QEvent::Type type :
             {QEvent::MetaCall, QEvent::Polish, QEvent::LayoutRequest, QEvent::DeferredDelete}) {
            QApplication::sendPostedEvents(nullptr, type);
        }
        hierarchy().indexAt({});

        // The editor does this a moment later, once for a burst of changes.
        Q_EMIT host().source().problemsFound(host().source()->problems(CurrentSource::kMostLocated));
        const double seconds = static_cast<double>(clock.nsecsElapsed()) / 1e9;

        QTest::qWait(70);
        return seconds;
    }

    /// Opens a project of the given files, whose scene is main.scene.json.
    void openProject(const std::string& name, const std::map<std::string, std::string>& files) {
        closeAll();
        for (const auto& [path, text] : files) {
            folder_.write(fmt::format("{}/{}", name, path), text);
        }
        folder_.write(name + "/diorama.json", "{}");
        time([&] { host().open(pathToQt(folder_.path() / name)); });
        window_.findChild<Viewport*>()->setCamera({});
    }

    double open(std::size_t count, SceneShape shape) {
        closeAll();

        const QString file = pathToQt(writeBoxes(folder_, count, shape));
        const double seconds = time([&] { host().open(file); });
        opened_ = {count, shape};

        // Close up, since drawing it all in software would only make the run long.
        window_.findChild<Viewport*>()->setCamera({});

        return seconds;
    }

    void ensureOpen(std::size_t count, SceneShape shape) {
        if (opened_ != std::pair(count, shape)) {
            open(count, shape);
        }
        if (document().history().count() < kStepsOfADay) {
            workForADay();
        }
    }

    /// Some box in the middle, another for each turn.
    std::string box(int turn) { return fmt::format("e{}", document().scene().size() / 2 + turn); }

    DocumentHost& host() { return window_.host(); }
    Document& document() { return host().document(); }
    Operations operations() { return Operations(document()); }
    ValueOperations values() { return ValueOperations(document()); }
    HierarchyView& hierarchy() { return *window_.findChild<HierarchyView*>(); }
    Viewport& viewport() { return *window_.findChild<Viewport*>(); }
    void trigger(const char* action) { window_.findChild<QAction*>(action)->trigger(); }
    void send(QEvent::Type type, QPoint pixel) {
        QMouseEvent event(type, pixel, pixel, type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                          type == QEvent::MouseButtonRelease ? Qt::NoButton : Qt::LeftButton, {});
        QApplication::sendEvent(&viewport(), &event);
    }

    QLineEdit& search() { return *window_.findChild<QLineEdit*>("search"); }

private:
    void workForADay() {
        document().select({"sun"});
        for (int step = 0; step < kStepsOfADay; ++step) {
            values().toggleActive({"sun"});
        }
    }

    void closeAll() {
        while (!host().documents().empty()) {
            host().document().history().setClean();
            host().close(host().document());
        }
        opened_ = {};
    }

    Folder folder_;
    Schema schema_ = builtinSchema();
    MainWindow window_{schema_};
    std::pair<std::size_t, SceneShape> opened_;
};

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

double medianOf(std::vector<double> samples) {
    std::ranges::sort(samples);
    return samples[samples.size() / 2];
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

void addBenchmark(const std::string& name, const std::function<void(benchmark::State&)>& run,
                  int iterations = 1) {
    benchmark::RegisterBenchmark(name.c_str(), run)
        ->UseManualTime()
        ->Iterations(iterations)
        ->Unit(benchmark::kMillisecond);
}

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

void addScene(Bench& bench, std::size_t count, SceneShape shape) {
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

/// Looks straight at the middle of the wall of a million boxes.
void faceTheWall(Bench& bench, float distance) {
    bench.ensureOpen(1'000'000, SceneShape::Tree);
    bench.viewport().setCamera({.pivot = {1000, 1000, 0}, .yaw = 0, .pitch = 0, .distance = distance});
    bench.time([&] { bench.document().select({}); });
}

/// The mean of some frames that each follow a step. They do all of their work, but no triangle reaches the
/// driver.
void timeFrames(benchmark::State& state, Bench& bench, const std::function<void()>& step) {
    const QScopedValueRollback<PFNGLDRAWELEMENTSINSTANCEDPROC> meshes(
        glad_glDrawElementsInstanced, [](GLenum, GLsizei, GLenum, const void*, GLsizei) {});
    const QScopedValueRollback<PFNGLDRAWARRAYSPROC> screens(glad_glDrawArrays, [](GLenum, GLint, GLsizei) {});
    const QScopedValueRollback<PFNGLCLEARPROC> clears(glad_glClear, [](GLbitfield) {});
    const QScopedValueRollback<PFNGLBLITFRAMEBUFFERPROC> copies(
        glad_glBlitFramebuffer,
        [](GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLbitfield, GLenum) {});

    while (state.KeepRunning()) {
        state.SetIterationTime(bench.time([&] {
            step();
            QPaintEvent paint(bench.viewport().rect());
            QApplication::sendEvent(&bench.viewport(), &paint);
        }));
    }
}

void moveCamera(benchmark::State& state, Bench& bench, float distance) {
    faceTheWall(bench, distance);
    timeFrames(state, bench, [&] {
        OrbitCamera camera = bench.viewport().camera();
        camera.pivot.x += 1;
        bench.viewport().setCamera(camera);
    });

    std::vector<Entity> seen;
    const View view = bench.viewport().camera().view({bench.viewport().width(), bench.viewport().height()});
    findMeshes(bench.document().world(), view, view.viewProjection(), seen, view.resolution());
    state.counters["drawn"] = static_cast<double>(seen.size());
}

void pick(benchmark::State& state, Bench& bench) {
    faceTheWall(bench, 40);
    for (int turn = 0; state.KeepRunning(); ++turn) {
        const glm::ivec2 size(bench.viewport().width(), bench.viewport().height());
        const glm::ivec2 place = Projector(bench.viewport().camera().view(size), size)
                                     .pixelOf({990 + 4 * turn, 1010 - 4 * turn, 0})
                                     .value();
        const QPoint pixel(place.x, place.y);
        state.SetIterationTime(
            bench.time([&] { QTest::mouseClick(&bench.viewport(), Qt::LeftButton, {}, pixel); }));
        state.counters["hits"] += static_cast<double>(bench.document().selection().size());
    }
}

/// A square of a hundred by a hundred boxes, all in view, by the middle of the gizmo.
void dragTenThousand(benchmark::State& state, Bench& bench) {
    faceTheWall(bench, 200);
    Ids ids;
    for (int box = 0; box < 10'000; ++box) {
        ids.push_back(fmt::format("e{}", (450 + box / 100) * 1000 + 450 + box % 100));
    }
    std::swap(ids[5050], ids.back());
    bench.time([&] { bench.document().select(ids); });

    const int steps = bench.document().history().index();
    QPoint pixel = bench.viewport().rect().center();
    bench.time([&] { bench.send(QEvent::MouseButtonPress, pixel); });
    pixel.rx() += 20;
    bench.time([&] { bench.send(QEvent::MouseMove, pixel); });
    timeFrames(state, bench, [&] { bench.send(QEvent::MouseMove, pixel += {5, 0}); });
    state.counters["letting go, ms"] =
        1000 * bench.time([&] { bench.send(QEvent::MouseButtonRelease, pixel); });
    state.counters["undo steps"] = bench.document().history().index() - steps;
    bench.document().history().setIndex(steps);
}

void addViewportTasks(Bench& bench) {
    for (const float distance : {40.0f, 200.0f, 600.0f, 1600.0f, 2400.0f}) {
        addBenchmark(
            fmt::format("viewport 1000000: move the camera, from {} m", distance),
            [=, &bench](benchmark::State& state) { moveCamera(state, bench, distance); }, kTurns);
    }
    addBenchmark(
        "viewport 1000000: pick", [&](benchmark::State& state) { pick(state, bench); }, kTurns);
    addBenchmark(
        "viewport 1000000: drag 10000", [&](benchmark::State& state) { dragTenThousand(state, bench); },
        kTurns);
}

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
    addScene(bench, 1000, SceneShape::Tree);
    addScene(bench, 100'000, SceneShape::Tree);
    addBenchmark("idle", [&](benchmark::State& state) { idle(state, bench); });
    for (const SceneShape shape : {SceneShape::Flat, SceneShape::Chain, SceneShape::Colourful,
                                   SceneShape::Instances, SceneShape::Varied, SceneShape::Level}) {
        addScene(bench, 100'000, shape);
    }
    addScene(bench, 1'000'000, SceneShape::Tree);
    addViewportTasks(bench);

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

    for (const Growth& growth : growths()) {
        addGrowth(bench, growth, 10);
        addGrowth(bench, growth, 10'000);
    }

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
