#include "tests/support/playing.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

namespace diorama {
namespace {

/// The programs and what they come with, away from the build.
void install(const Folder& folder) {
    fs::create_directories(folder / "installed");
    fs::copy(DIORAMA_PROGRAM_DIR, folder / "installed/bin");
    fs::copy(DIORAMA_PROGRAM_DIR "/../share", folder / "installed/share", fs::copy_options::recursive);
}

} // namespace

class ShippingTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anExportedGameStartsByItselfFromAnywhere() {
        const Folder folder;
        install(folder);
        folder.write("hello.lua", scriptWith("onStart", "print('hello')"));
        folder.write("a.scene.json", sceneText(scripted("a", {"hello.lua"})));
        QCOMPARE(runProgram(QString::fromStdString(folder / "installed/bin/diorama"),
                            {"export", "a.scene.json", "-o", "out", "--player"}, folder.path())
                     .errors,
                 "");
        fs::remove_all(folder / "installed");
        fs::rename(folder / "out", folder / "a game");

        const QString player = QString::fromStdString(folder / "a game/diorama-player");
        QCOMPARE(runProgram(player, {"--headless"}, "/").out, "hello\n");

        const std::string libraries = runProgram("ldd", {player}, "/").out;
        VERIFY_CONTAINS(libraries, "a game/diorama-player.libs/liblua");
        QVERIFY(libraries.find("libQt") == std::string::npos &&
                libraries.find("assimp") == std::string::npos);
        VERIFY_CONTAINS(folder.read("a game/diorama-player.libs/licences.txt"), "==== liblua5.4-0 ====");
    }

    void aSceneWithErrorsGetsNoPlayer() {
        const Folder folder;
        folder.write("a.scene.json", sceneText("{'policies': ['rendr']}, {'active': 3}"));
        const Outcome outcome = runDiorama("export a.scene.json -o out --player", folder.path());

        QCOMPARE(outcome.status, 1);
        QCOMPARE(std::ranges::count(outcome.errors, '\n'), 2);
        QVERIFY(!fs::exists(folder / "out"));
    }

    void theReferencePageIsUpToDate() {
        QVERIFY2(runDiorama("schema --markdown", DIORAMA_SOURCE_DIR).out ==
                     readFile(DIORAMA_SOURCE_DIR "/docs/reference.md"),
                 "run: build/bin/diorama schema --markdown > docs/reference.md");
    }

    void theShellCompletesCommandsAndOptions() {
        const auto completed = [](const QString& words) {
            const QString script =
                "source installer/share/bash-completion/completions/diorama; COMP_WORDS=(diorama %1); "
                "COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _diorama \"$0\"; echo ${COMPREPLY[*]}";
            return runProgram("bash", {"-c", script.arg(words), DIORAMA_PROGRAM_DIR "/diorama"},
                              DIORAMA_SOURCE_DIR)
                .out;
        };

        QCOMPARE(completed("ex"), "explain export\n");
        QCOMPARE(completed("export --p"), "--player\n");
    }
};

} // namespace diorama

DIORAMA_SUITE(ShippingTest)

#include "shipping_test.moc"
