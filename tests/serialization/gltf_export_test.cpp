#include "assets/gltf/container.h"
#include "assets/gltf/gltf_loader.h"
#include "serialization/gltf/gltf_export.h"
#include "tests/support/arm.h"
#include "tests/support/extent.h"
#include "tests/support/picture.h"
#include "tests/support/playing.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include <fmt/ranges.h>

namespace diorama {
namespace {

constexpr const char* kYardWithCrates = R"(
{'id': 'yard', 'name': 'Yard', 'policies': ['render'], 'components': {'transform': {'scale': [2, 1, -1], 'position': [0, 1, 0]}}},
{'id': 'crate', 'name': 'Crate', 'parent': 'yard', 'policies': ['render'], 'components': {
  'transform': {'position': [3, 0, 0], 'rotation': [10, 45, 0]}}},
{'name': 'Off', 'active': false, 'policies': ['render'], 'components': {'transform': {'position': [0, 1, 0]}}},
{'name': 'Unseen', 'policies': ['render', 'light'], 'components': {'transform': {'position': [0, 1, 0]},
  'mesh': {'enabled': false, 'source': 'builtin:cone'}, 'light': {'enabled': false}}})";

std::string exported(const Playing& game, const std::vector<Entity>& selection = {}) {
    const Result<void> done = exportGltf(game.world(), game.folder / "out.glb", selection);
    return done ? game.folder.read("out.glb") : throw std::runtime_error(done.error());
}

Value documentOf(const std::string& glb) {
    return json(std::string(gltf::jsonOf(glb)));
}

} // namespace

class GltfExportTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void liveEntitiesKeepTheirTreeNamesAndPlacesAndShareMeshes() {
        const Playing game(kYardWithCrates, {});
        const std::string glb = exported(game);
        const Model model = decodeGlb(glb).value();

        QCOMPARE(model.skeleton.names, (Names{"Yard", "Crate", "Unseen"}));
        QCOMPARE(model.skeleton.parents, (std::vector{-1, 0, -1}));
        QCOMPARE(extentAt(glb, 0), extentOf(game.world()));
        QCOMPARE(model.parts.size(), 2U);
        QVERIFY(model.lights.empty());
        QCOMPARE(documentOf(glb)["meshes"].items().size(), 1U);
    }

    void aSelectionStaysWhereItIsWithoutItsAncestorsMeshes() {
        const Playing game(kYardWithCrates, {});
        const Model whole = decodeGlb(exported(game)).value();
        const Model part = decodeGlb(exported(game, {game["crate"]})).value();

        QCOMPARE(part.skeleton.names, (Names{"Yard", "Crate"}));
        QCOMPARE(part.parts.size(), 1U);
        QCOMPARE(part.parts[0].placement, whole.parts[1].placement);
    }

    void itIsDrawnAsTheSceneWas() {
        const Names scene{
            kCamera,
            kWall,
            entity("render", "'transform': {'position': [-1, 0, 0.1]}, 'mesh': {'source': 'square.gltf'}"),
            entity("render", "'transform': {'position': [1, 0, 0]}, 'material': {'texture': 'colors.png', "
                             "'metallic': 0.5}"),
            entity("render", "'transform': {'position': [0, 1, 0]}, 'material': {'color': [1, 0, 0, 0.5]}"),
            entity("light", "'transform': {'position': [0, 0, 2]}, 'light': {'type': 'spot', 'angle': 70, "
                            "'color': '#ffc080'}")};
        const Folder folder;
        writeSquare(folder);
        folder.write("a.scene.json", sceneText(fmt::to_string(fmt::join(scene, ","))));
        QCOMPARE(runDiorama("export a.scene.json -o out/a.glb", folder.path()).errors, "");

        const Picture before(scene);
        const Picture after({kCamera, entity("render", "'mesh': {'source': 'a.glb'}")},
                            {{"a.glb", folder.read("out/a.glb")}});
        for (int y = 2; y < 100; y += 5) {
            for (int x = 2; x < 100; x += 5) {
                QVERIFY(std::abs(before.brightness(x, y) - after.brightness(x, y)) <= 1);
            }
        }
        QCOMPARE(documentOf(folder.read("out/a.glb"))["images"].items().size(), 1U);
        QCOMPARE(decodeGlb(folder.read("out/a.glb")).value().cameras.at(0).fov, 90.0f);
    }

    void skinsMorphsAndAttachmentsMoveAsTheyDid() {
        const std::string torch = ", {'parent': 'arm', 'policies': ['render', 'attachment'], 'components': "
                                  "{'attachment': {'joint': 'hand'}, "
                                  "'transform': {'position': [0, 1, 0]}}}";
        for (const char* clip : {"bend", "snap", "swoop", "4"}) {
            Playing game(armEntity(fmt::format("'clip': '{}', 'time': 0.4, 'speed': 0", clip), "'animation'",
                                   "'transform': {'scale': [2, 2, 2]}") +
                             torch,
                         {{"arm.gltf", armGltf()}});
            game.run();
            const std::string glb = exported(game);
            QCOMPARE(extentAt(glb, 0.4f), extentOf(game.world()));
            QCOMPARE(decodeGlb(glb).value().clips.size(), 5U);
        }
    }

    void itNeverReplacesAnArtistsFileOrOneOfTheScenes() {
        const Folder folder;
        folder.write("a.scene.json", sceneText(entity("render", "")));
        folder.write("art.glb", "somebody's work");
        VERIFY_CONTAINS(runDiorama("export a.scene.json -o art.glb", folder.path()).errors, "--force");
        QCOMPARE(folder.read("art.glb"), "somebody's work");

        folder.write("hero.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        QCOMPARE(runDiorama("import hero.obj -o hero.glb", folder.path()).status, 0);
        QCOMPARE(runDiorama("export a.scene.json -o hero.glb", folder.path()).status, 1);

        QCOMPARE(runDiorama("export a.scene.json -o art.glb --force", folder.path()).status, 0);
        QCOMPARE(runDiorama("export a.scene.json -o art.glb", folder.path()).status, 0);

        folder.write("a.scene.json", sceneText(entity("render", "'mesh': {'source': 'art.glb'}")));
        VERIFY_CONTAINS(runDiorama("export a.scene.json -o art.glb --force", folder.path()).errors,
                        "the scene itself uses");
    }
};

} // namespace diorama

DIORAMA_SUITE(GltfExportTest)
#include "gltf_export_test.moc"
