#include "tests/support/program.h"
#include "tests/support/samples.h"
#include "tests/support/scenery.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"
#include <QXmlStreamReader>

namespace diorama {
namespace {

struct Lever : Folder {
    Lever() {
        writeAll({{"diorama.json",
                   jsonText("{'id': 'a', 'actions': {'pull': ['-q', 'space'], 'push': ['-pad_left_x']}}")},
                  {"main.scene.json",
                   sceneText(placed("Gate", "light", {}) + group("Torch", "light", "", "", "Gate") + "," +
                             scripted("Lever", {"lever.lua"}))},
                  {"lever.lua",
                   "return {onUpdate = function(self) local gate = world:find('Gate')\n"
                   "gate.light.range = 1 + os.clock() + storage.get('n', 0) storage.set('n', world.frame)\n"
                   "if world.frame == 17 or input.pressed('pull') then gate.active = false end end}"}});
    }

    Outcome run(const QString& arguments) const {
        QProcessEnvironment environment = withoutDisplay();
        environment.insert("XDG_DATA_HOME", (path() / ".data").c_str());
        return runDiorama(arguments, path(), environment);
    }

    Outcome test(const std::string& tests, const QString& options = {}) const {
        write("tests/a.test.lua", "return {\n" + tests + "}");
        return run("test ." + options);
    }
};

} // namespace

class ReplayTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aReplayHasTheRecordedClocksAndStorageAndStoresNothing() {
        const Lever game;
        game.run("run . --headless --frames 3");
        const Outcome first = game.run("run . --headless --frames 1 --record a.replay --dump -");
        game.run("run . --headless --frames 9");

        const Outcome again = game.run("run . --headless --replay a.replay --dump -");
        QCOMPARE(again.errors, "");
        QCOMPARE(again.out, first.out);
        VERIFY_CONTAINS(
            game.read(fs::relative(*fs::directory_iterator(game / ".data/diorama/games"), game.path())),
            "\"n\": 9");
    }

    void aRecordingThatACrashHasCutShortStillPlays() {
        const Lever game;
        game.run("run . --headless --frames 20 --record a.replay");
        const std::string text = game.read("a.replay");
        game.write("a.replay", text.substr(0, text.rfind("{\"dt\"") + 3));

        const Outcome cut = game.run("run . --headless --replay a.replay --dump -");
        QCOMPARE(cut.status, 0);
        VERIFY_CONTAINS(cut.out, "\"frame\": 19");
    }

    void aDamagedRecordingOrOtherContentIsNamed() {
        const Lever game;
        game.run("run . --headless --frames 20 --record a.replay");
        const auto errorsOf = [&](const char* file) {
            const Outcome outcome = game.run(QString("run . --headless --replay ") + file);
            return outcome.status == 1 ? outcome.errors : "";
        };

        std::string text = game.read("a.replay");
        game.write("b.replay", text.replace(text.find("{\"dt\""), 3, "###"));
        VERIFY_CONTAINS(errorsOf("b.replay"), "error: the recording is damaged after frame 0");
        VERIFY_CONTAINS(errorsOf("lever.lua"), "lever.lua:1:1: error: this is no recording");

        text = game.read("lever.lua");
        game.write("lever.lua", text.replace(text.find("17"), 2, "12"));
        VERIFY_CONTAINS(errorsOf("a.replay"), "lever.lua has changed");
        VERIFY_CONTAINS(errorsOf("a.replay"), "departs from the recording in frame 12");

        game.write("diorama.json", jsonText("{'id': 'b'}"));
        VERIFY_CONTAINS(errorsOf("a.replay"), "another game");
    }

    void recordingOverwritesNothingButARecording() {
        const Lever game;
        const std::string scene = game.read("main.scene.json");
        VERIFY_CONTAINS(game.run("run . --headless --record main.scene.json").errors, "is no recording");
        QCOMPARE(game.read("main.scene.json"), scene);

        game.run("run . --headless --record a.replay");
        QCOMPARE(game.run("run . --headless --record a.replay").status, 0);
        VERIFY_CONTAINS(game.run("run . --headless --record a.replay --replay ./a.replay").errors, "at once");
    }

