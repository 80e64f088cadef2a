#include "engine/spatial/placements.h"
#include "engine/ui/input.h"
#include "tests/editor/workshop.h"
#include "tests/support/brushwork.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"
#include <QMenu>

namespace diorama {
namespace {

constexpr const char* kOnlyAMark = "{'id': 'mark'}";

/// Its front is at Z = 0.
std::string wallAcross() {
    return brushAt("wall", {0, 2, -0.25f}, {8, 4, 0.5f});
}

} // namespace

class BlockoutTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFootprintAndAHeightMakeABrushInOneStep() {
        Workshop editor(kOnlyAMark);
        Driver::press(Qt::Key_B);
        editor.dragThrough({{-2.1f, 0, -0.9f}, {0, 0, 0}, {2.1f, 0, 2.1f}});
        editor.moveTo({2, 2, 2});
        VERIFY_NEAR(brushVolumeOf(editor.world()), 24, 1e-3);
        QCOMPARE(editor.steps(), 0);

        editor.clickAt({2, 3, 2});
        QCOMPARE(editor.written("Block", "brush.size"), json("[4, 3, 3]"));
        QCOMPARE(editor.written("Block", "transform.position"), json("[0, 1.5, 0.5]"));
        QCOMPARE(editor.steps(), 1);
    }

    void escapeLeavesNoTrace() {
        Workshop editor(kOnlyAMark);
        Driver::press(Qt::Key_B);
        editor.dragThrough({{-2, 0, -1}, {0, 0, 0}, {2, 0, 2}});
        editor.moveTo({2, 2, 2});
        Driver::press(Qt::Key_Escape);

        QCOMPARE(outlineOf(editor.world()), "mark");
        QCOMPARE(editor.steps(), 0);
    }

    void aBrushGrowsOutOfAWall() {
        Workshop editor(wallAcross());
        Driver::press(Qt::Key_B);
        editor.dragThrough({{-1, 1, 0}, {0, 1, 0}, {2, 2, 0}});
        editor.clickAt({2, 2, 2});

        VERIFY_NEAR(editor.boundsOf("Block").min, {-1, 1, 0}, 1e-4f);
        VERIFY_NEAR(editor.boundsOf("Block").max, {2, 2, 2}, 1e-4f);
    }

    void anOutlineIsClickedAndItsCornersAreDragged() {
        Workshop editor(kOnlyAMark);
        Driver::press(Qt::Key_B);
        Workshop::chooseIn(editor.viewport(), "shape", "Outline");
        for (const glm::vec3 corner : {glm::vec3(-3, 0, 3), {3, 0, 3}, {3, 0, -3}, {-3, 0, 3}, {-3, 1, 3}}) {
            editor.clickAt(corner);
        }
        VERIFY_NEAR(brushVolumeOf(editor.world()), 18, 1e-3);

        Driver::press(Qt::Key_W);
        editor.dragThrough({{3, 1, -3}, {3, 1, -2}, {3, 1, -1}});
        VERIFY_NEAR(brushVolumeOf(editor.world()), 12, 1e-3);
        QCOMPARE(editor.steps(), 2);
    }

    void aCutGoesThroughFlushWallsAndCanBeSwitchedOff() {
        Workshop editor(wallAcross() + brushAt("behind", {0, 2, -0.75f}, {8, 4, 0.5f}));
        Driver::press(Qt::Key_C);
        editor.dragThrough({{-1, 3, 0}, {0, 1, 0}, {1, -1, 0}});
        QCOMPARE(editor.written("Opening", "brush.size"), json("[2, 3, 1]"));
        VERIFY_NEAR(brushVolumeOf(editor.world()), 26, 1e-3);

        editor.clickRowCheckbox("Opening");
        VERIFY_NEAR(brushVolumeOf(editor.world()), 32, 1e-3);
        Driver::press(QKeySequence::Undo);
        VERIFY_NEAR(brushVolumeOf(editor.world()), 26, 1e-3);
    }

