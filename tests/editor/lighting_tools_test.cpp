#include "engine/light_volume/bake_file.h"
#include "engine/light_volume/components.h"
#include "engine/particles/emitters.h"
#include "tests/editor/workshop.h"
#include "tests/support/brushwork.h"
#include "tests/support/program.h"
#include "tests/support/scenery.h"
#include "tests/support/suite.h"

namespace diorama {

namespace {

std::string brushRoom(const std::string& volume) {
    return brushAt("room", {0, 1.5f, 0}, {6, 3, 6}, "'wall': 0.2") +
           brushAt("door", {3, 1.2f, 0}, {1, 2, 1}, "'subtract': true") +
           placed("volume", "light_volume", {0, 1.5f, 0}, volume);
}

std::uint64_t bakedDigest(Workshop& editor) {
    const auto* baked = editor.world().get<BakedLight>(editor.world().find("volume"));
    return baked != nullptr && baked->probes ? baked->probes->digest : 0;
}

bool statusIs(const Workshop& editor, const char* text) {
    return editor.shown("bake.text") != nullptr && editor.text("bake.text").starts_with(text);
}

} // namespace

class LightingToolsTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theEditorBakesWhatTheCommandLineWould() {
        Workshop editor(brushRoom("'size': [6, 3, 6], 'samples': 64"));
        EVENTUALLY_VERIFY(bakedDigest(editor) != 0 && statusIs(editor, "The light is baked"));
        const std::uint64_t first = bakedDigest(editor);

        editor.clickRow("door");
        editor.enter("transform.position", "1.3", 2);
        EVENTUALLY_VERIFY(bakedDigest(editor) != first && bakedDigest(editor) != 0);
        Driver::press(QKeySequence::Save);

        const std::string path = bakePathOf(editor.world(), editor.world().find("volume"));
        const std::string made = editor.folder.read(path);
        VERIFY_CONTAINS(runDiorama("bake scene.scene.json", editor.folder.path()).errors, "is up to date");
        runDiorama("bake scene.scene.json --force", editor.folder.path());
        QVERIFY(editor.folder.read(path) == made);

        Driver::press(Qt::Key_F5);
        QVERIFY(editor.source().isPlaying());
        EVENTUALLY_VERIFY(bakedDigest(editor) != 0);
    }

    void anExportBakesWhatIsUnsavedAndWhatWasNeverOpened() {
        const std::string room = brushRoom("'size': [6, 3, 6], 'samples': 64");
        Driver editor(
            room, builtinSchema(),
            {{"diorama.json", R"({"main": "scene.scene.json"})"}, {"cellar.scene.json", sceneText(room)}});
        editor.source().submit(
            {"Move", {SetValue{"door", fieldPath("transform", "position"), json("[3, 1.2, 1]")}}});

        const Folder out;
        QCOMPARE(textOf(editor.window.exporter().exportTo(out / "game", "")), "");
        const std::string problems = runDiorama("check game", out.path()).errors;
        QVERIFY2(problems.find("bake") == std::string::npos, problems.c_str());
        QCOMPARE(listFiles(out / "game" / kBakeFolder, 10).size(), 2U);
    }

    void aBakeCanBeCancelledAndTakenUpAgain() {
        Workshop editor(brushRoom("'size': [6, 3, 6], 'samples': 65536, 'spacing': 0.2"));
        EVENTUALLY_VERIFY(statusIs(editor, "Baking volume"));
        editor.click("bake.button");
        QVERIFY(statusIs(editor, "The baked light is stale") && !fs::exists(editor.folder / kBakeFolder));

        editor.source().submit(
            {"Coarser", {SetValue{"volume", componentPath("light_volume"), json("{'samples': 64}")}}});
        editor.click("bake.button");
        EVENTUALLY_VERIFY(bakedDigest(editor) != 0);
    }

    void eachPresetShowsAtOnceAndMovesWhileItIsSelected() {
        Workshop editor(brushAt("floor", {0, -0.5f, 0}, {9, 1, 9}));
        for (const char* name : {"Fire", "Smoke", "Sparks", "Dust"}) {
            editor.choose({"Entity", "Create", "Particles", name});
            QCOMPARE(textOf(editor.source().problemsOf(editor.idOf(name))), "");

            const auto oldest = [&] {
                std::vector<Sprite> sprites;
                editor.world()
                    .system<Emitters>()
                    ->find(editor.world().find(editor.idOf(name)))
                    ->listSprites(sprites);
                return sprites.at(0).position;
            };
            const glm::vec3 before = oldest();
            EVENTUALLY_VERIFY(oldest() != before);
        }
        QCOMPARE(editor.steps(), 4);
    }

    void aShadersParametersAreEditedAndItsFaultsAreListed() {
        const std::string shader =
            "uniform float height = 1.0;\nvoid vertex(inout Vertex v) { v.position.y *= height; }\n";
        Workshop editor(
            slab("pond", {}, glm::vec3(2), "'source': 'water.material.json'"),
            {{"water.glsl", shader}, {"water.material.json", jsonText("{'shader': 'water.glsl'}")}});
        editor.waitForAssets();
        editor.clickRow("pond");
        editor.enter("material.parameters.height", "2");
        QCOMPARE(editor.source().authored("pond").components["material"]["parameters"],
                 json("{'height': 2}"));

        editor.clickTile("water.material.json");
        editor.enter("parameters.parameters.height", "3");
        QCOMPARE(json(editor.folder.read("water.material.json"))["parameters"], json("{'height': 3}"));

        const auto lists = [&](const char* text) {
            return textOf(editor.source().problems(9)).find(text) != std::string::npos;
        };
        editor.folder.write("water.glsl", shader + "float broken() { return depth; }\n");
        EVENTUALLY_VERIFY(lists("water.glsl:3:1: error"));
        editor.folder.write("water.glsl", shader);
        EVENTUALLY_VERIFY(!lists("water.glsl"));
    }
};

} // namespace diorama

DIORAMA_SUITE(LightingToolsTest)

#include "lighting_tools_test.moc"
