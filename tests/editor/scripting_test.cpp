#include "tests/editor/driver.h"
#include "tests/support/playing.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QLineEdit>

namespace diorama {
namespace {

Outcome runWithScript(const Folder& folder, const std::string& script) {
    folder.write("job.lua", script);
    return runDioramaEditor({"--script", "job.lua"}, folder.path());
}

} // namespace

class ScriptingTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void scriptsAreAddedOrderedAndGivenProperties() {
        Driver editor(
            "{'id': 'a'}, {'id': 'b'}", builtinSchema(),
            {{"aim.lua",
              "return {properties = {speed = {default = 9, max = 10}, target = {type = 'entity'}}}"},
             {"other.lua", "return {}"}});
        editor.clickRow("a");
        editor.pick("addPolicy", "script");
        editor.pick("script.add", "other");
        editor.pick("script.add", "aim");

        const auto items = [&] { return editor.written("a", "components")["script"]; };
        const QString aim = "script." + toQt(items().items()[1]["key"].text());
        editor.enter(aim + ".properties.speed", "11");
        QCOMPARE(editor.find(aim + ".properties.speed").findChild<QLineEdit*>()->text(), "9");

        editor.enter(aim + ".properties.speed", "2");
        editor.pick(aim + ".properties.target", "b");
        editor.click(aim + ".up");
        QCOMPARE(items().items()[0]["properties"], json("{'speed': 2, 'target': {'entity': 'b'}}"));

        editor.click(aim + ".remove");
        QCOMPARE(items().items().size(), 1U);
    }

    void aValueWhosePropertyLeavesIsKeptAndFlagged() {
        Driver editor(scripted("a", {"a.lua"}, "{'speed': 3}"), builtinSchema(),
                      {{"a.lua", "return {properties = {speed = 1}}"}});
        editor.clickRow("a");
        editor.folder.write("a.lua", "return {properties = {speeds = 1}}");

        EVENTUALLY_VERIFY(editor.shown("script.0.properties.speeds") != nullptr);
        VERIFY_CONTAINS(editor.text("problems"), "script.0.properties.speed: no such property");
        VERIFY_CONTAINS(editor.document().text(), jsonText("'speed': 3"));
    }

    void theExamplesLuaPolicyWorksFromTheInspectorAndReloads() {
        const std::string plugin =
            readFile(DIORAMA_SOURCE_DIR "/examples/orchard/plugins/health.lua").value();
        Driver editor("{'id': 'a'}", builtinSchema(), {{"health.lua", plugin}});
        editor.clickRow("a");

        editor.folder.write("diorama.json", jsonText("{'plugins': ['health.lua']}"));
        EVENTUALLY_VERIFY(editor.world().schema().policies.find("mortal") != nullptr);
        editor.pick("addPolicy", "hurt");
        editor.enter("health.max", "30");
        editor.click("transforms.fold");
        QCOMPARE(editor.text("derived"), "vitals.current = 30");

        editor.folder.write("health.lua", "\noops");
        EVENTUALLY_VERIFY(editor.shown("health.max") == nullptr);
        VERIFY_CONTAINS(editor.document().problems(1).at(0).text(), "health.lua:2:1: error");

        editor.folder.write("health.lua", plugin);
        EVENTUALLY_VERIFY(editor.shown("derived") != nullptr);
        QCOMPARE(editor.text("derived"), "vitals.current = 30");
    }

    void anEditorScriptWorksThroughTheHistory() {
        const Folder folder;
        folder.write("up.lua", scriptWith("onUpdate", "self.entity:translate(0, 1, 0)"));

        const Outcome outcome = runWithScript(folder, R"(editor.save("a.scene.json")
            local group = editor.create{ name = "Group", policies = { "spatial" }, components = { transform = { position = { 1, 0, 0 } } } }
            local lamp = editor.create{ name = "Lamp", policies = { "light", "script" }, components = { script = { { source = "up.lua" } } } }
            editor.reparent(lamp, group)
            editor.set(lamp, "light.enabled", false)
            editor.delete(editor.duplicate(group))
            editor.undo() editor.undo() editor.undo()
            print(editor.get(lamp, "light.enabled"), editor.find("Group 2"), editor.get(lamp, "transform.position")[1])
            editor.redo()
            editor.select{ lamp }
            editor.play() editor.wait(3)
            print(editor.get(lamp, "transform.position")[2], editor.get(lamp, "light.enabled"), editor.get(lamp, "light.range"))
            editor.screenshot("window.png")
            editor.stop() editor.save() editor.export("out")
            editor.set(lamp, "active", false)
            editor.quit()
            print("never"))");

        QCOMPARE(outcome.out, "true\tnil\t-1\n3\tfalse\t20\n");
        QCOMPARE(outcome.status, 0);
        QCOMPARE(folder.read("out/a.scene.json"), folder.read("a.scene.json"));
        VERIFY_CONTAINS(folder.read("a.scene.json"), jsonText("{'position': [-1, 0, 0]}"));
        QVERIFY(QImage(pathToQt(folder / "window.png")).width() > 1000);
    }

    void aDecimalCommaLocaleChangesNothing() {
        const Folder folder;
        QCOMPARE(
            runProgram("localedef", {"-i", "de_DE", "-f", "UTF-8", "./de_DE.UTF-8"}, folder.path()).status,
            0);

        QProcessEnvironment german = QProcessEnvironment::systemEnvironment();
        german.insert("LOCPATH", pathToQt(folder.path()));
        german.insert("LC_ALL", "de_DE.UTF-8");
        QCOMPARE(runProgram("locale", {"decimal_point"}, folder.path(), german).out, ",\n");

        folder.write("job.lua",
                     "local sun = editor.find('Sun') editor.set(sun, 'light.intensity', tonumber('1.5'))"
                     "print(editor.get(sun, 'light.intensity'), ('%.2f'):format(0.25)) "
                     "editor.save('a.scene.json') editor.quit()");
        QCOMPARE(runDioramaEditor({"--script", "job.lua"}, folder.path(), german).out, "1.5\t0.25\n");
        VERIFY_CONTAINS(folder.read("a.scene.json"), jsonText("'intensity': 1.5"));
    }

    void anErrorInAnEditorScriptExitsWithOne() {
        const Outcome outcome =
            runWithScript(Folder(), "\neditor.set(editor.find('Sun'), 'light.colour', 1)");

        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.errors,
                        "job.lua:2:1: error: there is no field 'light.colour'; did you mean 'color'?");
    }

    void anEndlessOneCanBeStopped() {
        Driver editor("{'id': 'a'}");
        editor.answer("Stop");

        QVERIFY(
            !editor.window.scripts().run(editor.folder.write("job.lua", "while true do editor.wait(1) end")));
        VERIFY_CONTAINS(editor.console().at(0), "the script was stopped");
    }

    void theMenuRunsOne() {
        Driver editor("{'id': 'a'}");
        editor.answerWithPath(
            editor.folder.write("job.lua", "editor.set('a', 'name', 'Renamed') print('done')"));
        editor.choose({"File", "Run Editor Script…"});

        QCOMPARE(editor.idOf("Renamed"), "a");
        QCOMPARE(editor.console(), Names{"done"});
    }
};

} // namespace diorama

DIORAMA_SUITE(ScriptingTest)
#include "scripting_test.moc"
