#include "tests/support/playing.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

namespace diorama {
namespace {

/// A `diorama` of its own, so that it makes no difference whether the build has the web player.
class WebExporting {
public:
    WebExporting() {
        fs::create_directories(folder / "installed/bin");
        fs::copy(DIORAMA_PROGRAM_DIR "/diorama", folder / "installed/bin");
        folder.write("game/diorama.json", R"({"name": "<i>{{game}} & Sons"})");
        folder.write("game/hello.lua", scriptWith("onStart", "print('hello')"));
        folder.write("game/main.scene.json", sceneText(scripted("a", {"hello.lua"})));
    }

    /// The real page. `./dev web --check` plays the real engine.
    void addWebPlayer() const {
        const std::string web = "installed/share/diorama/web/";
        folder.write(web + "index.html", readFile(DIORAMA_SOURCE_DIR "/app/web/page/index.html").value());
        for (const char* name : {"player.js", "engine.bin", "licences.txt"}) {
            folder.write(web + name, name);
        }
    }

    Outcome run(const QString& destination = "site") const {
        return runProgram(QString::fromStdString(folder / "installed/bin/diorama"),
                          {"export", "game", "-o", destination, "--web"}, folder.path());
    }

    std::string nameStartingWith(std::string_view start) const {
        const Names names = listFiles(folder / "site", 100);
        return *std::ranges::find_if(names, [&](const std::string& name) { return name.starts_with(start); });
    }

    Folder folder;
};

std::string inflated(const std::string& bytes) {
    // Qt wants a guess at the size first.
    return qUncompress(QByteArray("\0\0\1\0", 4) + QByteArray::fromStdString(bytes)).toStdString();
}

} // namespace

class WebExportTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void withoutTheWebPlayerItSaysHowToGetIt() {
        const WebExporting exporting;
        const Outcome outcome = exporting.run();

        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.errors, "./dev web");
        QVERIFY(!fs::exists(exporting.folder / "site"));
    }

    void thePageNamesItsFilesAndKeepsTheTitleAsText() {
        const WebExporting exporting;
        exporting.addWebPlayer();
        QCOMPARE(exporting.run().errors, "");

        const std::string page = exporting.folder.read("site/index.html");
        VERIFY_CONTAINS(page, "<title>&#60;i&#62;{{game}} &#38; Sons</title>");
        for (const char* start : {"player-", "engine-", "game-"}) {
            VERIFY_CONTAINS(page, '"' + exporting.nameStartingWith(start) + '"');
        }

        const std::string script = exporting.folder.read("game/hello.lua");
        VERIFY_CONTAINS(inflated(exporting.folder.read("site/" + exporting.nameStartingWith("game-"))),
                        fmt::format("hello.lua{0}{1}{0}{2}", '\0', script.size(), script));
    }

    void aChangedGameGetsANewNameAndTheOldFileGoes() {
        const WebExporting exporting;
        exporting.addWebPlayer();
        QCOMPARE(exporting.run().status, 0);
        const std::string before = exporting.nameStartingWith("game-");

        exporting.folder.write("game/hello.lua", scriptWith("onStart", "print('again')"));
        QCOMPARE(exporting.run().status, 0);
        QVERIFY(exporting.nameStartingWith("game-") != before);
        QVERIFY(!fs::exists(exporting.folder / "site" / before));
    }

    void anEarlierExportWithinTheProjectIsNoPartOfTheGame() {
        const WebExporting exporting;
        exporting.addWebPlayer();
        QCOMPARE(runDiorama("export game -o game/site", exporting.folder.path()).status, 0);
        for (const char* destination : {"game/site", "game/export/web", "site"}) {
            QCOMPARE(exporting.run(destination).errors, "");
        }

        QCOMPARE(listFiles(exporting.folder / "site", 100), listFiles(exporting.folder / "game/site", 100));
    }

    void aScriptInUtf16IsToldToChangeItsEncoding() {
        const WebExporting exporting;
        exporting.addWebPlayer();
        exporting.folder.write("game/hello.lua", std::string("\xFF\xFEx\0", 4));
        VERIFY_CONTAINS(exporting.run().errors, "it is not UTF-8 text");
    }

    void aShaderThatOnlyTheDesktopTakesIsRefused() {
        const WebExporting exporting;
        exporting.addWebPlayer();
        exporting.folder.write(
            "game/main.scene.json",
            sceneText("{'policies': ['render'], 'components': {'material': {'shader': 'a.glsl'}}}"));
        exporting.folder.write("game/a.glsl", "void surface(inout Surface s) {\n  s.roughness = 1;\n}\n");

        QCOMPARE(runDiorama("check game", exporting.folder.path()).status, 0);
        VERIFY_CONTAINS(exporting.run().errors, "a.glsl:2:1: error: a browser would reject it");

        exporting.folder.write("game/a.glsl", "void surface(inout Surface s) {\n  s.roughness = 1.0;\n}\n");
        QCOMPARE(exporting.run().errors, "");
    }
};

} // namespace diorama

DIORAMA_SUITE(WebExportTest)

#include "web_export_test.moc"