    void aFaceIsDraggedInStepsWhileTheOppositeStays() {
        Workshop editor(wallAcross());
        editor.clickAt({2, 1, 0});
        editor.dragThrough({{4, 2, -0.25f}, {4.5f, 2, -0.25f}, {5.1f, 2, -0.25f}});

        VERIFY_NEAR(editor.boundsOf("wall").min, {-4, 0, -0.5f}, 1e-4f);
        VERIFY_NEAR(editor.boundsOf("wall").max, {5, 4, 0}, 1e-4f);
        QCOMPARE(editor.steps(), 1);
    }

    void aTriggersSideIsDragged() {
        Workshop editor("{'id': 'zone', 'policies': ['collider'], 'components': {'collider': {'trigger': "
                        "true, 'size': [8, 2, 2]}}}");
        editor.clickAt(glm::vec3(0));
        editor.dragThrough({{4, 0, 0}, {4.5f, 0, 0}, {5, 0, 0}}, Qt::ControlModifier);

        QCOMPARE(editor.written("zone", "collider.size"), json("[9, 2, 2]"));
        QCOMPARE(editor.written("zone", "collider.center"), json("[0.5, 0, 0]"));
    }

    void aMaterialDropsOnOneFaceAndIsEditedWithUndo() {
        const std::string text = jsonText("{'diorama': 1}");
        Workshop editor(wallAcross(), {{"moss.material.json", text}});
        Driver::dragAndDrop(*editor.tiles().viewport(), editor.tileOf("moss.material.json"),
                            editor.viewport(), editor.pixelOf({1, 1, 0}));
        QCOMPARE(editor.written("wall", "material.slots").items()[0]["name"], Value("front"));

        editor.clickTile("moss.material.json");
        editor.enter("parameters.roughness", "0.125");
        const auto isPolished = [&] {
            const Entity wall = editor.world().find("wall");
            return std::ranges::count_if(
                       editor.world().get<LoadedModel>(wall)->model->parts, [&](const Part& part) {
                           return editor.world().get<Surface>(wall)->over(part.material)->roughness == 0.125f;
                       }) == 1;
        };
        QVERIFY(isPolished());
        QCOMPARE(json(editor.folder.read("moss.material.json"))["roughness"], Value(0.125));

        editor.viewport().setFocus();
        Driver::press(QKeySequence::Undo);
        QCOMPARE(editor.folder.read("moss.material.json"), text);
        EVENTUALLY_VERIFY(!isPolished());
    }

    void theContextMenuCreatesOnTheSurfaceUnderThePointer() {
        Workshop editor(brushAt("stage", {0, 0.5f, 0}, {8, 1, 8}));
        Driver::stroke(editor.viewport(), {editor.pixelOf({2, 1, 3})}, {}, Qt::RightButton);
        Driver::waitFor([] { return QApplication::activePopupWidget() != nullptr; });
        Driver::chooseFrom(*static_cast<QMenu*>(QApplication::activePopupWidget()), {"Create", "Trigger"});

        QCOMPARE(editor.written("Trigger", "collider.trigger"), Value(true));
        VERIFY_NEAR(glm::vec3(worldMatrixOf(editor.world(), editor.world().find(editor.idOf("Trigger")))[3]),
                    {2, 2, 3}, 0.05f);
    }

    void playFromHereWalksALevelThatHasNoPlayer() {
        Workshop editor(brushAt("floor", {0, 0.5f, 0}, {40, 1, 40}));
        Driver::press(Qt::Key_B);
        Driver::press(Qt::CTRL | Qt::Key_F5);
        QVERIFY(editor.shown("options") == nullptr);
        const auto place = [&] {
            return glm::vec3(worldMatrixOf(editor.world(), editor.world().find(editor.idOf("Player")))[3]);
        };
        const glm::vec3 start = place();

        QTest::keyPress(editor.window.windowHandle(), Qt::Key_W);
        EVENTUALLY_VERIFY(glm::distance(place(), start) > 2);
        QTest::keyRelease(editor.window.windowHandle(), Qt::Key_W);
        VERIFY_NEAR(place().y, start.y, 0.1);

        Driver::press(Qt::Key_F5);
        QCOMPARE(outlineOf(editor.world()), "floor");
    }
};

} // namespace diorama

DIORAMA_SUITE(BlockoutTest)
#include "blockout_test.moc"
