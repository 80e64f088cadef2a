#include "tests/editor/driver.h"
#include "tests/support/suite.h"

#include <QDockWidget>
#include <QKeySequenceEdit>
#include <QTreeWidget>

namespace diorama {
namespace {

constexpr const char* kBareCrate = "{'id': 'crate'}";

} // namespace

class ShellTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void closingWithUnsavedWorkAsks() {
        Driver editor(kBareCrate);
        editor.clickRowCheckbox("crate");

        editor.answer("Cancel");
        Driver::press(Qt::CTRL | Qt::Key_Q);
        QVERIFY(editor.window.isVisible());
        QCOMPARE(editor.folder.read("scene.scene.json"), sceneText(kBareCrate));

        editor.answer("Save");
        Driver::press(Qt::CTRL | Qt::Key_Q);
        QVERIFY(!editor.window.isVisible());
        VERIFY_CONTAINS(editor.folder.read("scene.scene.json"), jsonText("'active': false"));
    }

    void savingTakesWhatIsStillBeingTyped() {
        Driver editor(kBareCrate);
        editor.clickRow("crate");
        editor.click("name");
        Driver::type("Barrel");
        Driver::press(QKeySequence::Save);
        VERIFY_CONTAINS(editor.folder.read("scene.scene.json"), "Barrel");

        editor.clickRow("Barrel");
        Driver::press(Qt::Key_F2);
        Driver::type("Keg");
        Driver::press(QKeySequence::Save);
        VERIFY_CONTAINS(editor.folder.read("scene.scene.json"), "Keg");
    }

    void shortcutsWorkWhileAFieldHasTheFocus() {
        Driver editor(kBareCrate);
        editor.clickRow("crate");
        editor.click("name");
        editor.answerWithPath(editor.folder / "out");
        Driver::press(Qt::CTRL | Qt::Key_E);
        QVERIFY(fs::exists(editor.folder / "out/diorama.json"));

        Driver::press(Qt::CTRL | Qt::Key_D);
        QCOMPARE(editor.selectedLabels(), Names{"crate 2"});
    }

    void aFailedSaveSaysWhyAndKeepsTheWindowOpen() {
        Driver editor(kBareCrate);
        editor.clickRowCheckbox("crate");
        fs::remove_all(editor.folder.path());

        std::string words;
        editor.answer("Save");
        editor.answer("OK", &words);
        Driver::press(Qt::CTRL | Qt::Key_Q);

        VERIFY_CONTAINS(words, "No such file or directory");
        QVERIFY(editor.window.isVisible() && editor.window.isWindowModified());
    }

    void anotherProgramsChangeIsNotOverwrittenUnasked() {
        Driver editor(kBareCrate);
        editor.clickRowCheckbox("crate");
        editor.folder.write("scene.scene.json", "theirs");

        editor.answer("No");
        Driver::press(QKeySequence::Save);
        QCOMPARE(editor.folder.read("scene.scene.json"), "theirs");
    }

    void aFileThatDoesNotParseLeavesTheOpenSceneAlone() {
        Driver editor(kBareCrate);
        std::string words;
        editor.answerWithPath(editor.folder.write("broken.scene.json", "{\n  oops"));
        editor.answer("OK", &words);
        Driver::press(QKeySequence::Open);

        VERIFY_CONTAINS(words, "broken.scene.json:2:3");
        QCOMPARE(outlineOf(editor.world()), "crate");
    }

    void aNewSceneHasACameraALightAndAFloorAndTheOldOneIsRecent() {
        Driver editor(kBareCrate);
        Driver::press(QKeySequence::New);
        QCOMPARE(editor.written("Camera", "policies"), json("['camera']"));
        QCOMPARE(editor.written("Sun", "policies"), json("['light']"));
        QCOMPARE(editor.written("Floor", "policies"), json("['render']"));

        editor.choose({"File", "Open Recent", pathToQt(editor.folder / "scene.scene.json")});
        QCOMPARE(outlineOf(editor.world()), "crate");
    }

    void aChangedShortcutIsTakenFromItsOwnerAndRemembered() {
        Driver editor(kBareCrate);
        editor.expectDialog([](QDialog& dialog) {
            auto& list = *dialog.findChild<QTreeWidget*>();
            list.setCurrentItem(list.findItems("Group", Qt::MatchExactly).front());
            dialog.findChild<QKeySequenceEdit*>()->setFocus();
            Driver::press(Qt::CTRL | Qt::Key_D);
            Driver::press(Qt::Key_Escape);
        });
        editor.choose({"Edit", "Keyboard Shortcuts…"});

        editor.clickRow("crate");
        Driver::press(Qt::CTRL | Qt::Key_D);
        QCOMPARE(editor.selectedLabels(), Names{"Group"});

        const MainWindow next(editor.schema);
        QCOMPARE(next.findChild<QAction*>("group")->shortcut(), QKeySequence(Qt::CTRL | Qt::Key_D));
        QCOMPARE(next.findChild<QAction*>("duplicate")->shortcuts().size(), 0);
    }

    void docksRememberTheirLayout() {
        Driver editor;
        editor.window.addDockWidget(Qt::RightDockWidgetArea, &editor.find<QDockWidget>("hierarchyDock"));
        editor.window.close();

        const MainWindow next(editor.schema);
        QCOMPARE(next.dockWidgetArea(next.findChild<QDockWidget*>("hierarchyDock")), Qt::RightDockWidgetArea);
    }

    void enterInTheShortcutsDialogClearsNothing() {
        Driver editor(kBareCrate);
        editor.expectDialog([](QDialog& /*dialog*/) { Driver::press(Qt::Key_Return); });
        editor.choose({"Edit", "Keyboard Shortcuts…"});

        QCOMPARE(editor.window.findChild<QAction*>("new")->shortcut(), QKeySequence(QKeySequence::New));
    }
};

} // namespace diorama

DIORAMA_SUITE(ShellTest)
#include "shell_test.moc"
