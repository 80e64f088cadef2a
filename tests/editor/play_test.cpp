#include "editor/commands/operations.h"
#include "editor/panels/hierarchy/hierarchy_view.h"
#include "editor/panels/pipeline/pipeline_panel.h"
#include "editor/viewport/key_names.h"
#include "editor/viewport/viewport.h"
#include "engine/ui/hud.h"
#include "tests/editor/driver.h"
#include "tests/support/playing.h"
#include "tests/support/suite.h"

#include <QLineEdit>
#include <QListWidget>
#include <QSettings>
#include <QSignalSpy>
#include <QStatusBar>
#include <QTextDocumentFragment>
#include <QTreeWidget>

namespace diorama {
namespace {

constexpr const char* kSpawner = R"(local S = { properties = { count = 0 } }
function S:onStart() self.child = world:create{ name = "Spawned", parent = self.entity, policies = { "light" } } end
function S:onUpdate() self.count = self.count + 1 end
function S:onDisable() print("off") end
return S)";

/// A game that is paused before its first frame.
struct PausedGame : Driver {
    explicit PausedGame(const std::string& script)
        : Driver(scripted("a", {"a.lua"}), builtinSchema(), {{"a.lua", script}}) {
        window.play().setHeld(true);
        press(Qt::Key_F5);
    }

    double count() {
        return source().valueAt("a", {"components", "script", "0", "properties", "count"}).value.number();
    }
};

} // namespace

class PlayTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void framesRunUntilPausedAndStopLeavesTheDocumentUntouched() {
        Driver editor(scripted("a", {"a.lua"}), builtinSchema(), {{"a.lua", kSpawner}});
        const std::string before = editor.document().text();

        Driver::press(Qt::CTRL | Qt::Key_P);
        QTRY_VERIFY_WITH_TIMEOUT(editor.world().frame() > 2, 30'000);
        Driver::press(Qt::Key_F7);
        const std::uint64_t paused = editor.world().frame();

        Driver::press(Qt::Key_F10);
        QCOMPARE(editor.world().frame(), paused + 1);

        editor.clickRow("a");
        EVENTUALLY_COMPARE(editor.box("script.0.properties.count").text().toULong(), paused + 1);
        EVENTUALLY_VERIFY(
            editor.window.findChild<PipelinePanel*>()->topLevelItem(1)->text(4).endsWith(" ms"));

        Driver::press(Qt::Key_F5);
        QCOMPARE(outlineOf(editor.world()), "a");
        QCOMPARE(editor.document().text(), before);
        QVERIFY(!editor.window.isWindowModified());
    }

    void thePanelsEditTheRunningWorld() {
        PausedGame editor(kSpawner);
        Driver::press(Qt::Key_F10);
        QVERIFY(editor.hierarchy().entities().indexOf(editor.idOf("Spawned")).isValid());

        editor.clickRow("a");
        editor.enter("script.0.properties.count", "40");
        Driver::press(Qt::Key_F10);
        QCOMPARE(editor.count(), 41);

        editor.click("script.0.enabled");
        QCOMPARE(editor.console(), Names{"off"});
        Driver::press(QKeySequence::Undo);
        Driver::press(Qt::Key_F10);
        QCOMPARE(editor.count(), 42);
    }

    void chosenChangesAreKeptAsOneStep() {
        PausedGame editor(kSpawner);
        Driver::press(Qt::Key_F10);
        editor.clickRow("a");
        editor.enter("light.intensity", "5");
        editor.enter("light.color", "red");
        editor.enter("name", "Lamp");
        editor.source().select({editor.idOf("Spawned")});
        Driver::waitFor([&] { return editor.shown("light.intensity") != nullptr; });
        editor.enter("light.intensity", "7");

        QStringList offered;
        editor.expectDialog([&](QDialog& dialog) {
            auto& list = *dialog.findChild<QListWidget*>();
            for (int row = 0; row < list.count(); ++row) {
                offered << list.item(row)->text();
            }
            list.item(1)->setCheckState(Qt::Unchecked);
            Driver::press(Qt::Key_Return);
        });
        Driver::press(Qt::Key_F8);

        QCOMPARE(offered.value(0), "Set light.intensity of a to 5");
        QVERIFY(offered.value(3).endsWith("not in the scene)"));
        QCOMPARE(editor.written("Lamp", "components")["light"], json("{'intensity': 5}"));
        QCOMPARE(editor.document().history().count(), 1);
    }

