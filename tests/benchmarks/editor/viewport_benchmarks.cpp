#include "engine/render/culling.h"
#include "tests/benchmarks/editor/bench.h"

#include <QApplication>
#include <QScopedValueRollback>
#include <QTest>

namespace diorama {
namespace {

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

} // namespace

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

} // namespace diorama
