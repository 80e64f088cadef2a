#include "assets/image.h"
#include "engine/scene/diff.h"
#include "engine/spatial/placements.h"
#include "engine/world/mirror.h"
#include "serialization/journal_format.h"
#include "serialization/migrations.h"
#include "serialization/reports.h"
#include "serialization/scene_writer.h"
#include "tests/support/playing.h"
#include "tests/support/program.h"
#include "tests/support/random_edits.h"
#include "tests/support/suite.h"

#include "serialization/atomic_file.h"
#include <rapidcheck.h>
#include <unistd.h>

namespace diorama {
namespace {

std::string resaved(const std::string& text) {
    Diagnostics diagnostics;
    const Schema schema = builtinSchema();
    const std::optional<SceneFile> file = readScene({"a.scene.json", text}, schema, diagnostics);
    return textOf(diagnostics) + (file ? writeScene(file->scene, schema) : "");
}

std::string checked(const std::string& text) {
    const Folder folder;
    writeSquare(folder, "models/");
    folder.write("a.scene.json", text);
    return runDiorama("check a.scene.json", folder.path()).errors;
}

std::string lightWith(const std::string& fields) {
    return sceneText("{'id': 'a', 'policies': ['light'], 'components': {'light':\n{" + fields + "\n}}}");
}

} // namespace

class UntidyFilesTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void letterCaseBackslashesAndNullsReadAsInACleanFile() {
        const std::string clean =
            sceneText("{'id': 'a', 'name': 'A', 'policies': ['light', 'render', 'script'], 'components': "
                      "{'light': {'enabled': false, 'type': 'spot', 'range': 1},"
                      "'mesh': {'source': 'models/box.glb'}, 'script': [{'source': 'a/b.lua'}]}}, {'id': "
                      "'b', 'parent': 'a', 'prefab': 'p/q.scene.json', 'overrides': {'X': {'components': "
                      "{'script': {'K': {'enabled': true}}}}}}");
        const std::string untidy =
            jsonText("{'Diorama': 1.0, 'ENTITIES': [{'ID': 'a', 'Name': 'A', 'parent': null, 'active': null, "
                     "'prefab': null, 'Policies': ['Light', 'RENDER', 'script'], 'Components': {"
                     "'Light': {'Enabled': false, 'Type': 'Spot', 'Range': 1.0, 'color': null}, 'camera': "
                     "null, 'mesh': {'source': 'models\\\\box.glb'}, 'Script': [{'Source': 'a\\\\b.lua', "
                     "'key': null}]}},\r\n"
                     "{'id': 'b', 'Parent': 'a', 'Prefab': 'p\\\\q.scene.json', 'Overrides': {'X': "
                     "{'Components': {'Script': {'K': {'Enabled': true}}}}}}]}");
        QCOMPARE(resaved(untidy), resaved(clean));
    }

    void anExactMatchWinsOverAnotherLetterCase() {
        VERIFY_CONTAINS(resaved(lightWith("'Range': 1, 'range': 2")), jsonText("{'range': 2, 'Range': 1}"));
        VERIFY_CONTAINS(checked(lightWith("'Range': 1, 'range': 2")), "light.Range: unknown field");
        VERIFY_CONTAINS(checked(lightWith("'Range': 'far'")), ":3:2: error: entity 'a': light.range:");
    }

    void aProjectAndItsLuaMayComeFromWindows() {
        const Folder folder;
        folder.write("diorama.json",
                     "\xEF\xBB\xBF" + jsonText("{'Diorama': 1,\r\n'Main': 'l\\\\a.scene.json', 'Plugins': "
                                               "['p\\\\h.lua'], 'Policies': ['Script', 'Mortal']}"));
        folder.write("p/h.lua", "\xEF\xBB\xBF-- health\r\necs.component('health', {max = "
                                "1})\r\necs.policy('mortal', {components = {'health'}})\r\n");
        folder.write("p/m.lua", "\xEF\xBB\xBFreturn [[a\r\nb]]\r\n");
        folder.write("s.lua", "\xEF\xBB\xBFreturn {\r\nonStart = function(self) "
                              "print(self.entity.health.max, require 'p.m') end}\r\n");
        folder.write("l/a.scene.json", sceneText("{'policies': ['MORTAL', 'script'], 'components': "
                                                 "{'Health': {'Max': 7}, 'script': [{'source': 's.lua'}]}}"));

        const Outcome outcome = runDiorama("run . --headless", folder.path());
        QCOMPARE(outcome.errors, "");
        QCOMPARE(outcome.out, "7\ta\nb\n");
    }

