#include "editor/shell/recovery.h"
#include "tests/editor/driver.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QProcess>

namespace diorama {
namespace {

/// A real editor that runs a script and then waits to be killed.
class DoomedEditor {
public:
    DoomedEditor(const Folder& folder, const QString& target, const std::string& script) {
        QStringList arguments{
            "--script",
            pathToQt(folder.write("job.lua", script + " print('done') while true do editor.wait(1) end"))};
        process_.start(DIORAMA_PROGRAM_DIR "/diorama-editor",
                       target.isEmpty() ? arguments : arguments << target);
        Driver::waitFor([this] { return process_.bytesAvailable() > 0; });
    }

    ~DoomedEditor() {
        process_.kill();
        process_.waitForFinished();
    }

private:
    QProcess process_;
};

void killAfter(const Folder& folder, const QString& target, const std::string& script) {
    const DoomedEditor editor(folder, target, script);
}

/// Runs `script` in an editor that has recovered all that there is, and gives what it printed.
std::string afterRecovering(const Folder& folder, const std::string& script) {
    folder.write("look.lua", script + " editor.quit()");
    return runDioramaEditor({"--recover", "--script", "look.lua"}, folder.path()).out;
}

/// While it lives, this process looks for journals where the real editor keeps them.
class AsTheProgram {
public:
    AsTheProgram() {
        QCoreApplication::setOrganizationName("diorama");
        QCoreApplication::setApplicationName("diorama-editor");
    }

    ~AsTheProgram() {
        QCoreApplication::setOrganizationName(organization_);
        QCoreApplication::setApplicationName(application_);
    }

private:
    QString organization_ = QCoreApplication::organizationName();
    QString application_ = QCoreApplication::applicationName();
};

constexpr const char* kListNames =
    "for _, id in ipairs(editor.children()) do print(editor.get(id, 'name')) end";

std::string lampOf(const std::string& light) {
    return "{'id': 'lamp', 'policies': ['light'], 'components': {'light': {" + light + "}}}";
}

} // namespace

class KeepingWorkTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void cleanup() {
        const AsTheProgram sameJournals;
        for (const std::unique_ptr<JournalFile>& journal : JournalFile::orphans()) {
            journal->discard();
        }
    }

    void workSurvivesAKillAndMergesWithWhatTheFileHasGained() {
        const Folder folder;
        const fs::path file = folder.write("a.scene.json", sceneText("{'name': 'Old'}"));
        killAfter(folder, pathToQt(file),
                  "editor.set(editor.find('Old'), 'name', 'Renamed') editor.create{name = 'Kept'} "
                  "editor.create{name = 'Undone'} editor.undo()");
        folder.write("a.scene.json", sceneText("{'id': '!', 'name': 'Theirs'}, {'name': 'Old'}"));

        QCOMPARE(afterRecovering(folder, kListNames), "Theirs\nRenamed\nKept\n");

        // Looking at it has not used it up. Saving does.
        QCOMPARE(afterRecovering(folder, std::string(kListNames) + " editor.save()"),
                 "Theirs\nRenamed\nKept\n");
        QCOMPARE(afterRecovering(folder, "print(editor.find('Kept'))"), "nil\n");
    }

    void anUntitledSceneSurvivesAKillInTheMiddleOfItsCommands() {
        const Folder folder;
        killAfter(folder, {},
                  "for i = 1, 1e6 do editor.create{name = 'n' .. i} if i == 50 then print('going') end end");

        QCOMPARE(afterRecovering(folder, "local all = editor.children() print(#all >= 53, "
                                         "editor.get(all[#all], 'name') == 'n' .. #all - 3)"),
                 "true\ttrue\n");
    }

