#include "engine/render/components.h"
#include "serialization/json/member_edits.h"
#include "serialization/references.h"
#include "tests/support/arm.h"
#include "tests/support/gltf_builder.h"
#include "tests/support/picture.h"
#include "tests/support/playing.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

namespace diorama {
namespace {

std::string materialText(const std::string& fields) {
    return jsonText("{'diorama': 1, " + fields + "}");
}

/// A brush whose front fills the picture.
std::string paintedBrush(const std::string& material) {
    return entity("brush",
                  "'transform': {'position': [0, 0, -1]}, 'brush': {'size': [8, 8, 2]}, 'material': {" +
                      material + "}");
}

std::string userOfStone(const std::string& id, const std::string& fields = {}) {
    return "{'id': '" + id +
           "', 'policies': ['render'], 'components': {'material': {'source': 'stone.material.json', " +
           fields + "}}},";
}

PbrMaterial materialShownOn(const Playing& game, const char* id) {
    const World& world = game.world();
    return *world.get<Surface>(game[id])->over(world.get<LoadedModel>(game[id])->model->parts.at(0).material);
}

} // namespace

class MaterialTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyUserFollowsTheFileAndItsOwnFieldsWin() {
        Playing game(userOfStone("a") + userOfStone("b", "'roughness': 0.25"),
                     {{"stone.material.json", materialText("'roughness': 0.5, 'metallic': 1")}});
        game.folder.write("stone.material.json",
                          materialText("'roughness': 0.75, 'emission': '#ffffff', 'emission_strength': 3"));
        game.world().assets().rescan();

        QTRY_VERIFY_WITH_TIMEOUT(
            (game.world().takeAssetChanges(), materialShownOn(game, "a").roughness == 0.75f), 30'000);
        QCOMPARE(materialShownOn(game, "b").roughness, 0.25f);
        QCOMPARE(materialShownOn(game, "b").metallic, 0.0f);
        QCOMPARE(materialShownOn(game, "b").emission, glm::vec3(3));
        QCOMPARE(game.problems(), "");
    }

    void aFaceTakesItsSlotAndRepeatsByTheMetre() {
        const Picture picture(
            {kCamera, paintedBrush("'slots': [{'name': 'front', 'source': 'a.material.json'}]")},
            {{"a.material.json", materialText("'texture': 'half.png', 'unlit': true, 'tiling': 0.5")},
             {"half.png", pngOf({0xffffffff, 0xffffffff, 0x000000ff, 0x000000ff})}});

        QCOMPARE(picture.at(12, 50), picture.at(62, 50));
        QCOMPARE(picture.at(37, 50), picture.at(87, 50));
        QVERIFY(std::abs(picture.brightness(12, 50) - picture.brightness(37, 50)) > 200);
    }

    void alphaCutsOutOrBlends() {
        const auto centreWith = [](const std::string& fields) {
            return Picture(
                       {kCamera, paintedBrush("'source': 'a.material.json'")},
                       {{"a.material.json", materialText("'texture': 'veil.png', 'unlit': true, " + fields)},
                        {"veil.png", pngOf({0xffffff60})}})
                .brightness(50, 50);
        };

        QCOMPARE(centreWith("'alpha': 'opaque'"), 255);
        QCOMPARE(centreWith("'alpha': 'cutout'"), 0);
        QCOMPARE(centreWith("'alpha': 'cutout', 'cutoff': 0.2"), 255);
        QVERIFY(centreWith("'alpha': 'blend'") > 60 && centreWith("'alpha': 'blend'") < 200);
    }

    void aFaultNamesItsFilePlaceAndCause() {
        const Folder project;
        project.writeAll(
            {{"diorama.json", "{}"},
             {"main.scene.json",
              sceneText(userOfStone("a") + entity("render", "'material': {'source': 'loop.material.json'}"))},
             {"stone.material.json", materialText("\n'roughnes': 1,\n'metallic': 'very'")},
             {"loop.material.json", materialText("'source': 'loop.material.json'")}});

        const Outcome check = runDiorama("check .", project.path());
        QCOMPARE(check.status, 1);
        VERIFY_CONTAINS(check.errors, "stone.material.json:2:");
        VERIFY_CONTAINS(check.errors, "did you mean 'roughness'");
        VERIFY_CONTAINS(check.errors, "stone.material.json:3:");
        VERIFY_CONTAINS(check.errors, "loop.material.json -> loop.material.json");
    }

    void aMovedImageIsFollowed() {
        const Folder project;
        project.writeAll(
            {{"a.png", fourColorPng()}, {"a.material.json", materialText("'normal_map': 'a.png'")}});
        QVERIFY(moveInProject(builtinSchema(), project.path(), "a.png", "b.png"));
        QCOMPARE(project.read("a.material.json"), materialText("'normal_map': 'b.png'"));
    }

    void settingAMemberKeepsTheRestOfTheText() {
        const std::string text = "{\n  // mossy\n  \"a\": 1, /* , */\n  \"b\": [2]\n}\n";
        QCOMPARE(withMemberSet(text, "a", 5), "{\n  // mossy\n  \"a\": 5, /* , */\n  \"b\": [2]\n}\n");
        QCOMPARE(json(withMemberSet(text, "c", true)), json("{'a': 1, 'b': [2], 'c': true}"));
        QCOMPARE(json(withMemberSet(text, "b", {})), json("{'a': 1}"));
        VERIFY_CONTAINS(withMemberSet(text, "a", {}), "// mossy");
        QCOMPARE(json(withMemberSet("{}", "a", 1)), json("{'a': 1}"));
    }

    void aHiddenNodeOfAnAnimatedModelIsNotDrawn() {
        const auto drawnWithout = [](const std::string& nodes) {
            return Picture(
                {kCamera,
                 entity("animation",
                        "'transform': {'position': [0, -1, -2]}, 'mesh': {'source': 'arm.gltf', 'hidden': [" +
                            nodes + "]}")},
                {{"arm.gltf", armGltf()}});
        };

        QCOMPARE(drawnWithout("'hand'").stats["drawCalls"].number(),
                 drawnWithout("").stats["drawCalls"].number() - 1);
        QCOMPARE(drawnWithout("'elbow'").stats["drawCalls"], drawnWithout("'hand'").stats["drawCalls"]);
    }
};

} // namespace diorama

DIORAMA_SUITE(MaterialTest)
#include "material_test.moc"
