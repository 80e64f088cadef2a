#include "serialization/export.h"
#include "tests/support/program.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

namespace diorama {
namespace {

/// A project in the folder "game", whose exports go to "out".
struct Shipping : Folder {
    explicit Shipping(const Names& emptyFiles, const std::string& settings = "{}",
                      const std::string& entities = {}) {
        write("game/diorama.json", jsonText(settings));
        write("game/main.scene.json", sceneText(entities));
        for (const std::string& path : emptyFiles) {
            write("game/" + path, "");
        }
    }

    /// Less the two files that every export has.
    Names exported(bool usedOnly = false) {
        Diagnostics diagnostics;
        std::vector<LeftOut> left;
        exportTarget(builtinSchema(), resolveTarget(path() / "game", diagnostics).value(), path() / "out",
                     diagnostics, {}, {usedOnly, [&](const LeftOut& each) { left.push_back(each); }});
        problems = textOf(diagnostics);
        leftOut = fmt::to_string(fmt::join(describeLeftOut(left), "\n"));

        Names files = listFiles(path() / "out", SIZE_MAX);
        std::erase_if(files, [](const std::string& file) {
            return file == "diorama.json" || file == "main.scene.json";
        });
        return files;
    }

    std::string problems;
    std::string leftOut;
};

} // namespace

class ExportTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void itTakesOnlyGameFilesAndLicencesAndSaysWhatItLeft() {
        Shipping game({"a.png", "b.lua", "LICENSE", "art/Credits.txt", "LICENSE~", "license.key", "key.pem",
                       "ship.blend1", "main.scene.json.orig", "stray.bin", ".env"});
        writeSquare(game, "game/art/");

        QCOMPARE(game.exported(), (Names{"LICENSE", "a.png", "art/Credits.txt", "art/colors.png",
                                         "art/square.bin", "art/square.gltf", "b.lua"}));
        VERIFY_CONTAINS(game.leftOut,
                        "key.pem, license.key, main.scene.json.orig, ship.blend1, stray.bin (no game reads");
        VERIFY_CONTAINS(game.leftOut, ".env (it is hidden)");
    }

    void aKeyThatAScriptMentionsStaysBehind() {
        Shipping game({"key.pem"}, "{}",
                      "{'id': 'a', 'policies': ['script'], 'components': {'script': [{'source': 'a.lua'}]}}");
        game.write("game/a.lua", "-- signed with 'key.pem'\nreturn {}");
        QCOMPARE(game.exported(), Names{"a.lua"});
    }

    void gitDecidesWhatIsIgnored() {
        const std::string slow(60, 'a');
        Shipping game(
            {"above.png", "excluded.png", "marked.png", "art/own.png", "own.png", "kept.png", slow + ".png"});
        QCOMPARE(runProgram("git", {"init", "-q"}, game.path()).status, 0);
        game.write(".gitignore", "game/above.png\n*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*a*b\n");
        game.write(".git/info/exclude", "excluded.png\n");
        game.write("game/.gitignore", "\xEF\xBB\xBFmarked.png\r\n");
        game.write("game/art/.dioramaignore", "\xEF\xBB\xBF*.png\r\n");

        QCOMPARE(game.exported(), (Names{slow + ".png", "kept.png", "own.png"}));
        VERIFY_CONTAINS(game.leftOut, "above.png, art/own.png, excluded.png, marked.png (git or");
    }

    void aProjectThatItsRepositoryIgnoresIsExportedWhole() {
        Shipping game({"a.png"});
        QCOMPARE(runProgram("git", {"init", "-q"}, game.path()).status, 0);
        game.write(".gitignore", "*\n");
        QCOMPARE(game.exported(), Names{"a.png"});
    }

    void includeAddsFilesButNoWildcardTakesAnIgnoredOne() {
        Shipping game(
            {"data/a.csv", "data/deep/b", "c.txt", "secret.txt", "baked/d.bin", "baked/e.log", "f.log"},
            "{'include': ['data/', '*.txt', 'baked/*.bin']}");
        game.write("game/.gitignore", "secret.txt\nbaked/\n*.log\n");
        QCOMPARE(game.exported(), (Names{"baked/d.bin", "c.txt", "data/a.csv", "data/deep/b"}));
    }