    void eachSlipIsNamedWithItsPlace() {
        VERIFY_CONTAINS(checked(lightWith("'range': 1,")),
                        ":3:12: error: bad JSON: a comma follows the last item");
        VERIFY_CONTAINS(checked(lightWith("\n<<<<<<< HEAD")),
                        ":4:1: error: the file has an unsettled merge conflict");
        VERIFY_CONTAINS(checked(lightWith("'range': 1, 'range': 2")),
                        jsonText(":3:14: error: the key 'range' is repeated"));
        VERIFY_CONTAINS(
            checked(lightWith("'range': '2'")),
            R"(:3:2: error: entity 'a': light.range: expected a number, found the text "2"; remove the quotes)");
        VERIFY_CONTAINS(checked(lightWith("'range': 1e39")),
                        ":3:2: error: entity 'a': light.range: 1e+39 is beyond what a 32-bit float holds");
        VERIFY_CONTAINS(checked(lightWith("'range': 1e999")),
                        ":3:11: error: this number is beyond what a float holds");
        VERIFY_CONTAINS(checked(lightWith("'type': 'R\xE4ume'")), ":3:13: error: this text is not UTF-8");
        VERIFY_CONTAINS(checked(jsonText("{'asset': {'version': '2.0'}}")), "it looks like a glTF model");
        VERIFY_CONTAINS(checked(jsonText("{'asset': {}}")), ":1:1: error: this is not a scene");

        const auto showing = [](const std::string& path) {
            return checked(
                sceneText("{'policies': ['render'], 'components': {'mesh': {'source': '" + path + "'}}}"));
        };
        VERIFY_CONTAINS(showing("models/Square.gltf"), "'square.gltf' differs only in letter case");
        VERIFY_CONTAINS(showing("Models/square.gltf"), "'models' differs only in letter case");
    }

    void aHugeFileOrPictureIsRefusedUnread() {
        const Folder folder;
        fs::resize_file(folder.write("a.scene.json", ""), kLargestFile);
        VERIFY_CONTAINS(runDiorama("check a.scene.json", folder.path()).errors,
                        "it has 2048 MiB, and files must be smaller than 2048 MiB");

        // Only the header says so: bytes 16 to 19 are the width.
        std::string png = fourColorPng();
        png[17] = 1;
        VERIFY_CONTAINS(decodeImage(png).error(), "it is 65538x2, and the limit is 16384");
    }

    void aChainOfAHundredThousandLoadsTogglesSavesAndGoes() {
        constexpr std::size_t kDepth = 100'000;
        std::string entities = "{'id': '0', 'policies': ['render']}";
        for (std::size_t level = 1; level < kDepth; ++level) {
            entities +=
                fmt::format(", {{'id': '{}', 'parent': '{}', 'policies': ['spatial']}}", level, level - 1);
        }

        Stage stage;
        Scene scene = sceneOf(entities);
        Mirror mirror(scene, stage.world);
        const Entity last = stage[std::to_string(kDepth - 1)];
        QVERIFY(mirror.apply(Edits{SetValue{"0", {"active"}, false},
                                   SetValue{"0", fieldPath("transform", "position"), json("[1, 2, 3]")}}));
        QVERIFY(!stage.world.activeInHierarchy(last));
        QCOMPARE(Near(worldMatrixOf(stage.world, last)[3]), Near(1, 2, 3));

        const std::string text = writeScene(scene, stage.schema);
        QVERIFY(resaved(text) == text);

        const Edits undo = mirror.apply(Edits{RemoveEntity{"0"}}).value();
        QCOMPARE(stage.world.size(), 0U);
        QVERIFY(mirror.apply(undo));
        QCOMPARE(stage.world.size(), kDepth);
    }

    void whateverIsSavedLoadsAsItWas() {
        QVERIFY(rc::check([](const std::vector<std::uint64_t>& seeds) {
            Stage stage;
            Scene scene = sceneOf("{'id': 'a'}, {'id': 'b', 'parent': 'a'}");
            Mirror mirror(scene, stage.world);
            for (const std::uint64_t seed : seeds) {
                mirror.apply(Edits{editFrom(seed)});
            }

            Stage again;
            Diagnostics diagnostics;
            const std::string text = writeScene(scene, stage.schema);
            Scene loaded = readScene({"", text}, stage.schema, diagnostics).value().scene;
            const Mirror reference(loaded, again.world);
            RC_ASSERT(writeScene(loaded, stage.schema) == text);
            RC_ASSERT(dumpJson(again.world) == dumpJson(stage.world));
        }));
    }

