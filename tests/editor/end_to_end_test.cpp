#include "editor/viewport/viewport.h"
#include "serialization/reports.h"
#include "tests/editor/driver.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

namespace diorama {
namespace {

int pixelsThatDiffer(const QImage& a, const QImage& b) {
    int count = 0;
    for (int y = 0; y < a.height(); ++y) {
        for (int x = 0; x < a.width(); ++x) {
            const QRgb left = a.pixel(x, y);
            const QRgb right = b.pixel(x, y);
            const int distance = std::abs(qRed(left) - qRed(right)) + std::abs(qGreen(left) - qGreen(right)) +
                                 std::abs(qBlue(left) - qBlue(right));
            count += distance > 6 ? 1 : 0;
        }
    }
    return count;
}

void buildScene(Driver& editor, const fs::path& model) {
    editor.choose({"Entity", "Create", "Box"});
    editor.enter("name", "Crate");
    editor.enter("transform.position", "-2");
    editor.enter("material.color", "#d08030");

    editor.click("addPolicy");
    Driver::type("light");
    Driver::press(Qt::Key_Return);

    editor.choose({"Entity", "Create", "Sphere"});
    editor.click("mesh.enabled");

    editor.choose({"Entity", "Create", "Empty"});
    editor.enter("name", "Level 2");
    editor.choose({"Entity", "Create Child", "Cone"});
    editor.enter("transform.position", "2");

    editor.answerWithPath(model);
    editor.choose({"Entity", "Create", "Model…"});
    editor.enter("transform.position", "2", 1);
}

} // namespace

class EndToEndTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void whatWasDesignedIsWhatRuns() {
        const Folder downloads;
        Driver editor;
        buildScene(editor, writeSquare(downloads));
        editor.choose({"View", "Look Through the Camera"});
        editor.choose({"View", "Statistics"});
        const QImage withCone = editor.viewport().grabFramebuffer();

        editor.clickRowCheckbox("Level 2");
        const QImage withoutCone = editor.viewport().grabFramebuffer();
        QVERIFY(pixelsThatDiffer(withCone, withoutCone) > 500);

        Driver::press(QKeySequence::Undo);
        QCOMPARE(pixelsThatDiffer(editor.viewport().grabFramebuffer(), withCone), 0);
        Driver::press(Qt::CTRL | Qt::SHIFT | Qt::Key_Z);
        QCOMPARE(pixelsThatDiffer(editor.viewport().grabFramebuffer(), withoutCone), 0);

        editor.answerWithPath(editor.folder / "level");
        Driver::press(QKeySequence::Save);
        editor.answerWithPath(editor.folder / "out");
        Driver::press(Qt::CTRL | Qt::Key_E);
        QVERIFY(!editor.window.isWindowModified());
        QCOMPARE(editor.folder.read("out/level.scene.json"), editor.folder.read("level.scene.json"));

        // The export must stand alone.
        fs::remove_all(downloads.path());
        fs::remove_all(editor.folder / "models");

        const QString size = QString("%1x%2").arg(withCone.width()).arg(withCone.height());
        const Outcome run =
            runDiorama("run out --headless --frames 0 --dump - --screenshot run.png --size " + size,
                       editor.folder.path());
        QCOMPARE(run.errors, "");
        QCOMPARE(run.out, dumpJson(editor.world()));

        const QImage played(pathToQt(editor.folder / "run.png"));
        QCOMPARE(played.size(), withoutCone.size());
        QCOMPARE(pixelsThatDiffer(played, withoutCone), 0);

        const Value dump = json(run.out);
        const auto dumped = [&](const char* name) {
            return *std::ranges::find(dump["entities"].items(), Value(name),
                                      [](const Value& each) { return each["name"]; });
        };
        QCOMPARE(dumped("Crate")["policies"], json("['spatial', 'render', 'light']"));
        QCOMPARE(dumped("Sphere")["components"]["mesh"]["enabled"], Value(false));
        QCOMPARE(dumped("Level 2")["active"], Value(false));
        QCOMPARE(dumped("Cone")["active"], Value(true));
        QCOMPARE(dumped("Cone")["components"]["mesh"]["live"], Value(false));
    }

    void aWindowShowsWhatAHeadlessRunDoes() {
        const Folder folder;
        const QProcessEnvironment withDisplay = QProcessEnvironment::systemEnvironment();
        QCOMPARE(runDiorama("new .", folder.path()).status, 0);

        QCOMPARE(runDiorama("run . --frames 2 --size 320x200 --screenshot a.png", folder.path(), withDisplay)
                     .status,
                 0);
        QCOMPARE(runDiorama("run . --headless --size 320x200 --screenshot b.png", folder.path()).status, 0);

        const QImage windowed(pathToQt(folder / "a.png"));
        QCOMPARE(windowed.size(), QSize(320, 200));
        QCOMPARE(pixelsThatDiffer(windowed, QImage(pathToQt(folder / "b.png"))), 0);
    }

    void anExampleOpensAsACopyThatKeepsItsChanges() {
        const Folder home;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("HOME", pathToQt(home.path()));
        home.write(
            "mark.lua",
            "print(editor.find('Mark') ~= nil) editor.create{name = 'Mark'} editor.save() editor.quit()");
        const auto run = [&](const QString& name) {
            return runDioramaEditor({"--example", name, "--script", "mark.lua"}, home.path(), environment);
        };

        QCOMPARE(run("orchard").out, "false\n");
        QCOMPARE(run("orchard").out, "true\n");
        QCOMPARE(runDiorama("check Documents/Diorama/orchard", home.path()).status, 0);
        VERIFY_CONTAINS(run("orchid").errors, "did you mean 'orchard'?");
    }
};

} // namespace diorama

DIORAMA_SUITE(EndToEndTest)
#include "end_to_end_test.moc"
