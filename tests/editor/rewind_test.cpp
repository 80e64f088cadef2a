#include "editor/project/rewind/frame_strip.h"
#include "editor/viewport/viewport.h"
#include "engine/render/components.h"
#include "engine/spatial/placements.h"
#include "tests/editor/driver.h"
#include "tests/support/program.h"
#include "tests/support/scenery.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"
#include <QContextMenuEvent>
#include <QDialogButtonBox>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QTreeWidget>

namespace diorama {
namespace {

constexpr const char* kLeverScript =
    "return {properties = {pace = 1}, onUpdate = function(self)\n"
    "world:find('Cart'):translate(self.pace, 0, 0)\n"
    "if world.frame == 17 then world:find('Gate').active = false print('shut') end\n"
    "if world.frame == 20 then world:create{name = 'Spark'} end end}";

/// A game that has been stepped by hand. Its cart goes a metre in each frame.
struct Rewinding : Driver {
    explicit Rewinding(int frames = 30)
        : Driver(placed("Gate", "light", {}) + group("Torch", "light", "", "", "Gate") +
                     thing("Cart", "spatial", "") + "," + scripted("Lever", {"lever.lua"}),
                 builtinSchema(),
                 {{"diorama.json", R"({"main": "scene.scene.json"})"},
                  {"lever.lua", kLeverScript},
                  {"tests/a.test.lua", "return {fine = function() end, shut = function() test.wait(18) "
                                       "assert(world:find('Gate').active) end}"}}) {
        window.play().setHeld(true);
        if (frames > 0) {
            press(Qt::Key_F5);
            step(frames);
        }
    }

    void step(int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            window.play().step();
        }
    }

    void scrub(FrameNumber frame) const { click(find<FrameStrip>(), {find<FrameStrip>().xOf(frame), 10}); }
    float cart() { return worldMatrixOf(world(), world().find("Cart"))[3].x; }

    QMenu& historyOf(const QString& name) const {
        QContextMenuEvent event(QContextMenuEvent::Mouse, {3, 3}, find(name).mapToGlobal(QPoint(3, 3)));
        QCoreApplication::sendEvent(&find(name), &event);
        return find<QMenu>("fieldHistory");
    }
};

} // namespace

class RewindTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theBarShowsAnEarlierFrameWhichCannotBeChanged() {
        Rewinding editor;
        editor.clickRow("Cart");
        auto& strip = editor.find<FrameStrip>();
        Driver::stroke(strip, {{strip.xOf(25), 10}, {strip.xOf(3), 10}, {strip.xOf(10), 10}});
        QCOMPARE(editor.text("rewind.status"), "Frame 10");
        QCOMPARE(editor.cart(), 10.0f);
        QCOMPARE(editor.box("transform.position").text(), "10");
        QVERIFY(!editor.box("transform.position").isEnabled());
        QVERIFY(!editor.world().findNamed("Spark"));

        editor.clickRowCheckbox("Gate");
        QVERIFY(editor.world().active(editor.world().find("Gate")));

        editor.scrub(21);
        Driver::press(Qt::Key_Left);
        QCOMPARE(editor.cart(), 20.0f);
        editor.clickRow("Spark");

        editor.click("rewind.now");
        QCOMPARE(editor.cart(), 30.0f);
        QCOMPARE(editor.selectedLabels(), Names{"Spark"});

