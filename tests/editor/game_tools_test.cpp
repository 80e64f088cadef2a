#include "editor/panels/timeline/timeline_view.h"
#include "engine/game_ui/game_ui.h"
#include "engine/render/components.h"
#include "engine/spatial/placements.h"
#include "tests/editor/workshop.h"
#include "tests/support/playing.h"
#include "tests/support/scenery.h"
#include "tests/support/suite.h"
#include "tests/support/tones.h"
#include "tests/support/yard.h"

#include <QApplication>
#include <QDialogButtonBox>
#include <QPushButton>

namespace diorama {
namespace {

/// A box that goes from X 0 to 2 in a second.
struct Keying : Workshop {
    Keying()
        : Workshop(slab("box", {}, {1, 1, 1}) + "," + placed("lamp", "light", {0, 3, 0}) + "," +
                   placed("film", "timeline", {0, 0, -9},
                          "'tracks': [{'target': {'entity': 'box'}, 'field': 'transform.position', 'keys': "
                          "[{'time': 0, 'value': [0, 0, 0]}, {'time': 1, 'value': [2, 0, 0]}]}]")) {
        raise("timelineDock");
        clickRow("film");
    }

    TimelineView& view() const { return find<TimelineView>(); }
    void scrub(double seconds) const { click(view(), {view().placeOf(0, seconds).x(), 8}); }
    glm::vec3 box() { return worldMatrixOf(world(), world().find("box"))[3]; }
    Value keyOf(std::size_t track, std::size_t key) {
        return written("film", "timeline.tracks").items()[track]["keys"].items()[key].without("key");
    }
};

} // namespace

class GameToolsTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void scrubbingPosesTheWorldAndLeavesTheSceneClean() {
        Keying editor;
        const std::string before = editor.document().text();
        editor.scrub(0.25);
        VERIFY_NEAR(editor.box(), {0.5f, 0, 0}, 0.001f);
        QCOMPARE(editor.document().text(), before);
        QVERIFY(editor.document().history().isClean());

        editor.click("timeline.play");
        EVENTUALLY_COMPARE(editor.box().x, 2.0f);
        editor.click("timeline.stop");
        QCOMPARE(editor.box().x, 0.0f);
    }

    void keysAreDraggedAddedChangedAndDeleted() {
        Keying editor;
        TimelineView& view = editor.view();
        Driver::stroke(view, {view.placeOf(0, 1), view.placeOf(0, 1.2), view.placeOf(0, 1.5)});
        QCOMPARE(editor.keyOf(0, 1), json("{'time': 1.5, 'value': [2, 0, 0]}"));

        editor.scrub(0.75);
        editor.click("timeline.key");
        QCOMPARE(editor.keyOf(0, 1), json("{'time': 0.75, 'value': [1, 0, 0]}"));

        editor.click("timeline.curves");
        const QPoint grip = view.curvePlaceOf(editor.keyOf(0, 1), 0);
        Driver::stroke(view, {grip, grip - QPoint(0, 10), grip - QPoint(0, 20)});
        QVERIFY(editor.keyOf(0, 1)["value"].items()[0].number() > 1.2);

        Driver::press(Qt::Key_Delete);
        QCOMPARE(editor.keyOf(0, 1)["time"], Value(1.5));
        QCOMPARE(editor.steps(), 4);
    }

    void inRecordModeEditsBecomeKeys() {
        Keying editor;
        editor.scrub(0.5);
        editor.click("timeline.record");
        editor.clickRow("box");
        editor.enter("transform.position", "3", 1);
        QCOMPARE(editor.keyOf(0, 1), json("{'time': 0.5, 'value': [1, 3, 0]}"));
        QCOMPARE(editor.written("box", "transform.position"), json("[0, 0, 0]"));
        EVENTUALLY_COMPARE(editor.box().y, 3.0f);
        editor.enter("transform.position", "0", 1);
        QCOMPARE(editor.keyOf(0, 1), json("{'time': 0.5, 'value': [1, 0, 0]}"));

        editor.clickRowCheckbox("lamp");
        QCOMPARE(editor.keyOf(1, 0), json("{'time': 0, 'value': true}"));
        QCOMPARE(editor.keyOf(1, 1), json("{'time': 0.5, 'value': false}"));
        EVENTUALLY_VERIFY(!editor.world().activeInHierarchy(editor.world().find("lamp")));

        editor.click("timeline.stop");
        QVERIFY(editor.world().activeInHierarchy(editor.world().find("lamp")));
        editor.clickRow("box");
        editor.enter("transform.position", "5", 2);
        QCOMPARE(editor.written("box", "transform.position"), json("[0, 0, 5]"));
    }