    void migrationsRunInOrderFromTheFilesVersion() {
        const std::array<Migration, 2> steps{
            [](const Scene&) {
                return Edits{SetValue{"a", {"name"}, "two"}};
            },
            [](const Scene& older) {
                return Edits{SetValue{"a", {"name"}, older.find("a")->name + ", three"}};
            }};

        for (const auto& [version, name] : {std::pair(1, "two, three"), {2, "old, three"}, {3, "old"}}) {
            Scene scene = sceneOf("{'id': 'a', 'name': 'old'}");
            QVERIFY(migrate(scene, version, steps));
            QCOMPARE(scene.find("a")->name, name);
        }
    }

    /// The files there are never changed. A later release may add to a dump, but takes nothing from it.
    void whatEachVersionSavedStillOpensWhole() {
        const auto holds = [](const auto& self, const Value& now, const Value& then) -> bool {
            const Names steps = stepsOf(then);
            return steps.empty() ? now == then : std::ranges::all_of(steps, [&](const std::string& step) {
                return self(self, valueBelow(now, step).value_or("missing"), *valueBelow(then, step));
            });
        };

        const fs::path frozen = DIORAMA_SOURCE_DIR "/tests/serialization/frozen";
        QVERIFY(fs::exists(frozen / std::to_string(kFormatVersion)));

        for (const fs::directory_entry& entry : fs::directory_iterator(frozen)) {
            const fs::path& project = entry.path();
            const Outcome outcome = runDiorama("run . --headless --frames 0 --dump -", project);
            QCOMPARE(outcome.errors, "");

            Diagnostics diagnostics;
            const Value then = readJson({"", readFile(project / "world.json").value()}, diagnostics).value();
            QVERIFY(!then["entities"].items().empty());
            QVERIFY(holds(holds, readJson({"", outcome.out}, diagnostics).value(), then));
        }
    }

    void aJournalOfTheFirstReleaseStillReplays() {
        const Scene scene =
            replayJournal(
                readFile(DIORAMA_SOURCE_DIR "/tests/serialization/frozen/1/crashed.journal").value())
                .value()
                .after;

        // That release let a script cut a name in the middle of a letter, and wrote it so.
        Names names;
        scene.forEach([&](Scene::Node, const SceneEntity& entity) { names.push_back(entity.name); });
        QCOMPARE(names, (Names{"A", "\uFFFD", "A 2", "\uFFFD", "Größe"}));
        QCOMPARE(scene.find("a")->components, json("{'light': {'range': 3}}"));
        QVERIFY(scene.find("a")->active);
    }

    void aJournalOfTheSecondReleaseStillReplays() {
        const Scene scene =
            replayJournal(
                readFile(DIORAMA_SOURCE_DIR "/tests/serialization/frozen/1-showcase/crashed.journal").value())
                .value()
                .after;

        Names names;
        scene.forEach([&](Scene::Node, const SceneEntity& entity) { names.push_back(entity.name); });
        QCOMPARE(names, (Names{"A", "Größe"}));
        QCOMPARE(scene.find("a")->components["spline"]["points"].items()[1], json("{'position': [1, 2, 3]}"));
    }

    void aSaveIntoAReadOnlyFolderSaysWhyAndLeavesTheFile() {
        constexpr uid_t kNobody = 65534;
        const Folder folder;
        const fs::path file = folder.write("a.scene.json", "old");
        fs::permissions(folder.path(), fs::perms(0555));

        // Root may write anywhere.
        const uid_t user = geteuid();
        QCOMPARE(seteuid(user == 0 ? kNobody : user), 0);
        const Result<void> saved = writeAtomically(file, "new");
        QCOMPARE(seteuid(user), 0);
        fs::permissions(folder.path(), fs::perms::owner_all);

        QVERIFY(!saved);
        VERIFY_CONTAINS(saved.error(), "Permission denied");
        QCOMPARE(folder.read("a.scene.json"), "old");
    }
};

} // namespace diorama

DIORAMA_SUITE(UntidyFilesTest)

#include "untidy_files_test.moc"
