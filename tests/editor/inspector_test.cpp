#include "editor/panels/problems/problems_panel.h"
#include "editor/widgets/color_popup.h"
#include "editor/widgets/formula.h"
#include "engine/schema/describe.h"
#include "tests/editor/driver.h"
#include "tests/support/suite.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDockWidget>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>

namespace diorama {
namespace {

constexpr const char* kCrate = R"({'id': 'level', 'name': 'Level 2'},
    {'id': 'crate', 'parent': 'level', 'policies': ['render']})";

struct Turret {
    EntityRef target;
    std::string motto;
    bool armed = false;
};

/// A feature that the editor has never heard of.
Schema withTurrets() {
    Schema schema = builtinSchema();
    describeComponent<Turret>(schema, "turret", "")
        .field("target", &Turret::target)
        .field("motto", &Turret::motto)
        .field("armed", &Turret::armed);
    schema.policies.add(
        {.name = "turret", .help = "Shoots.", .conflicts = {"camera"}, .components = {"turret"}});
    return schema;
}

} // namespace

class InspectorTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aDragIsOneUndoStepAndRevertUnsets() {
        Driver editor(kCrate);
        editor.clickRow("crate");

        Driver::drag(editor.box("transform.position"), {100, 0});
        QCOMPARE(editor.written("crate", "transform.position"), json("[2, 0, 0]"));
        QCOMPARE(editor.document().history().count(), 1);

