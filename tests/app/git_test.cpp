#include "tests/support/program.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

namespace diorama {
namespace {

std::string room(int range, int angle, const std::string& more = {}) {
    return sceneText(fmt::format("{{'id': 'k1', 'name': 'Lamp', 'policies': ['light'], 'components': "
                                 "{{'light': {{'range': {}, 'angle': {}}}}}}}{}",
                                 range, angle, more));
}

struct Repository : Folder {
    /// With the command from the manual.
    Repository() {
        shell("git init -q -b main && git config merge.diorama.driver 'diorama merge %O %A %B' && echo "
              "'*.scene.json merge=diorama' >> .gitattributes");
    }

    int shell(const QString& command) const {
        QProcessEnvironment environment = withoutDisplay();
        environment.insert("PATH", DIORAMA_PROGRAM_DIR ":" + environment.value("PATH"));
        environment.insert("GIT_CONFIG_GLOBAL", "/dev/null");
        for (const char* name :
             {"GIT_AUTHOR_NAME", "GIT_AUTHOR_EMAIL", "GIT_COMMITTER_NAME", "GIT_COMMITTER_EMAIL"}) {
            environment.insert(name, "test");
        }
        return runProgram("sh", {"-c", command}, path(), environment).status;
    }

    int merge(const std::string& base, const std::string& ours, const std::string& theirs) const {
        for (const auto& [text, then] :
             {std::pair(base, "git checkout -qb other"), {theirs, "git checkout -q main"}, {ours, "true"}}) {
            write("a.scene.json", text);
            shell(QString("git add . && git commit -qm change && ") + then);
        }
        return shell("git merge --no-edit other");
    }
};

} // namespace

class GitTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void gitMergesTwoFieldsOfOneLine() {
        const Repository repository;
        QCOMPARE(repository.merge(room(1, 10), room(2, 10, ", {'id': 'x'}"), room(1, 20, ", {'id': 'y'}")),
                 0);

        VERIFY_CONTAINS(repository.read("a.scene.json"), jsonText("{'range': 2, 'angle': 20}"));
        QCOMPARE(repository.shell("diorama check a.scene.json && diorama fmt --check a.scene.json"), 0);
    }

    void aConflictStopsGitAndFailsTheCheck() {
        const Repository repository;
        QCOMPARE(repository.merge(room(1, 10), room(2, 10), room(3, 20)), 1);

        const Outcome check = runDiorama("check a.scene.json", repository.path());
        QCOMPARE(check.status, 1);
        VERIFY_CONTAINS(check.errors, "entity 'Lamp': light.range: a merge conflict: ours is 2, theirs is 3");
        VERIFY_CONTAINS(repository.read("a.scene.json"), jsonText("{'range': 2, 'angle': 20}"));
    }

    void aSideThatDoesNotParseLeavesOursAlone() {
        const Repository repository;
        QCOMPARE(repository.merge(room(1, 10), room(2, 10), "{ oops"), 1);
        QCOMPARE(repository.read("a.scene.json"), room(2, 10));
    }

    void anEmptySideIsRefusedAndNamed() {
        const Folder folder;
        folder.write("base", room(1, 10));
        folder.write("mine", room(2, 10));
        folder.write("other", "");

        const Outcome merge = runDiorama("merge base mine other", folder.path());
        QCOMPARE(merge.status, 1);
        VERIFY_CONTAINS(merge.errors, "in theirs: the file is empty");
        VERIFY_CONTAINS(merge.errors, "nothing was merged");
        QCOMPARE(folder.read("mine"), room(2, 10));
    }

    void aDiffIsInPlainWords() {
        const Folder folder;
        folder.write("a.scene.json", room(1, 10, ", {'id': 'old'}, {'id': 'rug'}"));
        folder.write("b.scene.json",
                     room(2, 10, ", {'id': 'rug', 'parent': 'k1', 'active': false}, {'id': 'new'}"));

        QCOMPARE(runDiorama("diff a.scene.json b.scene.json", folder.path()).out,
                 "'Lamp' (k1): light.range: 1 -> 2\n"
                 "'rug': moved: it was at the top, and is under 'Lamp'\n"
                 "'rug': active: (not set) -> false\n"
                 "'new': added at the top\n"
                 "'old': removed\n");
    }

    void aDeletionAgainstAnEditAndACycleOfMovesAreConflicts() {
        const auto boxes = [](const std::string& a, const std::string& b) {
            return sceneText("{'id': 'a'" + a + "}, {'id': 'b'" + b + "}");
        };

        for (const auto& [ours, theirs] :
             {std::pair(sceneText("{'id': 'b'}"), boxes(", 'name': 'Edited'", "")),
              {boxes(", 'parent': 'b'", ""), boxes("", ", 'parent': 'a'")}}) {
            const Repository repository;
            QCOMPARE(repository.merge(boxes("", ""), ours, theirs), 1);

            const Outcome check = runDiorama("check a.scene.json", repository.path());
            QCOMPARE(check.status, 1);
            VERIFY_CONTAINS(check.errors, "a merge conflict");
            QCOMPARE(std::ranges::count(check.errors, '\n'), 1);
        }
    }
};

} // namespace diorama

DIORAMA_SUITE(GitTest)

#include "git_test.moc"
