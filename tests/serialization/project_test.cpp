#include "serialization/export.h"
#include "serialization/game.h"
#include "serialization/new_project.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

namespace diorama {
namespace {

constexpr const char* kSquare =
    "{'id': 'a', 'policies': ['render'], 'components': {'mesh': {'source': 'art/square.gltf'}}}";

std::string problemsOf(const fs::path& path) {
    Diagnostics diagnostics;
    if (const std::optional<Target> target = resolveTarget(path, diagnostics)) {
        checkTarget(builtinSchema(), *target, diagnostics);
    }
    return textOf(diagnostics);
}

std::string problemsWithSettings(const std::string& settings) {
    const Folder folder;
    folder.write("diorama.json", jsonText("{'diorama': 1,\n" + settings + "}"));
    folder.write("main.scene.json", sceneText("{'id': 'a', 'policies': ['render']}"));
    return problemsOf(folder.path());
}

std::string exportProblems(const fs::path& path, const fs::path& destination) {
    Diagnostics diagnostics;
    exportTarget(builtinSchema(), resolveTarget(path, diagnostics).value(), destination, diagnostics);
    return textOf(diagnostics);
}

} // namespace

class ProjectTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void pathsStartAtTheNearestProject() {
        const Folder folder;
        writeSquare(folder, "art/");
        const fs::path scene = folder.write("levels/one.scene.json", sceneText(kSquare));
        VERIFY_CONTAINS(problemsOf(scene), "art/square.gltf");

        folder.write("diorama.json", "{}");
        QCOMPARE(problemsOf(scene), "");
    }

    void settingsShapeTheWorld() {
        QCOMPARE(
            problemsWithSettings("'policies': ['render'], 'pipeline': ['transforms', {'draw': ['cameras']}]"),
            "");
        VERIFY_CONTAINS(problemsWithSettings("'pipeline': ['cameras', 'transforms'], 'policies': ['render']"),
                        "diorama.json:2:1: error: pipeline: the system 'cameras' needs 'world_matrices'");
        VERIFY_CONTAINS(problemsWithSettings("'pipeline': [3]"), "a stage is a name");
        VERIFY_CONTAINS(problemsWithSettings("'policies': ['light']"), "does not allow the policy 'render'");
        VERIFY_CONTAINS(problemsWithSettings("'main': 'mian.scene.json'"), "did you mean 'main.scene.json'?");
    }

    void checkingAProjectCoversAllItsScenes() {
        const Folder folder;
        QVERIFY(createProject(folder.path(), builtinSchema()));
        folder.write("levels/two.scene.json", sceneText(kSquare));

        VERIFY_CONTAINS(problemsOf(folder.path()), "two.scene.json:2:");
        QCOMPARE(problemsOf(folder / "main.scene.json"), "");
    }

    void exportsAProjectLessHiddenAndIgnoredFiles() {
        const Folder folder;
        folder.write("diorama.json", "{}");
        folder.write(".gitignore", "*.tga\n!keep.tga\n/drafts/\n");
        writeSquare(folder, "art/");
        for (const char* name :
             {"art/a.tga", "art/keep.tga", "drafts/x.png", "art/drafts/y.png", ".git/config"}) {
            folder.write(name, "");
        }
        const fs::path scene = folder.write("one.scene.json", sceneText(kSquare));

        // Twice, since the second export must not contain the first.
        QCOMPARE(exportProblems(scene, folder / "out"), "");
        QCOMPARE(exportProblems(scene, folder / "out"), "");

        QCOMPARE(listFiles(folder / "out", 100),
                 (Names{"art/colors.png", "art/drafts/y.png", "art/keep.tga", "art/square.bin",
                        "art/square.gltf", "diorama.json", "one.scene.json"}));
        QVERIFY(!fs::exists(folder / "out/.git"));
        QCOMPARE(json(folder.read("out/diorama.json"))["main"], Value("one.scene.json"));
    }

    void exportsALoneSceneWithOnlyWhatItNeeds() {
        const Folder folder;
        writeSquare(folder, "art/");
        folder.write("diary.txt", "");

        QCOMPARE(exportProblems(folder.write("one.scene.json", sceneText(kSquare)), folder / "out"), "");
        fs::remove_all(folder / "art");

        QCOMPARE(problemsOf(folder / "out"), "");
        QVERIFY(!fs::exists(folder / "out/diary.txt"));
    }

    void anExportKeepsWhatWasEditedInIt() {
        const Folder folder;
        const fs::path scene = folder.write("one.scene.json", sceneText(""));
        QCOMPARE(exportProblems(scene, folder / "out"), "");
        folder.write("out/one.scene.json", "edited");

        VERIFY_CONTAINS(exportProblems(scene, folder / "out"), "not as an export left it");
        QCOMPARE(folder.read("out/one.scene.json"), "edited");
    }

    void theOtherScenesOfAnExportGetTheirFilesAndTheirErrorsAreTold() {
        const Folder folder;
        folder.write("diorama.json", "{}");
        folder.write(".gitignore", "art/");
        writeSquare(folder, "art/");
        folder.write("two.scene.json", sceneText(kSquare));
        folder.write("three.scene.json", "{");

        VERIFY_CONTAINS(exportProblems(folder.write("one.scene.json", sceneText("")), folder / "out"),
                        "three.scene.json:1:2: warning:");
        QCOMPARE(problemsOf(folder / "out/two.scene.json"), "");
    }

    void anExportRefusesErrorsAndOtherPeoplesFiles() {
        const Folder folder;
        const fs::path scene = folder.write("one.scene.json", sceneText(kSquare));
        VERIFY_CONTAINS(exportProblems(scene, folder / "out"), "mesh.source");
        QVERIFY(!fs::exists(folder / "out"));

        writeSquare(folder, "art/");
        folder.write("out/one.scene.json", "precious");
        VERIFY_CONTAINS(exportProblems(scene, folder / "out"), "would overwrite 'one.scene.json'");
        QCOMPARE(folder.read("out/one.scene.json"), "precious");
    }

    void anExportFollowsNoLinkOutAndDeletesOnlyItsOwnFiles() {
        const Folder folder;
        writeSquare(folder, "art/");
        const fs::path scene = folder.write("one.scene.json", sceneText("{'prefab': 'part.scene.json'}"));
        folder.write("part.scene.json", sceneText(kSquare));
        folder.write("elsewhere/keep.txt", "mine");
        fs::create_directories(folder / "out");
        fs::create_directory_symlink("../elsewhere", folder / "out/art");
        VERIFY_CONTAINS(exportProblems(scene, folder / "out"), "leads out of the folder");
        QCOMPARE(listFiles(folder / "elsewhere", SIZE_MAX), Names{"keep.txt"});

        fs::remove(folder / "out/art");
        QCOMPARE(exportProblems(scene, folder / "out"), "");
        QCOMPARE(problemsOf(folder / "out"), "");

        folder.write("out/art/notes.txt", "mine");
        folder.write("out/art/colors.png", "painted over");
        folder.write("one.scene.json", sceneText(""));
        QCOMPARE(exportProblems(scene, folder / "out"), "");
        QCOMPARE(listFiles(folder / "out", SIZE_MAX),
                 (Names{"art/colors.png", "art/notes.txt", "diorama.json", "one.scene.json"}));
    }
};

} // namespace diorama

DIORAMA_SUITE(ProjectTest)
#include "project_test.moc"
