#include "serialization/git/git_setup.h"
#include "tests/support/outdoors.h"
#include "tests/support/playing.h"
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
    explicit Repository(const QString& setUp = "diorama git-setup") {
        shell("git init -q -b main && " + setUp);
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

    int merge(const std::string& base, const std::string& ours, const std::string& theirs,
              const std::string& file = "a.scene.json") const {
        for (const auto& [text, then] :
             {std::pair(base, "git checkout -qb other"), {theirs, "git checkout -q main"}, {ours, "true"}}) {
            write(file, text);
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

    void twoSculptedBranchesMergeUnlessTheyTouchOneTile() {
        const auto hillAt = [](int x, float height) {
            return sceneText(landWith([=](glm::ivec2 at) {
                return glm::distance(glm::vec2(at), glm::vec2(x, 10)) < 3 ? height : 0;
            }));
        };

        const Repository apart;
        QCOMPARE(apart.merge(hillAt(0, 0), hillAt(10, 0.5f), hillAt(50, 0.25f)), 0);
        const std::string merged = apart.read("a.scene.json");
        const Playing game("{'id': 'level', 'prefab': 'a.scene.json'}", {{"a.scene.json", merged}});
        QCOMPARE(std::round(drawnHeightAt(game.world(), -22, -22)), 10.0f);
        QCOMPARE(std::round(drawnHeightAt(game.world(), 18, -22)), 5.0f);
        QCOMPARE(apart.shell("diorama check a.scene.json && diorama fmt --check a.scene.json"), 0);

        const Repository together;
        QCOMPARE(together.merge(hillAt(0, 0), hillAt(10, 0.5f), hillAt(12, 0.25f)), 1);
        VERIFY_CONTAINS(runDiorama("check a.scene.json", together.path()).errors, "65x65 0,0");
    }

    void aConflictStopsGitAndFailsTheCheck() {
        const Repository repository;
        QCOMPARE(repository.merge(room(1, 10), room(2, 10), room(3, 20)), 1);

        const Outcome check = runDiorama("check a.scene.json", repository.path());
        QCOMPARE(check.status, 1);
        VERIFY_CONTAINS(check.errors, "entity 'Lamp': light.range: a merge conflict: ours is 2, theirs is 3");
        VERIFY_CONTAINS(repository.read("a.scene.json"), jsonText("{'range': 2, 'angle': 20}"));
    }

    void aRefusedMergeHoldsBothSidesAndCanBeMended() {
        const Repository repository;
        QCOMPARE(repository.merge(room(1, 10), room(2, 10), room(1, 20) + "oops"), 1);
        QCOMPARE(repository.shell("diorama check a.scene.json"), 1);
        QCOMPARE(repository.shell("diorama merge a.scene.json"), 1);

        QCOMPARE(repository.shell("sed -i s/oops// a.scene.json && diorama merge a.scene.json"), 0);
        VERIFY_CONTAINS(repository.read("a.scene.json"), jsonText("{'range': 2, 'angle': 20}"));
    }

    void aDriverThatIsMissingLeavesBothSides() {
        const Repository repository(
            "diorama git-setup && sed -i 's/ diorama merge/ missing-diorama merge/' .git/config");
        QCOMPARE(repository.merge(room(1, 10), room(2, 10), room(1, 20)), 1);

        VERIFY_CONTAINS(runDiorama("check a.scene.json", repository.path()).errors,
                        "run 'diorama merge' on it");
        VERIFY_CONTAINS(repository.read("a.scene.json"), room(2, 10));
        VERIFY_CONTAINS(repository.read("a.scene.json"), room(1, 20));
    }

    void theMarkersOfATextMergeAreMergedProperly() {
        const Repository repository("true");
        QCOMPARE(repository.merge(room(1, 10), room(2, 10), room(1, 20)), 1);
        const std::string marked = repository.read("a.scene.json");

        QCOMPARE(repository.shell("diorama merge a.scene.json"), 0);
        VERIFY_CONTAINS(repository.read("a.scene.json"), jsonText("{'range': 2, 'angle': 20}"));
        QCOMPARE(repository.read("a.scene.json.orig"), marked);

        // Away from git there is no base, so whatever differs is a conflict.
        const Folder elsewhere;
        elsewhere.write("a.scene.json", marked);
        VERIFY_CONTAINS(runDiorama("merge a.scene.json", elsewhere.path()).errors,
                        "ours is 10, theirs is 20");
    }

    void settingUpTwiceChangesNothing() {
        const Repository repository(
            "mkdir game && echo {} > game/diorama.json && printf '*.png binary' > game/.gitattributes");
        QVERIFY(needsGitSetup(repository / "game"));
        QCOMPARE(repository.shell("cd game && diorama git-setup"), 0);
        const std::string config = repository.read(".git/config");

        QCOMPARE(repository.shell("diorama git-setup game"), 0);
        QVERIFY(!needsGitSetup(repository / "game"));
        QCOMPARE(repository.read(".git/config"), config);
        QCOMPARE(repository.read("game/.gitattributes"),
                 "*.png binary\n*.scene.json merge=diorama\n*.material.json merge=diorama\n");

        QCOMPARE(repository.shell("diorama new fresh && grep -q merge=diorama fresh/.gitattributes"), 0);
        const Folder noClone;
        QCOMPARE(runDiorama("git-setup", noClone.path()).status, 1);
    }

    void changesThatFailOnlyTogetherAreAConflict() {
        const auto crate = [](const std::string& policies, const std::string& collider = {}) {
            return sceneText("{'id': 'c', 'policies': ['render', 'collider'" + policies +
                             "], 'components': {'collider': {" + collider + "}}}");
        };
        for (const std::string& theirs : {crate(", 'character'"), crate("", "'shape': 'mesh'")}) {
            const Repository repository;
            QCOMPARE(repository.merge(crate(""), crate(", 'rigidbody'"), theirs), 1);

            const Outcome check = runDiorama("check a.scene.json", repository.path());
            VERIFY_CONTAINS(check.errors, "a merge conflict");
            QCOMPARE(std::ranges::count(check.errors, '\n'), 1);
        }
    }

    void twoNewFilesOfOneNameAreAConflict() {
        const Repository repository;
        repository.write("ours", room(1, 10));
        repository.write("theirs", sceneText("{'id': 'other'}"));
        QCOMPARE(
            repository.shell(
                "git add . && git commit -qm start && git checkout -qb other && cp theirs a.scene.json && "
                "git add . && git commit -qm theirs && git checkout -q main && cp ours a.scene.json && "
                "git add . && git commit -qm ours && git merge --no-edit other"),
            1);
        VERIFY_CONTAINS(runDiorama("check a.scene.json", repository.path()).errors, "both sides have added");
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
        VERIFY_CONTAINS(folder.read("mine"), "<<<<<<< ours\n" + room(2, 10));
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

    void whatWasChangedByHandBesideTheMarkersIsKept() {
        const Repository repository("true");
        const auto rest = [](const char* name) {
            return fmt::format(
                ", {{'id': 'gap'}},\n\n\n{{'id': 'x', 'name': 'Old'}},\n\n\n{{'id': 'y', 'name': '{}'}}",
                name);
        };
        QCOMPARE(
            repository.merge(room(1, 10, rest("Y")), room(2, 10, rest("Y")), room(1, 20, rest("Theirs"))), 1);

        QCOMPARE(repository.shell("sed -i s/Old/Typed/ a.scene.json && diorama merge a.scene.json"), 0);
        for (const char* part : {"Typed", "Theirs", "'range': 2, 'angle': 20"}) {
            VERIFY_CONTAINS(repository.read("a.scene.json"), jsonText(part));
        }
    }

    void aNewUseOfAFileThatTheOtherSideRenamedIsAConflict() {
        const auto user = [](const char* id, const char* script) {
            return fmt::format(
                "{{'id': '{}', 'policies': ['script'], 'components': {{'script': [{{'source': '{}'}}]}}}}",
                id, script);
        };
        for (const QString merge :
             {"git merge --no-edit other", "git checkout -q other && git merge --no-edit main"}) {
            const Repository repository;
            repository.write("old.lua", "return {}");
            repository.write("a.scene.json", sceneText(user("a", "old.lua")));
            repository.shell(
                "git add . && git commit -qm base && git branch other && git mv old.lua new.lua && sed -i "
                "s/old/new/ a.scene.json && git commit -qam rename && git checkout -q other");
            repository.write("a.scene.json", sceneText(user("a", "old.lua") + ", " + user("b", "old.lua")));
            repository.shell("git commit -qam use && git checkout -q main");

            QCOMPARE(repository.shell(merge), 1);
            VERIFY_CONTAINS(repository.read("a.scene.json"),
                            "'old.lua', which the other has replaced by 'new.lua'");
        }
    }

    void aChildOfAMemberAgainstAnUnpackingIsAConflict() {
        const Repository repository;
        repository.write("p.scene.json", sceneText("{'id': 'm'}"));
        const std::string instance = "{'id': 'i', 'prefab': 'p.scene.json'}";
        QCOMPARE(repository.merge(sceneText(instance), sceneText("{'id': 'i'}, {'id': 'x', 'parent': 'i'}"),
                                  sceneText(instance + ", {'id': 'c', 'parent': 'i/m'}")),
                 1);
        VERIFY_CONTAINS(repository.read("a.scene.json"), "refer to 'i/m'");
    }

    void materialsMergeByField() {
        const auto material = [](int tiling, int scale) {
            return jsonText(fmt::format("{{'diorama': 1, 'tiling': {}, 'normal_scale': {}}}", tiling, scale));
        };

        const Repository clean;
        QCOMPARE(clean.merge(material(1, 1), material(2, 1), material(1, 3), "a.material.json"), 0);
        QCOMPARE(json(clean.read("a.material.json")), json(material(2, 3)));

        const Repository clashing;
        QCOMPARE(clashing.merge(material(1, 1), material(2, 1), material(4, 3), "a.material.json"), 1);
        VERIFY_CONTAINS(runDiorama("check a.material.json", clashing.path()).errors, "conflict");
    }
};

} // namespace diorama

DIORAMA_SUITE(GitTest)

#include "git_test.moc"
