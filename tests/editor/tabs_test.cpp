#include "editor/project/import/waiting.h"
#include "editor/shell/scene_tabs.h"
#include "editor/viewport/viewport.h"
#include "tests/editor/driver.h"
#include "tests/support/suite.h"

#include <QDockWidget>
#include <QTreeWidget>

#include <fmt/ranges.h>

namespace diorama {
namespace {

void openBarn(Driver& editor) {
    editor.answerWithPath(editor.folder.write("barn.scene.json", sceneText("{'id': 'cow'}")));
    Driver::press(QKeySequence::Open);
}

} // namespace

class TabsTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void eachSceneHasItsOwnHistorySelectionAndCamera() {
        Driver editor("{'id': 'crate'}");
        editor.clickRowCheckbox("crate");
        editor.clickRow("crate");
        editor.viewport().setCamera({.yaw = 77});

        openBarn(editor);
        auto& tabs = editor.find<SceneTabs>();
        QCOMPARE(tabs.tabText(0) + "|" + tabs.tabText(1), "scene •|barn");
        QCOMPARE(editor.selectedLabels(), Names{});
        QVERIFY(editor.viewport().camera().yaw != 77 && !editor.window.isWindowModified());
        Driver::press(QKeySequence::Undo);

        Driver::click(tabs, tabs.tabRect(0).topLeft() + QPoint(15, 12));
        QCOMPARE(editor.selectedLabels(), Names{"crate"});
        QCOMPARE(editor.viewport().camera().yaw, 77.0f);
        QCOMPARE(editor.written("crate", "active"), Value(false));

        Driver::press(Qt::CTRL | Qt::Key_C);
        Driver::press(Qt::CTRL | Qt::Key_Tab);
        Driver::press(Qt::CTRL | Qt::Key_V);
        QCOMPARE(outlineOf(editor.world()), "cow crate");
    }

    void aFileIsNeverOpenTwice() {
        Driver editor("{'id': 'crate'}");
        openBarn(editor);
        editor.window.host().open(pathToQt(editor.folder / "." / "scene.scene.json"));

        QCOMPARE(editor.find<SceneTabs>().count(), 2);
        QCOMPARE(outlineOf(editor.world()), "crate");
        VERIFY_CONTAINS(editor.window.host().saver().saveTo(editor.folder / "barn.scene.json").error(),
                        "another tab");
    }

    void quittingAsksAboutEachModifiedScene() {
        Driver editor("{'id': 'crate'}");
        editor.clickRowCheckbox("crate");
        openBarn(editor);
        editor.clickRowCheckbox("cow");

        editor.answer("Save");
        editor.answer("Cancel");
        Driver::press(Qt::CTRL | Qt::Key_Q);
        QVERIFY(editor.window.isVisible());
        VERIFY_CONTAINS(editor.folder.read("scene.scene.json"), "active");
        QCOMPARE(editor.written("cow", "active"), Value(false));
    }

    void leavingAGameStopsIt() {
        Driver editor("{'id': 'crate'}");
        openBarn(editor);
        Driver::press(Qt::Key_F5);
        Driver::press(Qt::CTRL | Qt::Key_Tab);

        QVERIFY(!editor.window.play().isPlaying());
        QCOMPARE(outlineOf(editor.world()), "crate");
    }

    void withoutASceneTheStartPageOffersTheRecentOnes() {
        Driver editor("{'id': 'crate'}");
        Driver::press(Qt::CTRL | Qt::Key_W);
        QVERIFY(editor.shown<QDockWidget>() == nullptr);

        Driver::press(Qt::Key_F5);
        QVERIFY(!editor.window.play().isPlaying());

        QCOMPARE(editor.find<QTreeWidget>("recent").topLevelItem(0)->text(1), "scene.scene.json");
        Driver::press(Qt::Key_Return);
        QCOMPARE(outlineOf(editor.world()), "crate");
        QVERIFY(editor.shown("inspectorDock") != nullptr);
    }

    void theStartPageMakesAProject() {
        Driver editor("{'id': 'crate'}");
        Driver::press(Qt::CTRL | Qt::Key_W);

        editor.answerWithPath(editor.folder / "game");
        Driver::click(editor.find("start.new-project"), {20, 10});
        QCOMPARE(editor.document().project().root, editor.folder / "game");
        QCOMPARE(editor.written("Sun", "policies"), json("['light']"));
    }

    void namesakesAreToldApartAndAnUnmodifiedTabFollowsItsFile() {
        Driver editor("{'id': 'crate'}");
        editor.window.host().open(
            pathToQt(editor.folder.write("barn/scene.scene.json", sceneText("{'id': 'cow'}"))));
        QCOMPARE(editor.find<SceneTabs>().tabText(1), "barn/scene");

        editor.window.host().open(
            pathToQt(editor.folder.write("barn/scene.scene.json", sceneText("{'id': 'goat'}"))));
        QCOMPARE(editor.find<SceneTabs>().count(), 2);
        QCOMPARE(outlineOf(editor.world()), "goat");
    }

    void openingTellsItsProgressAndCanBeCancelled() {
        const Folder folder;
        const Schema schema = builtinSchema();
        const fs::path file =
            folder.write("a.scene.json", sceneText(fmt::to_string(fmt::join(Names(5000, "{}"), ", "))));
        Diagnostics diagnostics;

        std::vector<double> shares;
        QVERIFY(Document::open(schema, file, diagnostics, {},
                               Progress([&](double share) { shares.push_back(share); })));
        QVERIFY(shares.size() >= 4 && std::ranges::is_sorted(shares) && shares.back() > 0.5 &&
                shares.back() < 1);

        Driver editor;
        editor.answer("Cancel");
        QVERIFY(!runCancellably("Opening", [&](const Progress& progress) {
            while (Document::open(schema, file, diagnostics, {}, progress)) {
            }
        }));
    }
};

} // namespace diorama

DIORAMA_SUITE(TabsTest)

#include "tabs_test.moc"