    void backingOutOfTheOfferLosesNothingAndOnlyTheEditedAxisIsKept() {
        PausedGame editor(scriptWith("onUpdate", "self.entity:rotate(0, 9, 0)"));
        Driver::press(Qt::Key_F10);
        Operations(editor.source()).create({.name = "Other", .policies = {"spatial"}}, {});
        editor.clickRow("a", Qt::ControlModifier);
        editor.enter("transform.rotation", "5");

        editor.expectDialog([](QDialog& /*dialog*/) { Driver::press(Qt::Key_Escape); });
        Driver::press(Qt::CTRL | Qt::Key_Q);
        QVERIFY(editor.window.isVisible() && editor.source().isPlaying());

        editor.answer("Keep Ticked");
        Driver::press(Qt::Key_F8);
        QCOMPARE(editor.written("a", "transform.rotation"), json("[5, 0, 0]"));
    }

    void aPolicyThatReturnsGetsItsValuesBack() {
        PausedGame editor("return {}");
        editor.clickRow("a");
        editor.enter("light.intensity", "5");
        editor.click("removePolicy.light");
        Driver::press(QKeySequence::Undo);

        QCOMPARE(editor.source().valueAt("a", fieldPath("light", "intensity")).value, Value(5));
    }

    void aSavedScriptReloadsAndKeepsItsState() {
        PausedGame editor(kSpawner);
        Driver::press(Qt::Key_F10);
        const QSignalSpy reloads(&editor.source(), &EntitySource::notice);

        editor.folder.write(
            "a.lua",
            "return {properties = {count = 0}, onUpdate = function(self) self.count = self.count + 100 end}");
        EVENTUALLY_COMPARE(reloads.size(), 1);
        Driver::press(Qt::Key_F10);
        QCOMPARE(editor.count(), 101);
    }

    void theGameGetsKeysAndClicks() {
        PausedGame editor(
            scriptWith("onUpdate",
                       "if input.pressed('f') then print('f') end if hud.button('Go') then print('go') end"));
        Driver::press(Qt::Key_F10);
        editor.viewport().grabFramebuffer();

        const HudItem button = editor.world().system<Hud>()->items().front();
        Driver::click(editor.viewport(), QPointF(button.min.x + 5, button.min.y + 5).toPoint());
        Driver::press(Qt::Key_F);
        Driver::press(Qt::Key_F10);
        QCOMPARE(editor.console(), (Names{"f", "go"}));
    }

    void aClickOnAnErrorOpensItsLineInTheTextEditor() {
        PausedGame editor(scriptWith("onUpdate", "error('oh')"));
        QSettings().setValue("textEditor", "cp %f " + pathToQt(editor.folder / "line-%l"));
        Driver::press(Qt::Key_F10);
        QCOMPARE(editor.console(), Names{"a: oh"});

        auto& list = editor.find<QTreeWidget>("console");
        Driver::click(*list.viewport(), list.visualItemRect(list.topLevelItem(0)).center());
        EVENTUALLY_COMPARE(editor.folder.read("line-2"), editor.folder.read("a.lua"));
    }

    void aSceneWithErrorsDoesNotPlay() {
        PausedGame editor("return {{");

        QVERIFY(!editor.source().isPlaying());
        VERIFY_CONTAINS(editor.window.statusBar()->currentMessage().toStdString(), "a.lua:1:1: error");
    }