    void aRunningEditorsJournalIsLeftAloneAndSavedWorkIsNotOffered() {
        const Folder folder;
        const QString file = pathToQt(folder.write("a.scene.json", sceneText("")));
        killAfter(folder, file, "editor.create{name = 'Saved'} editor.save()");
        {
            const DoomedEditor first(folder, file, "editor.create{name = 'First'}");
            QCOMPARE(afterRecovering(folder, "print(editor.find('First'), editor.find('Saved'))"),
                     "nil\tnil\n");
        }
        QCOMPARE(afterRecovering(folder, kListNames), "Saved\nFirst\n");
    }

    void aJournalThatIsCutAnywhereGivesItsWholeCommands() {
        const std::string text = sceneText("{'id': 'a'}");
        const std::string start = journalStart({}, text.size()) + text;
        const std::string first = journalLine({SetValue{"a", {"name"}, "line\nbreak"}});
        const std::string whole =
            start + first + journalLine({InsertEntity{{{{.id = "b"}, "a"}}}, RemoveEntity{"a"}});

        for (std::size_t size = 0; size < whole.size(); ++size) {
            const Result<Replay> replay = replayJournal(whole.substr(0, size));
            QCOMPARE(replay.has_value(), size >= start.size());
            QVERIFY(!replay || replay->after.find("a")->name ==
                                   (size >= start.size() + first.size() ? "line\nbreak" : ""));
        }
        QCOMPARE(replayJournal(whole).value().after.size(), 0U);
    }

    void aChangedFileIsReloadedAsAStepThatCanBeUndone() {
        Driver editor(lampOf("'range': 1"));
        editor.folder.write("scene.scene.json", sceneText(lampOf("'range': 'wrong'") + ", {'id': 'rug'}"));
        Driver::waitFor([&] { return editor.world().size() == 2; });
        QCOMPARE(editor.written("lamp", "light.range"), Value("wrong"));
        QVERIFY(!editor.document().isModified());

        Driver::press(QKeySequence::Undo);
        QCOMPARE(editor.written("lamp", "light.range"), Value(1));
        QVERIFY(editor.document().isModified());
    }

    void aFileThatIsRemovedCountsAsUnsaved() {
        Driver editor(lampOf("'range': 1"));
        fs::remove(editor.folder / "scene.scene.json");
        Driver::waitFor([&] { return editor.document().isModified(); });

        Driver::press(QKeySequence::Save);
        VERIFY_CONTAINS(editor.folder.read("scene.scene.json"), "lamp");
    }

    void unsavedEditsAreMergedAndAConflictIsPicked() {
        Driver editor(lampOf("'intensity': 1"));
        editor.clickRow("lamp");
        editor.enter("light.intensity", "2");
        editor.enter("name", "Ours");
        editor.folder.write("scene.scene.json", sceneText(lampOf("'intensity': 3, 'range': 9")));

        Driver::waitFor([&] { return editor.shown("conflict") != nullptr; });
        QCOMPARE(editor.text("conflict"),
                 "Conflict 1 of 1 in Ours, light.intensity: ours is 2, theirs is 3.");
        QVERIFY(hasErrors(editor.source().problems(0)));

        editor.click("theirs");
        Driver::press(QKeySequence::Save);
        QVERIFY(editor.shown("conflict") == nullptr);
        QCOMPARE(editor.written("Ours", "components")["light"], json("{'intensity': 3, 'range': 9}"));
        QCOMPARE(runDiorama("check scene.scene.json", editor.folder.path()).status, 0);
    }

    void aVisitToAnotherBranchLeavesUnsavedWorkAsItWas() {
        const std::string home = lampOf("'range': 1") + ", {'id': 'rug'}";
        Driver editor(home);
        editor.source().submit(
            {"Edit", {RemoveEntity{"rug"}, SetValue{"lamp", fieldPath("light", "range"), 2}}});
        const std::string unsaved = editor.document().text();

        editor.folder.write("scene.scene.json", sceneText(lampOf("'range': 33")));
        Driver::waitFor([&] { return editor.document().text() != unsaved; });
        editor.folder.write("scene.scene.json", sceneText(home));
        Driver::waitFor([&] { return editor.document().text() == unsaved; });
        QVERIFY(editor.document().isModified());
    }