    void noLinkIsFollowedOut() {
        Shipping game({".secret", "real.png"});
        game.write("private/a.png", fourColorPng());
        fs::create_symlink("../private/a.png", game / "game/out.png");
        fs::create_symlink(".secret", game / "game/hidden.png");
        fs::create_symlink("real.png", game / "game/within.png");
        fs::create_directory_symlink("../private", game / "game/art");
        QCOMPARE(game.exported(), (Names{"real.png", "within.png"}));
        VERIFY_CONTAINS(game.leftOut, "art/, hidden.png, out.png (it is a link");

        game.write(
            "game/main.scene.json",
            sceneText(
                "{'id': 'a', 'policies': ['render'], 'components': {'material': {'texture': 'art/a.png'}}}"));
        QCOMPARE(game.exported(), (Names{"real.png", "within.png"}));
        VERIFY_CONTAINS(game.problems, "art/a.png: error: the game needs it, but a link there leads out");
    }

    void usedOnlyFollowsScriptsScenesAndProperties() {
        Shipping game({"skin.png", "unused.png", "LICENSE"}, "{}",
                      "{'id': 'a', 'policies': ['script'], 'components': {'script': [{'source': 'a.lua', "
                      "'properties': {'skin': 'skin.png'}}]}}");
        game.write("game/a.lua", "return {properties = {skin = {type = 'texture'}}, onStart = function() "
                                 "world:load('two.scene.json') end}");
        game.write(
            "game/two.scene.json",
            sceneText(
                "{'id': 'a', 'policies': ['render'], 'components': {'mesh': {'source': 'square.gltf'}}}"));
        game.write("game/draft.scene.json", "{ broken");
        writeSquare(game, "game/");

        QCOMPARE(game.exported(true), (Names{"LICENSE", "a.lua", "colors.png", "skin.png", "square.bin",
                                             "square.gltf", "two.scene.json"}));
        VERIFY_CONTAINS(game.leftOut, "draft.scene.json, unused.png (the game does not use it)");
    }

    void patternsMeanWhatTheyMeanToGit() {
        const Names files{"a.png",     "ab.png",       "a-b.png",     "a b.png", "x/a.png", "x/b.png",
                          "x/y/a.png", "x/y/keep.png", "x/y/z/c.png", "q*.png",  "y/b.png", "B.png"};
        for (const char* rules : {"*.png\n!a*", "a*b.png", "*-*", "* *", "/a.png", "x/", "x/*\n!x/y",
                                  "x/**/a.png", "**/y/", "x/**/**/**/c.png", "[ab].png", "[*a].png",
                                  "q\\*.png", "*.png  \r\n!*/\r\n", "y", "?.png\n!/B.png", "x/y/*\n"}) {
            Shipping game(files);
            QCOMPARE(runProgram("git", {"init", "-q"}, game.path()).status, 0);
            game.write("game/.gitignore", rules);
            game.write("game/x/y/.gitignore", "!keep.png\n");

            const QString listed = QString::fromStdString(
                runProgram("git", {"ls-files", "-o", "--exclude-standard", "*.png"}, game / "game").out);
            const Names exported = game.exported();
            QCOMPARE(rules + fmt::format(": {}", fmt::join(exported, "\n")),
                     rules + (": " + listed.trimmed().toStdString()));
        }
    }

    void aCommentOrANoteBringsNoFileAlong() {
        Shipping game({"private/a.png", "private/keys.lua", "private/used.lua"}, "{}",
                      "{'id': 'a', 'note': 'private/a.png', 'policies': ['script'], 'components': {'script': "
                      "[{'source': 'a.lua'}]}} /* 'private/a.png' */");
        game.write("game/.gitignore", "private/\n");
        game.write(
            "game/a.lua",
            "-- require 'private.keys'\n--[[ it's\n'private/a.png' ]] require 'private.used' return {}");
        QCOMPARE(game.exported(), (Names{"a.lua", "private/used.lua"}));
    }

    void aLicenceIsKnownByItsWholeName() {
        const Names licences{"COPYING.LESSER",         "Inter-OFL.txt", "LICENSE-APACHE-2.0",
                             "LICENSES/CC-BY-4.0.txt", "License.rst",   "THIRD_PARTY_NOTICES.md",
                             "art/kit_license.txt"};
        Shipping game({"license_server_password.txt", "credits_card_numbers.txt", "termination_notice.pdf",
                       "coauthors.md", "LICENSE.bak", "main_BACKUP_1234.scene.json"});
        for (const std::string& path : licences) {
            game.write("game/" + path, "");
        }
        QCOMPARE(game.exported(), licences);
    }
};

} // namespace diorama

DIORAMA_SUITE(ExportTest)
#include "export_test.moc"