        editor.click("transform.position.revert");
        QVERIFY(editor.document().text().find("transform") == std::string::npos);
        QVERIFY(editor.shown("transform.position.revert") == nullptr);
    }

    void whatDoesNotFitIsRefused() {
        Driver editor(kCrate);
        editor.clickRow("crate");
        editor.enter("transform.scale", "big");
        editor.enter("material.metallic", "7");
        editor.enter("material.color", "#12");

        QCOMPARE(editor.document().history().count(), 0);
        QCOMPARE(editor.box("transform.scale").text(), "1");
    }

    void typingInAFloatingInspectorLandsOnTheEntityThatWasShown() {
        Driver editor("{'id': 'a'}, {'id': 'b'}");
        editor.clickRow("a");
        auto& dock = editor.find<QDockWidget>("inspectorDock");
        dock.setFloating(true);
        dock.activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&dock));
        editor.click("name");
        Driver::type("Barrel");

        editor.window.activateWindow();
        Driver::waitFor([&] { return QApplication::activeWindow() == &editor.window; });
        editor.clickRow("b");
        QCOMPARE(editor.idOf("Barrel"), "a");
        QCOMPARE(editor.find<QLineEdit>("name").text(), "");
    }

    void typingLandsOnTheEntityThatWasShown() {
        Driver editor(kCrate);
        editor.clickRow("crate");
        editor.click("name");
        Driver::type("Barrel");
        editor.clickRow("Level 2");

        QCOMPARE(editor.idOf("Barrel"), "crate");
        QCOMPARE(editor.selectedLabels(), Names{"Level 2"});
    }

    void cancellingTheColourPopupLeavesNoTrace() {
        Driver editor(kCrate);
        editor.clickRow("crate");
        editor.click("active");
        Driver::press(QKeySequence::Undo);

        editor.click("material.color");
        auto& popup = editor.find<ColorPopup>();
        Driver::click(popup, popup.squareArea().topRight());
        QCOMPARE(editor.written("crate", "material.color"), Value("#ff0000"));

        Driver::press(Qt::Key_Escape);
        QCOMPARE(editor.written("crate", "material.color"), Value());
        QVERIFY(!editor.window.isWindowModified());
        QVERIFY(editor.document().history().canRedo());
    }

    void aComponentThatIsNotLiveSaysWhyAndLinksToTheCause() {
        Driver editor(kCrate);
        editor.clickRowCheckbox("Level 2");
        editor.clickRow("crate");
        VERIFY_CONTAINS(editor.text("mesh.reason"),
                        "its ancestor <a href=\"level\">'Level 2'</a> is inactive");

        QWidget& reason = editor.find("mesh.reason");
        Driver::click(reason, {reason.fontMetrics().horizontalAdvance("Not live: its ancestor 'Lev"), 8});
        QCOMPARE(editor.selectedLabels(), Names{"Level 2"});
    }

    void removingAPolicyKeepsItsValuesAndItsRequirements() {
        Driver editor(kCrate);
        editor.clickRow("crate");
        QCOMPARE(editor.text("requirers.spatial"), "required by render");
        QVERIFY(editor.shown("removePolicy.spatial") == nullptr);

        editor.enter("mesh.source", "builtin:cone");
        editor.click("removePolicy.render");
        QCOMPARE(editor.written("crate", "policies"), json("['spatial']"));
        QVERIFY(editor.shown("mesh.source") == nullptr);

        editor.pick("addPolicy", "drawn");
        QCOMPARE(editor.box("mesh.source").text(), "builtin:cone");
    }

    void aConflictIsExplainedBeforeItCanBeMade() {
        Driver editor("{'id': 'eye', 'policies': ['camera']}", withTurrets());
        editor.clickRow("eye");
        editor.pick("addPolicy", "turret");

        const QString detail =
            editor.find<QListWidget>().item(0)->data(Qt::AccessibleDescriptionRole).toString();
        QCOMPARE(detail, "Cannot be added: the policy 'camera' conflicts with 'turret'.");
        QCOMPARE(editor.written("eye", "policies"), json("['camera']"));
    }

    void aNewComponentGetsItsEditorsFromTheSchema() {
        Driver editor(kCrate, withTurrets());
        editor.clickRow("crate");
        editor.pick("addPolicy", "turret");
        editor.pick("turret.target", "level");
        editor.enter("turret.motto", "Halt");
        editor.click("turret.armed");

        QCOMPARE(editor.written("crate", "components")["turret"],
                 json("{'target': {'entity': 'level'}, 'motto': 'Halt', 'armed': true}"));
    }

    void severalAreEditedAtOnceAndOtherAxesAreLeftAlone() {
        Driver editor(
            R"({'id': 'a', 'policies': ['render', 'light'], 'components': {'transform': {'position': [1, 2, 3]}, 'mesh': {'enabled': false}}},
                         {'id': 'b', 'policies': ['render'], 'components': {'transform': {'position': [4, 5, 3]}}})");
        editor.clickRow("a");
        editor.clickRow("b", Qt::ControlModifier);

        const QList<QLineEdit*> lanes = editor.find("transform.position").findChildren<QLineEdit*>();
        QCOMPARE(lanes[0]->text() + "|" + lanes[2]->text(), "|3");
        QVERIFY(editor.shown("light.range") == nullptr);

        editor.enter("transform.position", "+=5");
        editor.enter("transform.position", "2*(3+0,2)", 2);
        QCOMPARE(editor.written("a", "transform.position"), json("[6, 2, 6.4]"));
        QCOMPARE(editor.written("b", "transform.position"), json("[9, 5, 6.4]"));

        for (const char* name : {"mesh.enabled", "policy.light"}) {
            QCOMPARE(editor.find<QCheckBox>(name).checkState(), Qt::PartiallyChecked);
            editor.click(name);
            QCOMPARE(editor.find<QCheckBox>(name).checkState(), Qt::Checked);
        }
        QCOMPARE(editor.written("b", "policies"), json("['render', 'light']"));
        QCOMPARE(editor.document().history().count(), 4);
    }

    void aFormulaIsReadWholeOrNotAtAll() {
        QCOMPARE(readFormula(" -2 * 3 + 1e1").value()(9), 4);
        QCOMPARE(readFormula("/=4").value()(9), 2.25);
        QVERIFY(readFormula("0.1+0.2").value()(0) == 0.3);

        for (const char* wrong : {"", "2*", "(1", "1 2", "1/0", "/=0", "nan", "x=1", "1,000.5"}) {
            QVERIFY2(!readFormula(wrong), wrong);
        }
    }

    void aComponentIsCopiedToAnotherEntity() {
        Driver editor("{'id': 'a', 'policies': ['light'], 'components': {'light': {'range': 3}}}, {'id': "
                      "'b', 'policies': ['light']}");
        for (const auto& [entity, key] : {std::pair("a", Qt::Key_C), std::pair("b", Qt::Key_P)}) {
            editor.clickRow(entity);
            editor.click("light.more");
            Driver::press(key);
        }
        QCOMPARE(editor.written("b", "light.range"), Value(3));
    }

    void lookingAtEverythingChangesNoByte() {
        const std::string text = readFile(DIORAMA_SOURCE_DIR "/examples/courtyard/main.scene.json").value();
        Driver editor("", builtinSchema(), {{"a.scene.json", text}});
        QVERIFY(editor.window.host().open(pathToQt(editor.folder / "a.scene.json")));

        const auto tabAround = [&] {
            for (int press = 0; press < 45; ++press) {
                Driver::press(Qt::Key_Tab);
            }
        };
        editor.clickRow("Sun");
        tabAround();
        editor.clickRow("Paving");
        Driver::press(QKeySequence::SelectAll);
        tabAround();

        Driver::press(Qt::Key_F5);
        QVERIFY(editor.source().isPlaying());
        Driver::press(Qt::Key_F8);
        QCOMPARE(editor.document().history().count(), 0);
        Driver::press(QKeySequence::Save);
        QCOMPARE(editor.folder.read("a.scene.json"), text);
    }

    void anEnumIsChosenFromItsNames() {
        Driver editor("{'id': 'sun', 'policies': ['light']}");
        editor.clickRow("sun");
        editor.find("light.type").findChild<QComboBox*>()->setFocus();
        Driver::press(Qt::Key_Down);

        QCOMPARE(editor.written("sun", "light.type"), Value("point"));
    }

    void aProblemLeadsToItsEntityAndGoesWhenMended() {
        Driver editor(R"({'id': 'eye', 'policies': ['camera', 'light']},
            {'id': 'crate', 'policies': ['render'], 'components': {'mesh': {'source': 'gone.glb'}}})");
        editor.raise("problemsDock");
        auto& problems = editor.find<ProblemsPanel>();
        EVENTUALLY_COMPARE(problems.topLevelItemCount(), 1);
        QCOMPARE(problems.topLevelItem(0)->text(2), "scene.scene.json:3");

        Driver::click(*problems.viewport(), problems.visualItemRect(problems.topLevelItem(0)).center());
        QCOMPARE(editor.selectedLabels(), Names{"crate"});
        QCOMPARE(editor.text("state.load_model"), "failed");
        QCOMPARE(editor.text("state.measure_bounds"), "pending");

        editor.enter("mesh.source", "builtin:box");
        QVERIFY(editor.shown("state.measure_bounds") == nullptr);
        editor.click("transforms.fold");
        QCOMPARE(editor.text("state.measure_bounds"), "ready");
        EVENTUALLY_COMPARE(problems.topLevelItemCount(), 0);
    }

    void escapeCancelsADragAndKeepsWhatCanBeRedone() {
        Driver editor("{'id': 'lamp', 'policies': ['light']}");
        editor.clickRow("lamp");
        editor.enter("light.intensity", "3");
        QCOMPARE(editor.document().history().undoText(), "Set light.intensity of lamp to 3");
        Driver::press(QKeySequence::Undo);

        editor.clickRow("lamp");
        QWidget& box = editor.box("light.intensity");
        Value meanwhile;
        Driver::stroke(box, {{20, 8}, {40, 8}, {70, 8}}, {}, Qt::LeftButton, [&] {
            Driver::press(Qt::Key_Delete);
            meanwhile = editor.written("lamp", "light.intensity");
            Driver::press(Qt::Key_Escape);
        });
        QCOMPARE(meanwhile, Value(2));
        QCOMPARE(editor.written("lamp", "light.intensity"), Value());
        QVERIFY(editor.document().history().canRedo());
    }

    void aFieldWithoutEffectIsLeftOut() {
        Driver editor(
            "{'id': 'lamp', 'policies': ['light'], 'components': {'light': {'type': 'directional'}}}");
        editor.clickRow("lamp");
        QVERIFY(editor.shown("light.range") == nullptr && editor.shown("light.angle") == nullptr);

        editor.source().submit({"", {SetValue{"lamp", fieldPath("light", "type"), "point"}}});
        QVERIFY(editor.shown("light.range") != nullptr && editor.shown("light.angle") == nullptr);
    }

    void aDecimalCommaLocaleChangesNoNumber() {
        QLocale::setDefault(QLocale::German);
        const auto restore = qScopeGuard([] { QLocale::setDefault(QLocale::c()); });
        Driver editor("{'id': 'lamp', 'policies': ['light']}");
        editor.clickRow("lamp");

        for (const char* typed : {"1.250", "1,250"}) {
            editor.enter("light.intensity", typed);
            QCOMPARE(editor.written("lamp", "light.intensity"), Value(1.25));
            QCOMPARE(editor.box("light.intensity").text(), "1.25");
            Driver::press(Qt::CTRL | Qt::Key_R);
            QCOMPARE(editor.written("lamp", "light.intensity"), Value());
        }
    }

    void aRightClickCancelsADragSoThatNoPreviewIsEverSaved() {
        Driver editor("{'id': 'lamp', 'policies': ['light']}");
        const std::string before = editor.document().text();
        editor.clickRow("lamp");

        QWidget& box = editor.box("light.intensity");
        Driver::stroke(box, {{20, 8}, {40, 8}, {70, 8}}, {}, Qt::LeftButton, [&] {
            QTest::mouseClick(editor.window.windowHandle(), Qt::RightButton, {},
                              box.mapTo(&editor.window, QPoint(70, 8)));
        });
        QCOMPARE(editor.document().text(), before);

        editor.source().preview({SetValue{"lamp", {"name"}, "Ghost"}});
        QVERIFY(editor.window.host().saver().save());
        QCOMPARE(editor.folder.read("scene.scene.json"), before);
    }

    void whatIsBeingTypedStaysWithItsEntityWhenThePageTurnsToAnother() {
        Driver editor("{'id': 'a', 'policies': ['light']}, {'id': 'b', 'policies': ['light']}");
        editor.clickRow("a");
        editor.click("name");
        Driver::type("First");
        editor.source().select({"b"});
        editor.enter("light.intensity", "4");

        QCOMPARE(editor.written("First", "light.intensity"), Value());
        QCOMPARE(editor.written("b", "light.intensity"), Value(4));
    }

    void typingAfterAClickReplacesAColour() {
        Driver editor(
            "{'id': 'crate', 'policies': ['render'], 'components': {'material': {'color': '#102030'}}}");
        editor.clickRow("crate");

        auto& text = editor.box("material.color");
        Driver::click(text, text.rect().center());
        Driver::type("gold");
        Driver::press(Qt::Key_Return);
        QCOMPARE(editor.written("crate", "material.color"), Value("#ffd700"));
    }
};

} // namespace diorama

DIORAMA_SUITE(InspectorTest)
#include "inspector_test.moc"