    void aSaveThatFailsSaysWhyAndLeavesTheSceneModified() {
        Driver editor(lampOf("'range': 1"));
        const std::string old = editor.folder.read("scene.scene.json");
        editor.source().submit({"Edit", {RemoveEntity{"lamp"}}});
        fs::permissions(editor.folder / "scene.scene.json", fs::perms::owner_read);

        std::string words;
        editor.answer("OK", &words);
        Driver::press(QKeySequence::Save);
        VERIFY_CONTAINS(words, "it is read-only");
        QVERIFY(editor.document().isModified());
        QCOMPARE(editor.folder.read("scene.scene.json"), old);
    }

    void anUnknownComponentSurvivesOpenDuplicateAndSave() {
        const std::string wind = "'wind': {'enabled': false, 'gust': [1, 2], 'seed': 9007199254740993}";
        Driver editor("{'id': 'a', 'components': {" + wind + "}}");
        editor.clickRow("a");
        Driver::press(Qt::CTRL | Qt::Key_D);
        Driver::press(QKeySequence::Save);
        QCOMPARE(toQt(editor.folder.read("scene.scene.json")).count(toQt(jsonText(wind))), 2);
    }

    void workInAnUntidyFileAndInsideAPrefabSurvivesAKill() {
        const Folder folder;
        folder.write("p.scene.json", sceneText("{'id': 'b', 'name': 'Bulb'}"));
        const fs::path file =
            folder.write("a.scene.json", sceneText("{'ID': 'l', 'Prefab': 'p.scene.json', 'Policies': "
                                                   "['Light'], 'Components': {'Light': {'Range': 2}}}"));
        killAfter(folder, pathToQt(file),
                  "editor.set('l', 'light.range', 3) editor.set('l/b', 'name', 'Red')");
        QCOMPARE(afterRecovering(folder,
                                 "print(editor.get('l', 'light.range'), editor.find('Red')) editor.save()"),
                 "3\tl/b\n");
        QVERIFY(folder.read("a.scene.json").find("Range") == std::string::npos);
    }

    void twoEditorsOnOneFileEachKeepTheirWork() {
        const Folder folder;
        const QString file = pathToQt(folder.write("a.scene.json", sceneText("")));
        {
            const DoomedEditor first(folder, file, "editor.create{name = 'First'}");
            const DoomedEditor second(folder, file, "editor.create{name = 'Second'}");
        }

        Names recovered;
        const AsTheProgram sameJournals;
        for (const std::unique_ptr<JournalFile>& journal : JournalFile::orphans()) {
            journal->replay()->value().after.forEach(
                [&](Scene::Node, const SceneEntity& entity) { recovered.push_back(entity.name); });
            journal->discard();
        }
        std::ranges::sort(recovered);
        QCOMPARE(recovered, (Names{"First", "Second"}));
    }

    void theNextStartAsksUntilTheWorkIsRecoveredOrDiscarded() {
        Driver editor("{'id': 'a'}");
        const auto startAnswering = [&](const char* button) {
            std::string words;
            editor.answer(button, &words);
            const AsTheProgram sameJournals;
            recoverWork(editor.window.host(), editor.window);
            return words;
        };

        killAfter(editor.folder, {}, "editor.create{name = 'Unwanted'}");
        startAnswering("Discard");

        killAfter(editor.folder, {}, "editor.create{name = 'Wanted'}");
        VERIFY_CONTAINS(startAnswering("Later"), "unsaved work in an untitled scene");
        QCOMPARE(editor.window.host().documents().size(), 1U);

        startAnswering("Recover");
        QVERIFY(editor.world().findNamed("Wanted") && !editor.world().findNamed("Unwanted"));
    }