    void theHierarchyFollowsABusyGame() {
        PausedGame editor(scriptWith("onUpdate", R"(self.all = self.all or { self.entity }
            for _ = 1, 30 do
              local a, b = self.all[math.random(#self.all)], world:create{ parent = self.all[math.random(#self.all)] }
              table.insert(self.all, b)
              if a ~= self.entity and math.random(9) == 1 then a:destroy() elseif a ~= self.entity then pcall(function() a.parent = b end) end
            end)"));
        const HierarchyModel& model = editor.hierarchy().entities();

        for (int frame = 0; frame < 20; ++frame) {
            editor.window.play().step();
            for (Entity entity = editor.world().firstChild({}); entity;
                 entity = editor.world().next(entity)) {
                const QModelIndex row = model.indexOf(editor.world().id(entity));
                QCOMPARE(model.idAt(row.parent()), editor.world().id(editor.world().parent(entity)));
                QCOMPARE(model.idAt(row.siblingAtRow(row.row() + 1)),
                         editor.world().id(editor.world().nextSibling(entity)));
            }
        }
        QVERIFY(editor.world().size() > 5);
    }

    void aSilentGameGivesTheAssetsPanelBack() {
        Driver editor("{'id': 'crate'}");
        const auto isInFront = [&](const char* dock) {
            return !editor.window.findChild<QWidget*>(dock)->visibleRegion().isEmpty();
        };

        Driver::press(Qt::Key_F5);
        EVENTUALLY_VERIFY(isInFront("consoleDock"));
        Driver::press(Qt::Key_F5);
        EVENTUALLY_VERIFY(isInFront("assetsDock"));
    }

    void keysGoByTheirLatinLetterOrElseTheirPlace() {
        const auto press = [](int key, quint32 scanCode) {
            return QKeyEvent(QEvent::KeyPress, key, {}, scanCode, 0, 0);
        };
        QCOMPARE(keyNameOf(press(Qt::Key_Exclam, 10)), "1");
        QCOMPARE(keyNameOf(press(U'Ц', 25)), "w");
        QCOMPARE(keyNameOf(press(Qt::Key_Z, 25)), "z");
        QCOMPARE(keyNameOf(press(Qt::Key_End, 87)), "1");
        QCOMPARE(keyNameOf(press(Qt::Key_Space, 65)), "space");
        QCOMPARE(placeOf(press(Qt::Key_Z, 25)), 'w');
    }

    void anErrorsCallersAreRowsOfTheConsole() {
        Driver editor(
            scripted("a", {"a.lua"}), builtinSchema(),
            {{"a.lua", "local util = require 'util'\nreturn {onUpdate = function() util.hurt() end}"},
             {"util.lua", "return {hurt = function() error('ouch') end}"}});
        Driver::press(Qt::Key_F5);
        Driver::waitFor([&] { return !editor.console().empty(); });
        QCOMPARE(editor.find<QTreeWidget>("console").topLevelItem(0)->child(0)->text(0),
                 "called from a.lua:2");
    }

    void aPluginsHelpStaysTextInTooltips() {
        Driver editor("{'id': 'a', 'policies': ['p']}", builtinSchema(),
                      {{"diorama.json", jsonText("{'plugins': ['p.lua']}")},
                       {"p.lua", "local help = '<b>a & b</b>' ecs.component('c', {n = {default = 1, help = "
                                 "help}}, {help = help}) "
                                 "ecs.transform('t', {help = help, input = {'c'}, run = function() end}) "
                                 "ecs.policy('p', {help = help, components = {'c'}, transforms = {'t'}})"}});
        editor.clickRow("a");

        int literal = 0;
        for (const QWidget* widget : editor.window.findChildren<QWidget*>()) {
            QVERIFY(!widget->toolTip().contains("<b>a"));
            literal +=
                QTextDocumentFragment::fromHtml(widget->toolTip()).toPlainText().contains("<b>a & b</b>") ? 1
                                                                                                          : 0;
        }
        QCOMPARE(literal, 4);
    }
};

} // namespace diorama

DIORAMA_SUITE(PlayTest)
#include "play_test.moc"
