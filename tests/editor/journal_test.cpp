#include "editor/commands/operations.h"
#include "editor/shell/recovery.h"
#include "editor/viewport/viewport.h"
#include "serialization/new_project.h"
#include "tests/editor/driver.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QStandardPaths>
#include <QTextEdit>
#include <csignal>
#include <sys/resource.h>

namespace diorama {
namespace {

QDir journals() {
    return QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/journals";
}

/// Copies the journals that are being written, as a crash would leave them.
void pretendCrash() {
    for (const QFileInfo& file : journals().entryInfoList({"*.journal"})) {
        QFile::copy(file.filePath(), journals().filePath("crashed-" + file.fileName()));
    }
}

/// While it lives, no file of this process grows beyond a size, as on a full disk.
class FullDisk {
public:
    explicit FullDisk(rlim_t size) {
        std::signal(SIGXFSZ, SIG_IGN);
        getrlimit(RLIMIT_FSIZE, &usual_);
        const rlimit limited{size, usual_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &limited);
    }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;
    ~FullDisk() { setrlimit(RLIMIT_FSIZE, &usual_); }

private:
    rlimit usual_{};
};

/// How many entities the fullest journal that a crash would leave now gives back.
std::size_t entitiesAfterACrash() {
    pretendCrash();
    std::size_t most = 0;
    for (const std::unique_ptr<JournalFile>& journal : JournalFile::orphans()) {
        if (const auto replay = journal->replay()) {
            most = std::max(most, replay->value().after.size());
        }
        journal->discard();
    }
    return most;
}

void createEntities(Driver& editor, int count) {
    for (int i = 0; i < count; ++i) {
        Operations(editor.source()).create({.name = "Crate"}, {});
    }
}

} // namespace

class JournalTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() { journals().removeRecursively(); }

    void aFullDiskShowsABarUntilTheJournalHasCaughtUp() {
        Driver editor("{'id': 'a'}");
        std::optional<FullDisk> full(std::in_place, 3000);
        createEntities(editor, 40);
        VERIFY_CONTAINS(editor.text("unprotected"),
                        "A crash would lose your latest changes to scene.scene.json");
        const std::size_t kept = entitiesAfterACrash();
        QVERIFY(kept > 5 && kept < 41);

        full.reset();
        Driver::waitFor([&] { return editor.shown("unprotected") == nullptr; });
        QCOMPARE(entitiesAfterACrash(), 41U);
    }

    void theOldJournalStaysWhileANewOneCannotBeWritten() {
        Driver editor("{'id': 'a'}");
        createEntities(editor, 10);
        editor.folder.write("scene.scene.json", sceneText("{'id': 'a'}, {'id': 'b'}"));
        {
            const FullDisk full(300);
            editor.document().reload({"scene.scene.json"});
        }
        QCOMPARE(entitiesAfterACrash(), 11U);

        Driver::waitFor([&] { return editor.document().journal().failure().isEmpty(); });
        QCOMPARE(journals().entryList({"*.journal"}).size(), 1);
        QCOMPARE(entitiesAfterACrash(), 12U);
    }

    void aJournalThatIsRemovedIsStartedAgain() {
        Driver editor("{'id': 'a'}");
        createEntities(editor, 2);
        journals().removeRecursively();
        createEntities(editor, 1);
        Driver::waitFor([] { return entitiesAfterACrash() == 4; });
    }

    void aJournalGoesOnlyWithASaveOrADiscard() {
        {
            Driver editor("{'id': 'a'}");
            createEntities(editor, 1);
            editor.answer("Don't Save");
            Driver::press(Qt::CTRL | Qt::Key_W);
        }
        QVERIFY(JournalFile::orphans().empty());
        {
            Driver editor("{'id': 'a'}");
            createEntities(editor, 1);
        }
        QCOMPARE(JournalFile::orphans().size(), 1U);
    }

    void aJournalWithAnotherComputersLockIsOffered() {
        {
            Driver crashed;
            createEntities(crashed, 1);
        }
        QFile lock(journals().entryInfoList({"*.journal"}).at(0).filePath() + ".lock");
        QVERIFY(lock.open(QFile::WriteOnly) &&
                lock.write("1\ndiorama-editor\nlaptop\n0123456789abcdef\n") > 0);
        lock.close();

        Driver editor;
        std::string words;
        editor.answer("Recover", &words);
        recoverWork(editor.window.host(), editor.window);
        VERIFY_CONTAINS(words, "on the computer laptop");
        QCOMPARE(editor.window.host().documents().size(), 2U);
    }

