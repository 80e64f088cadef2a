#include "tests/support/playing.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

namespace diorama {
namespace {

constexpr const char* kLevel = R"({'id': 'level', 'name': 'Level 2', 'active': false},
{'id': 'crate', 'name': 'Crate', 'parent': 'level', 'policies': ['render'],
 'components': {'transform': {'position': [1, 2, 3], 'scale': [2, 2, 2]}, 'material': {'enabled': false}}})";

/// A folder with good.scene.json and bad.scene.json.
struct Scenes : Folder {
    Scenes() {
        write("good.scene.json", sceneText(kLevel));
        write("bad.scene.json", sceneText("{'id': 'a', 'policies': ['rendr']}"));
    }

    Outcome run(const QString& arguments) const { return runDiorama(arguments, path()); }
};

} // namespace

class CommandLineTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aNewProjectIsCleanAndRuns() {
        const Scenes scenes;

        for (const char* call : {"new game", "check game", "fmt --check game/main.scene.json",
                                 "export game -o out", "run out --headless"}) {
            const Outcome outcome = scenes.run(call);
            QCOMPARE(outcome.out + outcome.errors, "");
            QCOMPARE(outcome.status, 0);
        }
        QCOMPARE(scenes.run("new game").status, 1);
        VERIFY_CONTAINS(scenes.read("game/.diorama/api.lua"), "function entity:rotate(degrees) end");
    }

    void theExamplesAreCleanAndCanonical() {
        for (const char* call : {"check courtyard", "check orchard",
                                 "fmt --check courtyard/main.scene.json orchard/main.scene.json",
                                 "run orchard --headless --frames 60"}) {
            const Outcome outcome = runDiorama(call, DIORAMA_SOURCE_DIR "/examples");
            QCOMPARE(outcome.errors, "");
            QCOMPARE(outcome.status, 0);
        }
    }

    void dumpsTheWorldAfterTheLastFrame() {
        const Value dump = json(Scenes().run("run good.scene.json --headless --frames 3 --dump -").out);
        QCOMPARE(dump["frame"], Value(3));
        QCOMPARE(dump["entities"].items().size(), 2U);

        const Value crate = dump["entities"].items()[1];
        QCOMPARE(crate["parent"], Value("level"));
        QCOMPARE(crate["active"], Value(true));
        QCOMPARE(crate["activeInHierarchy"], Value(false));
        QCOMPARE(crate["policies"], json("['spatial', 'render']"));
        QCOMPARE(crate["components"]["mesh"],
                 json("{'enabled': true, 'live': false, 'source': 'builtin:box', 'node': null, 'variant': "
                      "null, 'lights': true, 'hidden': []}"));
        QCOMPARE(crate["worldMatrix"], json("[2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 1, 2, 3, 1]"));
        QCOMPARE(crate["bounds"], json("{'min': [0, 1, 2], 'max': [2, 3, 4]}"));
    }

    void errorsStopARunAndGoToStandardError() {
        const Outcome outcome = Scenes().run("run bad.scene.json --headless --dump -");

        QCOMPARE(outcome.status, 1);
        QCOMPARE(outcome.out, "");
        QCOMPARE(outcome.errors, "bad.scene.json:2:13: error: entity 'a': policies: unknown policy 'rendr'; "
                                 "did you mean 'render'?\n");
    }

    void aScriptErrorLetsTheRunGoOnAndExitsWithOne() {
        const Scenes scenes;
        scenes.write("a.lua", scriptWith("onUpdate", "print('a') error('oh')"));
        scenes.write("b.lua", scriptWith("onLateUpdate", "print(world.frame)"));
        scenes.write("s.scene.json", sceneText(scripted("e", {"a.lua", "b.lua"})));

        const Outcome checked = scenes.run("check s.scene.json");
        QCOMPARE(checked.out + checked.errors, "");

        const Outcome outcome = scenes.run("run s.scene.json --headless --frames 2");
        QCOMPARE(outcome.out, "a\n1\n2\n");
        QCOMPARE(outcome.errors, "a.lua:2:1: error: entity 'e': oh\n");
        QCOMPARE(outcome.status, 1);
    }

    void aLoneScenesExportHasWhatItsScriptsName() {
        const Scenes scenes;
        scenes.write("a.lua", scriptWith("onStart", "self.entity:addScript(require 'lib.name')"));
        scenes.write("lib/name.lua", "return 'b.lua'");
        scenes.write("b.lua", scriptWith("onAwake", "print('here')"));
        scenes.write("s.scene.json", sceneText(scripted("e", {"a.lua"})));

        QCOMPARE(scenes.run("export s.scene.json -o out").status, 0);
        QCOMPARE(scenes.run("run out --headless").out, "here\n");
    }

    void checkCanAnswerInJson() {
        const Outcome outcome = Scenes().run("check bad.scene.json --json");

        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.out, jsonText("'line': 2"));
        VERIFY_CONTAINS(outcome.out, jsonText("'severity': 'error'"));
    }

    void fmtRewritesOnlyWhenAsked() {
        const Scenes scenes;
        QCOMPARE(scenes.run("fmt --check good.scene.json").status, 1);
        QCOMPARE(scenes.read("good.scene.json"), sceneText(kLevel));

        QCOMPARE(scenes.run("fmt good.scene.json").status, 0);
        QCOMPARE(scenes.run("fmt --check good.scene.json").status, 0);
    }

    void explainsAnEntityAndThePipeline() {
        const Scenes scenes;
        const std::string crate = scenes.run("explain good.scene.json Crate").out;

        VERIFY_CONTAINS(crate, "spatial (required by render)");
        VERIFY_CONTAINS(crate, "load_model (mesh -> model): ready\n  measure_bounds");
        VERIFY_CONTAINS(crate,
                        "material: not live, because it is disabled and its ancestor 'Level 2' is inactive");
        VERIFY_CONTAINS(scenes.run("explain good.scene.json").out, "- system cameras, of the policy render");
        VERIFY_CONTAINS(scenes.run("explain good.scene.json Crat").errors, "did you mean 'Crate'?");
    }

    void theJsonSchemaFollowsTheSchema() {
        const std::string schema = Scenes().run("schema").out;

        VERIFY_CONTAINS(schema, "The vertical field of view.");
        VERIFY_CONTAINS(schema, jsonText("'directional', 'point', 'spot'"));
    }

    void aWrongCallExitsWithTwo() {
        const Scenes scenes;

        for (const char* call : {"", "rnu", "run", "run good.scene.json --size 0x4",
                                 "run good.scene.json --frames -1", "run good.scene.json --dt nan",
                                 "run good.scene.json --dump - --stats -", "export good.scene.json"}) {
            const Outcome outcome = scenes.run(call);
            QVERIFY2(outcome.status == 2 && outcome.out.empty() && !outcome.errors.empty(), call);
        }
        VERIFY_CONTAINS(scenes.run("run --help").out, "--screenshot");
    }

    void bothProgramsSayWhenThereIsNoDisplay() {
        const Scenes scenes;

        for (const Outcome& outcome :
             {scenes.run("run good.scene.json"), runDioramaEditor({}, scenes.path(), withoutDisplay())}) {
            QCOMPARE(outcome.status, 1);
            VERIFY_CONTAINS(outcome.errors, "display");
            VERIFY_CONTAINS(outcome.errors, "--headless");
        }
    }

    void saysWhenOpenGlIsTooOld() {
        QProcessEnvironment environment = withoutDisplay();
        environment.insert("__EGL_VENDOR_LIBRARY_FILENAMES", "/usr/share/glvnd/egl_vendor.d/50_mesa.json");
        environment.insert("MESA_GL_VERSION_OVERRIDE", "3.3");
        const Outcome outcome =
            runDiorama("run good.scene.json --headless --screenshot a.png", Scenes().path(), environment);

        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.errors, "OpenGL 4.1");
    }

    void everyCommandFailsIfItCannotWriteItsOutput() {
        const Folder folder;
        folder.write("a.lua", "return {onStart = function() print('hello') end}");
        folder.write(
            "a.scene.json",
            sceneText(
                "{'id': 'a', 'policies': ['script'], 'components': {'script': [{'source': 'a.lua'}]}}"));
        folder.write("b.scene.json", sceneText(""));

        for (const QString command :
             {"diorama --version", "diorama --help", "diorama schema", "diorama explain a.scene.json",
              "diorama check a.scene.json --json", "diorama diff a.scene.json b.scene.json",
              "diorama run a.scene.json --headless", "diorama-player a.scene.json --headless",
              "diorama-editor --version"}) {
            const Outcome outcome = runProgram(
                "sh", {"-c", "\"$0\"/" + command + " >/dev/full", DIORAMA_PROGRAM_DIR}, folder.path());
            QVERIFY2(outcome.status == 1 && !outcome.errors.empty(), qPrintable(command));
        }
    }

    void aDumpHasStandardOutputToItselfAndErrorsNameTheirCallers() {
        const Folder folder;
        folder.write("util.lua", "return {hurt = function(target) target.hp = 0 end}");
        folder.write("a.lua", "local util = require 'util'\nlocal function attack() util.hurt(nil) end\n"
                              "return {onStart = function(self) self.entity.name = ('Tür'):sub(1, 2) "
                              "print('hello')\nattack() end}");
        folder.write(
            "a.scene.json",
            sceneText(
                "{'id': 'a', 'policies': ['script'], 'components': {'script': [{'source': 'a.lua'}]}}"));

        const Outcome run = runDiorama("run a.scene.json --headless --dump -", folder.path());
        QCOMPARE(json(run.out)["entities"].items()[0]["name"], Value("T\uFFFD"));
        VERIFY_CONTAINS(run.errors, "hello\nutil.lua:1:1: error:");
        VERIFY_CONTAINS(run.errors, "\n    called from a.lua:2, in 'attack'\n    called from a.lua:4\n");
    }
};

} // namespace diorama

DIORAMA_SUITE(CommandLineTest)
#include "command_line_test.moc"