    void anElementIsMovedAndResizedInTheViewport() {
        Workshop editor("{'id': 'x'}");
        editor.choose({"Entity", "Create", "Screen", "Panel"});
        editor.viewport().setFocus();
        Driver::press(Qt::Key_O);

        const auto panel = [&] {
            return editor.world()
                .system<GameUi>()
                ->layout()
                .layOut({editor.viewport().width(), editor.viewport().height()})
                .front();
        };
        const auto pixel = [](const glm::vec2& place) {
            return QPoint(static_cast<int>(place.x), static_cast<int>(place.y));
        };
        const UiElement start = panel();
        Driver::stroke(editor.viewport(),
                       {pixel(start.centre()), pixel(start.centre() + 10.0f), pixel(start.centre() + 30.0f)});
        VERIFY_NEAR({panel().min - start.min, 0}, {30, 30, 0}, 1.0f);

        const UiElement moved = panel();
        Driver::stroke(editor.viewport(),
                       {pixel(moved.min), pixel(moved.min - 10.0f), pixel(moved.min - 40.0f)});
        VERIFY_NEAR({panel().min - moved.min, 0}, {-40, -40, 0}, 1.0f);
        VERIFY_NEAR({panel().max - moved.max, 0}, {0, 0, 0}, 0.01f);
        QCOMPARE(editor.steps(), 3);
    }

    void aButtonQuitsPlayMode() {
        Workshop editor("{'id': 'b', 'policies': ['ui_button', 'script'], 'components': {'script': "
                        "[{'source': 'a.lua'}]}}",
                        {{"a.lua", "return {onClick = function() world:quit() end}"}});
        Driver::press(Qt::Key_F5);
        Driver::waitFor([&] { return editor.source().isPlaying() && editor.world().frame() > 1; });
        Driver::click(editor.viewport(), editor.viewport().rect().center());
        EVENTUALLY_VERIFY(!editor.source().isPlaying());
    }

    void aJointsLimitAndASoundsRangeHaveHandles() {
        Workshop editor(placed("lift", "joint", {}, "'type': 'slider', 'axis': [0, 0, 1], 'max': 3") + "," +
                            placed("bell", "sound", {}, "'source': 'a.wav', 'near': 3"),
                        {{"a.wav", toneWav(0.2)}});
        editor.clickRow("lift");
        editor.dragThrough({{0, 0, 3}, {0, 0, 3.5f}, {0, 0, 4}});
        VERIFY_NEAR(editor.written("lift", "joint.max").number(), 4, 0.1);

        editor.clickRow("bell");
        editor.dragThrough({{3, 0, 0}, {3.5f, 0, 0}, {4, 0, 0}});
        VERIFY_NEAR(editor.written("bell", "sound.near").number(), 4, 0.1);
        QVERIFY(editor.find("listen").isEnabled());
    }

    void projectSettingsEditActions() {
        Workshop editor(
            "{'id': 'x'}",
            {{"diorama.json",
              jsonText(
                  "{'actions': {'jump': ['space'], 'run': {'controls': ['pad_lt'], 'dead_zone': 0.4}}}")}});
        editor.expectDialog([](QDialog& dialog) {
            QLineEdit& name =
                *dialog.findChild<QWidget*>("parameters.actions.0.name")->findChild<QLineEdit*>();
            Driver::click(name, name.rect().center());
            Driver::press(QKeySequence::SelectAll);
            Driver::type("hop");
            QWidget& accept = *dialog.findChild<QDialogButtonBox*>()->buttons().front();
            Driver::click(accept, accept.rect().center());
        });
        editor.choose({"File", "Project Settings…"});
        EVENTUALLY_COMPARE(json(editor.folder.read("diorama.json"))["actions"],
                           json("{'hop': ['space'], 'run': {'controls': ['pad_lt'], 'dead_zone': 0.4}}"));
    }
};

} // namespace diorama

DIORAMA_SUITE(GameToolsTest)
#include "game_tools_test.moc"