    void tabsCameraAndMarksSurviveACrash() {
        const Folder folder;
        const OrbitCamera view{{1, 2, 3}, 0.5f, 0.25f, 7};
        {
            Driver crashed;
            DocumentHost& host = crashed.window.host();
            for (const char* name : {"a.scene.json", "b.scene.json", "c.scene.json"}) {
                host.openFile(folder.write(name, sceneText("{'id': 'x'}, {'id': 'y'}")));
            }
            host.reorder(3, 1);
            host.openFile(folder / "a.scene.json");
            crashed.viewport().setCamera(view);
            Operations(crashed.source()).toggleMark(&Marks::hidden, {"x"});
            Operations(crashed.source()).toggleMark(&Marks::locked, {"y"});
            Driver::waitFor([] {
                return std::ranges::any_of(
                    journals().entryInfoList({"*.journal"}), [](const QFileInfo& file) {
                        return readFile(file.filePath().toStdString())->find(jsonText("'locked': ['y']")) !=
                               std::string::npos;
                    });
            });
            pretendCrash();
        }

        Driver editor;
        DocumentHost& host = editor.window.host();
        host.close(host.document());
        recoverWork(host, editor.window);

        Names tabs;
        for (const std::unique_ptr<Document>& document : host.documents()) {
            tabs.push_back(document->file().filename().string());
        }
        QCOMPARE(tabs, (Names{"c.scene.json", "a.scene.json", "b.scene.json"}));
        QCOMPARE(editor.document().title(), "a.scene.json");
        QVERIFY(editor.viewport().camera() == view);
        QVERIFY(editor.source().marks().hidden.isOn("x") && editor.source().marks().locked.isOn("y"));
    }

    void aCrashOnAnotherBranchRevivesNothing() {
        const Folder folder;
        const std::string home = sceneText("{'id': 'a'}, {'id': 'rug'}");
        {
            Driver crashed;
            crashed.window.host().openFile(folder.write("s.scene.json", home));
            crashed.source().submit({"Edit", {RemoveEntity{"rug"}}});
            folder.write("s.scene.json", sceneText("{'id': 'a'}, {'id': 'theirs'}"));
            crashed.document().reload({"s.scene.json"});
            crashed.source().submit({"Edit", {SetValue{"a", {"name"}, "Later"}}});
        }
        folder.write("s.scene.json", home);

        Driver editor;
        recoverWork(editor.window.host(), editor.window, {.asks = false});
        editor.window.host().openFile(folder / "s.scene.json");
        QCOMPARE(outlineOf(editor.world()), "a");
        QCOMPARE(editor.source().authored("a").name, "Later");
    }

    void textThatIsNotUtf8IsRefusedAndAnOldJournalWithItStillReplays() {
        Driver editor("{'id': 'a'}");
        VERIFY_CONTAINS(editor.source().submit({"Edit", {SetValue{"a", {"name"}, "T\xC3"}}}).error(),
                        "is not UTF-8");

        const std::string text = sceneText("{'id': 'a'}");
        const std::string journal =
            journalStart({}, text.size()) + text +
            jsonText("{'edits': [{'do': 'set', 'id': 'a', 'path': ['name'], 'value': 'T\xC3'}]}\n") +
            journalLine({InsertEntity{{{{.id = "b"}, ""}}}});
        QCOMPARE(outlineOf(replayJournal(journal).value().after), "a b");
    }

    void aNoteIsShownEditedAndUndoneAsOneStep() {
        Driver editor("// keep it shut\n{'id': 'gate'}, {'id': 'wall'}");
        editor.clickRow("gate");
        QCOMPARE(editor.find<QTextEdit>("note").toPlainText(), "keep it shut");

        editor.clickRow("wall");
        QVERIFY(editor.shown("note") == nullptr);
        editor.click("addNote");
        Driver::type("hollow");
        QCOMPARE(editor.source().authored("wall").extras[kNoteKey], Value("hollow"));
        Driver::press(QKeySequence::Undo);
        QVERIFY(!editor.document().isModified());

        editor.source().select({});
        Driver::click(*editor.find<QTextEdit>("note").viewport(), {20, 8});
        Driver::type("night");
        Driver::press(QKeySequence::Save);
        VERIFY_CONTAINS(editor.folder.read("scene.scene.json"), jsonText("'note': 'night'"));
        VERIFY_CONTAINS(editor.folder.read("scene.scene.json"), jsonText("'note': 'keep it shut'"));
    }

    void conflictMarkersGetAnOfferToMerge() {
        const auto lamp = [](const std::string& more) {
            return sceneText("{'id': 'lamp'" + more + "}") + "\n";
        };
        const std::string marked = "<<<<<<< a\n" + lamp(", 'name': 'Ours'") + "||||||| b\n" + lamp("") +
                                   "=======\n" + lamp(", 'active': false") + ">>>>>>> c\n";
        Driver editor("{'id': 'lamp'}");
        editor.folder.write("scene.scene.json", marked);
        Driver::waitFor([&] { return editor.shown("mergeMarkers") != nullptr; });
        editor.click("mergeMarkers");
        QCOMPARE(editor.written("Ours", "active"), Value(false));
        QVERIFY(editor.shown("markers") == nullptr);

        editor.answer("Yes");
        QVERIFY(editor.window.host().openFile(editor.folder.write("other.scene.json", marked)));
        QCOMPARE(editor.written("Ours", "active"), Value(false));
    }

    void aCloneThatLacksTheDriverIsOfferedIt() {
        Driver editor;
        const Folder clone;
        QVERIFY(createProject(clone.path(), builtinSchema()));
        QCOMPARE(runProgram("git", {"init", "-q"}, clone.path()).status, 0);

        editor.window.host().openFile(clone.path());
        Driver::waitFor([&] { return editor.shown("setUpGit") != nullptr; });
        editor.click("setUpGit");
        VERIFY_CONTAINS(clone.read(".git/config"), "diorama merge");
        QVERIFY(editor.shown("gitSetup") == nullptr);
    }
};

} // namespace diorama

DIORAMA_SUITE(JournalTest)
#include "journal_test.moc"
