#include "tests/benchmarks/editor/bench.h"

#include <QApplication>
#include <QDockWidget>
#include <QTest>

namespace diorama {
namespace {

/// So many steps are in the open History panel before anything is timed.
constexpr int kStepsOfADay = 2000;

} // namespace

Bench::Bench() {
    window_.show();
    if (!QTest::qWaitForWindowActive(&window_)) {
        throw std::runtime_error("the window did not become active");
    }
    auto* history = window_.findChild<QDockWidget*>("historyDock");
    history->show();
    history->raise();
}

double Bench::time(const std::function<void()>& step) {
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

void Bench::openProject(const std::string& name, const std::map<std::string, std::string>& files) {
    closeAll();
    for (const auto& [path, text] : files) {
        folder_.write(fmt::format("{}/{}", name, path), text);
    }
    folder_.write(name + "/diorama.json", "{}");
    time([&] { host().open(pathToQt(folder_.path() / name)); });
    window_.findChild<Viewport*>()->setCamera({});
}

double Bench::open(std::size_t count, SceneShape shape) {
    closeAll();

    const QString file = pathToQt(writeBoxes(folder_, count, shape));
    const double seconds = time([&] { host().open(file); });
    opened_ = {count, shape};

    // Close up, since drawing it all in software would only make the run long.
    window_.findChild<Viewport*>()->setCamera({});

    return seconds;
}

void Bench::ensureOpen(std::size_t count, SceneShape shape) {
    if (opened_ != std::pair(count, shape)) {
        open(count, shape);
    }
    if (document().history().count() < kStepsOfADay) {
        workForADay();
    }
}

void Bench::send(QEvent::Type type, QPoint pixel) {
    QMouseEvent event(type, pixel, pixel, type == QEvent::MouseMove ? Qt::NoButton : Qt::LeftButton,
                      type == QEvent::MouseButtonRelease ? Qt::NoButton : Qt::LeftButton, {});
    QApplication::sendEvent(&viewport(), &event);
}

void Bench::workForADay() {
    document().select({"sun"});
    for (int step = 0; step < kStepsOfADay; ++step) {
        values().toggleActive({"sun"});
    }
}

void Bench::closeAll() {
    while (!host().documents().empty()) {
        host().document().history().setClean();
        host().close(host().document());
    }
    opened_ = {};
}

double medianOf(std::vector<double> samples) {
    std::ranges::sort(samples);
    return samples[samples.size() / 2];
}

void addBenchmark(const std::string& name, const std::function<void(benchmark::State&)>& run,
                  int iterations) {
    benchmark::RegisterBenchmark(name.c_str(), run)
        ->UseManualTime()
        ->Iterations(iterations)
        ->Unit(benchmark::kMillisecond);
}

} // namespace diorama
