#pragma once

// It must come before the OpenGL headers that Qt includes.
#include <glad/gl.h>

#include "editor/commands/operations.h"
#include "editor/commands/value_operations.h"
#include "editor/panels/hierarchy/hierarchy_view.h"
#include "editor/shell/main_window.h"
#include "editor/viewport/viewport.h"
#include "tests/benchmarks/scenes.h"
#include "tests/support/samples.h"

#include <QLineEdit>
#include <benchmark/benchmark.h>
#include <map>

namespace diorama {

inline constexpr int kTurns = 7;

/// The real window, with one scene after another open in it.
class Bench {
public:
    Bench();

    /// Times all that a step causes but drawing: the command, the panels' answers and their layouts.
    double time(const std::function<void()>& step);

    /// Opens a project of the given files, whose scene is main.scene.json.
    void openProject(const std::string& name, const std::map<std::string, std::string>& files);

    double open(std::size_t count, SceneShape shape);

    void ensureOpen(std::size_t count, SceneShape shape);

    /// Some box in the middle, another for each turn.
    std::string box(int turn) { return fmt::format("e{}", document().scene().size() / 2 + turn); }

    DocumentHost& host() { return window_.host(); }
    Document& document() { return host().document(); }
    Operations operations() { return Operations(document()); }
    ValueOperations values() { return ValueOperations(document()); }
    HierarchyView& hierarchy() { return *window_.findChild<HierarchyView*>(); }
    Viewport& viewport() { return *window_.findChild<Viewport*>(); }
    void trigger(const char* action) { window_.findChild<QAction*>(action)->trigger(); }
    void send(QEvent::Type type, QPoint pixel);

    QLineEdit& search() { return *window_.findChild<QLineEdit*>("search"); }

private:
    void workForADay();
    void closeAll();

    Folder folder_;
    Schema schema_ = builtinSchema();
    MainWindow window_{schema_};
    std::pair<std::size_t, SceneShape> opened_;
};

double medianOf(std::vector<double> samples);

void addBenchmark(const std::string& name, const std::function<void(benchmark::State&)>& run,
                  int iterations = 1);

/// Opening a scene, and the everyday edits in it.
void addSceneTasks(Bench& bench, std::size_t count, SceneShape shape);

/// Moving the camera, picking and dragging among a million boxes.
void addViewportTasks(Bench& bench);

/// Dragging brushes, and sculpting a terrain.
void addToolTasks(Bench& bench);

/// One edit, with few and with many history steps, assets and overrides.
void addGrowthTasks(Bench& bench);

} // namespace diorama