        editor.scrub(5);
        Driver::press(Qt::Key_F8);
        QCOMPARE(editor.cart(), 0.0f);
        QVERIFY(editor.shown<FrameStrip>() == nullptr);
    }

    void theInspectorSaysWhoAndLeadsToTheFrame() {
        Rewinding editor;
        editor.source().select({"Torch"});
        auto& reason = editor.find<QLabel>("light.reason");
        QCOMPARE(reason.text().remove(QRegularExpression("<[^>]*>")),
                 "Not live: its ancestor 'Gate' was deactivated in frame 17 by lever.lua:3 on 'Lever'.");
        QCOMPARE(reason.text().count("<a "), 4);

        editor.clickRow("Gate");
        Driver::chooseFrom(editor.historyOf("active"), {"false, set in frame 17 by lever.lua:3 on 'Lever'"});
        EVENTUALLY_COMPARE(editor.cart(), 17.0f);
    }

    void aConsoleLineJumpsToItsFrame() {
        Rewinding editor;
        editor.raise("consoleDock");
        QCOMPARE(editor.console(), Names{"shut"});
        auto& list = editor.find<QTreeWidget>("console");
        Driver::click(*list.viewport(), list.visualRect(list.model()->index(0, 3)).center());
        QCOMPARE(editor.cart(), 17.0f);
    }

    void theGamePausesWhenAWatchedFieldChanges() {
        Rewinding editor(2);
        editor.clickRow("Gate");
        Driver::chooseFrom(editor.historyOf("active"), {"Pause When It Next Changes"});
        editor.window.play().setHeld(false);
        EVENTUALLY_VERIFY(editor.window.findChild<QAction*>("pause")->isChecked());
        QCOMPARE(editor.cart(), 17.0f);
    }

    void resumingReplaysEarlierEditsAndBringsLaterOnesBack() {
        Rewinding editor(5);
        editor.clickRow("Cart");
        editor.enter("transform.position", "100");
        editor.step(10);
        editor.clickRow("Lever");
        editor.enter("script.0.properties.pace", "3");

        editor.scrub(10);
        editor.click("rewind.resume");
        QCOMPARE(editor.cart(), 105.0f);
        editor.step(1);
        QCOMPARE(editor.cart(), 108.0f);
        QCOMPARE(editor.console(), Names());
        QCOMPARE(editor.window.play().session()->allChangesMade().size(), 2U);
        editor.window.play().stop(PlayControls::Changes::Discard);
    }

    void resumingBringsBackOnlyTheNumbersThatWereChangedAndCanBeUndone() {
        Rewinding editor;
        editor.clickRow("Cart");
        editor.enter("transform.position", "2", 1);
        editor.enter("transform.position", "7", 2);
        editor.window.host().history().undo();
        editor.clickRowCheckbox("Spark");

        editor.scrub(8);
        editor.click("rewind.resume");
        QCOMPARE(glm::vec3(worldMatrixOf(editor.world(), editor.world().find("Cart"))[3]),
                 glm::vec3(8, 2, 0));
        VERIFY_CONTAINS(editor.console().back(), "Spark");
        editor.window.host().history().undo();
        QCOMPARE(glm::vec3(worldMatrixOf(editor.world(), editor.world().find("Cart"))[3]),
                 glm::vec3(8, 0, 0));
        editor.window.play().stop(PlayControls::Changes::Discard);
    }

    void resumingWithAnotherScriptSaysWhereItDeparts() {
        Rewinding editor;
        editor.scrub(25);
        std::string script = kLeverScript;
        editor.folder.write("lever.lua", script.replace(script.find("17"), 2, "12"));
        editor.click("rewind.resume");
        QCOMPARE(editor.console(), (Names{"shut", "the replay departs from the recording in frame 12"}));
    }

    void aPlayersRecordingOpensAtItsEnd() {
        Rewinding editor(0);
        runDiorama("run . --headless --frames 22 --record bug.replay", editor.folder.path());
        editor.answerWithPath(editor.folder / "bug.replay");
        editor.choose({"Game", "Open a Recording…"});
        EVENTUALLY_COMPARE(editor.cart(), 22.0f);
        QCOMPARE(editor.console(), Names{"shut"});
        editor.scrub(4);
        QCOMPARE(editor.cart(), 4.0f);
    }

    void aFailedTestOpensAtItsFrame() {
        Rewinding editor(0);
        editor.expectDialog([](QDialog& dialog) {
            Driver::waitFor([&] {
                return dialog.findChild<QLabel*>("tests.summary")->text().startsWith("1 passed and 1 failed");
            });
            dialog.accept();
        });
        editor.choose({"Game", "Run Tests…"});
        EVENTUALLY_COMPARE(editor.cart(), 18.0f);
        QCOMPARE(editor.console().back(), "assertion failed!");
    }
};

} // namespace diorama

DIORAMA_SUITE(RewindTest)
#include "rewind_test.moc"