    void eachConflictIsShownInTurn() {
        Driver editor(lampOf("'intensity': 1, 'range': 1"));
        editor.source().submit({"Edit",
                                {SetValue{"lamp", fieldPath("light", "intensity"), 2},
                                 SetValue{"lamp", fieldPath("light", "range"), 2}}});
        editor.folder.write("scene.scene.json", sceneText(lampOf("'intensity': 3, 'range': 3")));

        Driver::waitFor([&] { return editor.shown("conflict") != nullptr; });
        VERIFY_CONTAINS(editor.text("conflict"), "Conflict 1 of 2 in lamp, light.intensity");
        editor.click("ours");
        VERIFY_CONTAINS(editor.text("conflict"), "Conflict 1 of 1 in lamp, light.range");
        editor.click("theirs");
        QCOMPARE(editor.written("lamp", "components")["light"], json("{'intensity': 2, 'range': 3}"));
    }

    void aScriptRecoversOnlyItsOwnSceneAndAFailureDestroysNothing() {
        const Folder folder;
        for (const std::string name : {"a", "b"}) {
            killAfter(folder, pathToQt(folder.write(name + ".scene.json", sceneText(""))),
                      "editor.create{name = '" + name + "'}");
        }
        const auto run = [&](const QString& scene, const std::string& script) {
            folder.write("job.lua", script);
            return runDioramaEditor({scene, "--recover", "--script", "job.lua"}, folder.path());
        };

        QCOMPARE(run("a.scene.json", "editor.create{name = 'more'} error('oh')").status, 1);
        QCOMPARE(run("a.scene.json", std::string(kListNames) + " editor.save() editor.quit()").out,
                 "a\nmore\n");
        QCOMPARE(run("b.scene.json", std::string(kListNames) + " editor.quit()").out, "b\n");

        // A script that quits drops its own changes.
        run("a.scene.json", "editor.create{name = 'trial'} editor.quit()");
        QCOMPARE(run("a.scene.json", std::string(kListNames) + " editor.quit()").out, "a\nmore\n");
    }

    void workInAFolderWhoseNameIsNotUtf8SurvivesAKill() {
        const Folder folder;
        folder.write("T\xFCr/a.scene.json", sceneText(""));
        folder.write("job.lua", "editor.create{name = 'Kept'} error('oh')");
        folder.write("save.lua", "editor.save() editor.quit()");
        const QString editor = "\"$0\"/diorama-editor T*/a.scene.json ";
        runProgram("sh",
                   {"-c", editor + "--script job.lua; " + editor + "--recover --script save.lua",
                    DIORAMA_PROGRAM_DIR},
                   folder.path(), QProcessEnvironment::systemEnvironment());
        VERIFY_CONTAINS(folder.read("T\xFCr/a.scene.json"), "Kept");
    }

    void editsOnAnotherBranchComeBackWithoutItsChanges() {
        const std::string home = lampOf("'range': 1") + ", {'id': 'rug'}";
        Driver editor(home);
        editor.source().submit(
            {"Edit", {RemoveEntity{"rug"}, SetValue{"lamp", fieldPath("light", "range"), 2}}});
        editor.folder.write("scene.scene.json", sceneText(lampOf("'range': 33") + ", {'id': 'theirs'}"));
        Driver::waitFor([&] { return bool(editor.world().find("theirs")); });

        editor.source().submit({"Edit", {SetValue{"lamp", {"name"}, "Later"}}});
        editor.folder.write("scene.scene.json", sceneText(home));
        Driver::waitFor([&] { return !editor.world().find("theirs"); });

        QCOMPARE(outlineOf(editor.world()), "lamp");
        QCOMPARE(editor.written("Later", "light.range"), Value(2));
        QVERIFY(conflictsIn(editor.document().scene()).empty());
    }
};

} // namespace diorama

DIORAMA_SUITE(KeepingWorkTest)

#include "keeping_work_test.moc"