    void anExportsRecordingFitsItsProject() {
        const Lever game;
        game.run("export . -o out");
        game.run("run out --headless --frames 20 --record a.replay");
        QCOMPARE(game.run("run . --headless --replay a.replay").errors, "");
    }

    void explainSaysWhoSwitchedItOff() {
        const Lever game;
        VERIFY_CONTAINS(game.run("explain . Torch --frames 20").out,
                        "light: not live, because its ancestor 'Gate' was deactivated in frame 17 by "
                        "lever.lua:3 on 'Lever'");
        VERIFY_CONTAINS(game.run("explain . Gate --frames 20").out,
                        "active: false, set in frame 17 by lever.lua:3 on 'Lever'");
        VERIFY_CONTAINS(game.run("explain . Torch --frames 16").out, "light: live");
        QVERIFY(!fs::exists(game / ".data"));
    }

    void testsHaveInputAndAFreshGameEach() {
        const Lever game;
        const Outcome outcome = game.test(
            "pulls = function() test.wait(2) test.tap('pull') test.equal(world:find('Gate').active, false) "
            "end,\n"
            "is_fresh = function() test.equal(storage.get('n'), nil) assert(world:find('Gate').active) end,\n"
            "tilts = function() test.axis('pull', -1) test.press('push') test.mouse(3, 4) test.wait() "
            "test.equal({input.axis('pull')}, {-1}) "
            "test.near(input.axis('pad_left_x'), -1) test.near(input.mouse(), vec3(3, 4, 0)) end,\n"
            "loads = function() test.wait(20) test.load('main.scene.json') assert(world:find('Gate').active) "
            "end");
        QCOMPARE(outcome.out, "passed  tests/a.test.lua: pulls\npassed  tests/a.test.lua: is_fresh\npassed  "
                              "tests/a.test.lua: tilts\n"
                              "passed  tests/a.test.lua: loads\n4 passed, 0 failed\n");
        QCOMPARE(outcome.status, 0);
        QVERIFY(!fs::exists(game / ".data"));
    }

    void failuresNameTheirLineAndFrame() {
        const Lever game;
        game.write("tests/b.test.lua", "return {");
        const Outcome outcome = game.test("a = function() test.wait(3) assert(false) end,\n"
                                          "['<b>'] = function() print('\\1&') test.equal('x', 2) end,\n"
                                          "c = function() test.wait(1000) end,\n"
                                          "d = function() world:find('Gate'):destroy() test.wait(5) end,\n"
                                          "e = function() test.press('spaec') end, f = function() "
                                          "timer.wait(1) end, g = function() test.equal({1, a = 2}, {1}) end",
                                          " --frames 50 --junit r.xml");
        QCOMPARE(outcome.status, 1);
        for (const char* expected :
             {"FAILED  tests/a.test.lua: a, in frame 3\ntests/a.test.lua:2:1: error: assertion failed!",
              "a.test.lua:3:1: error: expected 2, found \"x\"",
              "a.test.lua:4:1: error: it has not ended after 50 frames",
              "d, in frame 1\nlever.lua:2:1: error", "did you mean 'space'?", "b.test.lua:1:1: error",
              "not with a timer", "error: expected {1}, found {1, a = 2}", "0 passed, 8 failed"}) {
            VERIFY_CONTAINS(outcome.out, expected);
        }

        QXmlStreamReader xml(QByteArray::fromStdString(game.read("r.xml")));
        int failures = 0;
        while (!xml.atEnd()) {
            failures += xml.readNext() == QXmlStreamReader::StartElement && xml.name() == u"failure" ? 1 : 0;
        }
        QVERIFY(!xml.hasError());
        QCOMPARE(failures, 8);
    }

    void aNewProjectHasATestWhichIsNotExported() {
        const Folder folder;
        runDiorama("new game", folder.path());
        VERIFY_CONTAINS(runDiorama("test game", folder.path()).out, "1 passed, 0 failed");

        folder.write("game/diorama.json", jsonText("{'include': ['tests/*']}"));
        QCOMPARE(runDiorama("export game -o out", folder.path()).status, 0);
        QVERIFY(!fs::exists(folder / "out/tests"));
    }
};

} // namespace diorama

DIORAMA_SUITE(ReplayTest)
#include "replay_test.moc"
