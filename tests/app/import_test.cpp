#include "tests/support/extent.h"
#include "tests/support/gltf_builder.h"
#include "tests/support/picture.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

namespace diorama {
namespace {

Value dumpOf(const Folder& folder, const QString& scene) {
    const Outcome outcome = runDiorama("run " + scene + " --headless --dump -", folder.path());
    return outcome.status == 0 ? json(outcome.out)["entities"] : throw std::runtime_error(outcome.errors);
}

} // namespace

class ImportTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void nodesBecomeEntitiesWithTheirLightsAndCameras() {
        const Folder folder;
        GltfBuilder builder;
        const std::string square = builder.addSquare();
        folder.write("outside/room.glb",
                     builder.glb("'meshes': [{'primitives': [{'attributes': {" + square + R"(}}]}],
'scenes': [{'nodes': [0, 3]}], 'cameras': [{'type': 'orthographic', 'orthographic': {'xmag': 1, 'ymag': 2, 'znear': 1, 'zfar': 9}}],
'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'spot', 'range': 7, 'spot': {'outerConeAngle': 0.7853982}}]}},
'nodes': [{'name': 'Wall', 'mesh': 0, 'children': [1, 2], 'scale': [-2, 2, 2]}, {'name': 'Wall', 'mesh': 0, 'translation': [3, 0, 0]},
{'name': 'Lamp', 'extensions': {'KHR_lights_punctual': {'light': 0}}}, {'camera': 0}])"));

        QCOMPARE(runDiorama("import outside/room.glb -o game/room.scene.json", folder.path()).errors, "");
        const Value entities = dumpOf(folder, "game/room.scene.json");

        QCOMPARE(extentOf(entities), "-7,-1,0 1,1,0");
        QCOMPARE(entities.items()[1]["components"]["mesh"]["source"], Value("models/room.glb"));
        QCOMPARE(entities.items()[2]["parent"], entities.items()[0]["id"]);
        QCOMPARE(entities.items()[2]["components"]["light"]["range"], Value(7));
        QCOMPARE(entities.items()[3]["components"]["camera"]["size"], Value(4));

        VERIFY_CONTAINS(runDiorama("import outside/room.glb -o game/room.scene.json", folder.path()).errors,
                        "--force");
    }

    void otherFormatsBecomeGlb() {
        const Folder folder;
        folder.write("a.obj", "v 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3\n");
        folder.write("a.stl", "solid a\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 2 0 0\nvertex 0 "
                              "3 0\nendloop\nendfacet\nendsolid a\n");
        folder.write("a.ply", "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float "
                              "y\nproperty float z\nelement face 1\nproperty list uchar int "
                              "vertex_indices\nend_header\n0 0 0\n2 0 0\n0 3 0\n3 0 1 2\n");

        for (const QString format : {"obj", "stl", "ply"}) {
            QCOMPARE(runDiorama("import a." + format + " --force -o game/a.scene.json", folder.path()).errors,
                     "");
            QCOMPARE(extentOf(dumpOf(folder, "game/a.scene.json")), "0,0,0 2,3,0");
        }
    }

    void aConvertedModelCarriesItsTextureAndAMissingOneIsNamed() {
        const Folder folder;
        folder.write("a.obj",
                     "mtllib a.mtl\nusemtl skin\nv -2 -2 0\nv 2 -2 0\nv 0 2 0\nvt 0 0\nf 1/1 2/1 3/1\n");
        folder.write("a.mtl", "newmtl skin\nKd 1 1 1\nmap_Kd skin.png\n");
        VERIFY_CONTAINS(runDiorama("import a.obj -o bare.glb", folder.path()).errors,
                        "'skin.png' was not found");

        folder.write("skin.png", pngOf({0x00ff00ff}));
        QCOMPARE(runDiorama("import a.obj -o a.glb", folder.path()).errors, "");
        const auto draw = [&](const std::string& file) {
            return Picture({kCamera,
                            entity("render", "'mesh': {'source': 'a.glb'}, 'material': {'unlit': true}")},
                           {{"a.glb", folder.read(file)}})
                .at(50, 50);
        };
        QCOMPARE(draw("a.glb"), "#00ff00");
        QCOMPARE(draw("bare.glb"), "#ffffff");
    }

    void aDamagedModelLeavesNothingBehind() {
        const Folder folder;
        folder.write("a.glb", "glTF and no more");
        const Outcome outcome = runDiorama("import a.glb -o game/a.scene.json", folder.path());

        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.errors, "a.glb: error: cannot import it");
        QCOMPARE(listFiles(folder / "game", 9), Names{});
    }

    void importingAgainReplacesTheModelEvenWithALatin1Name() {
        const Folder folder;
        folder.write("a.mtl", "newmtl d\xe6k\nKd 1 0 0\n");
        for (const char* width : {"1", "5"}) {
            folder.write(
                "a.obj",
                fmt::format("mtllib a.mtl\nusemtl d\xe6k\nv 0 0 0\nv {} 0 0\nv 0 3 0\nf 1 2 3\n", width));
            QCOMPARE(runDiorama("import a.obj --force -o game/a.scene.json", folder.path()).errors, "");
        }

        QCOMPARE(listFiles(folder / "game/models", 9), Names{"a.glb"});
        QCOMPARE(extentOf(dumpOf(folder, "game/a.scene.json")), "0,0,0 5,3,0");
    }

    void aColladaLightComesAlong() {
        const Folder folder;
        folder.write(
            "a.dae",
            jsonText(
                "<COLLADA version='1.4.1'><library_lights><light id='l'><technique_common><point><color>0 2 "
                "0</color></point></technique_common></light></library_lights>"
                "<library_visual_scenes><visual_scene id='s'><node id='n' name='Lamp'><translate>0 4 "
                "0</translate><instance_light "
                "url='#l'/></node></visual_scene></library_visual_scenes><scene><instance_visual_scene "
                "url='#s'/></scene></COLLADA>"));
        QCOMPARE(runDiorama("import a.dae -o a.scene.json", folder.path()).errors, "");

        const Value lamp = dumpOf(folder, "a.scene.json").items().back();
        QCOMPARE(lamp["components"]["light"]["intensity"], Value(2));
        QCOMPARE(lamp["worldMatrix"].items()[13], Value(4));
    }

    void namesInAnotherEncodingRuinNothing() {
        const Folder folder;
        folder.write("game/diorama.json", "{}");
        folder.write("T\xFCr.obj", "v 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3\n");
        const Outcome refused =
            runProgram("sh", {"-c", "\"$0\"/diorama import T*.obj -o game/a.scene.json", DIORAMA_PROGRAM_DIR},
                       folder.path());
        VERIFY_CONTAINS(refused.errors, "is not UTF-8");
        QCOMPARE(listFiles(folder / "game", SIZE_MAX), Names{"diorama.json"});

        folder.write("door.obj", "o T\xFCr\nv 0 0 0\nv 2 0 0\nv 0 3 0\nusemtl Gr\xFCn\nf 1 2 3\n");
        QCOMPARE(runDiorama("import door.obj -o game/a.scene.json", folder.path()).errors, "");
        QCOMPARE(runDiorama("check game/a.scene.json", folder.path()).status, 0);
    }

    void theModelsOfAKitShareOneCopyOfItsImageAndNeverReplaceAnothers() {
        const Folder folder;
        writeSquare(folder, "woods/");
        folder.write("woods/tree.gltf", folder.read("woods/square.gltf"));
        writeSquare(folder, "town/");
        folder.write("town/house.gltf", folder.read("town/square.gltf"));
        folder.write("town/colors.png", pngOf({1}));

        for (const QString model : {"woods/square", "woods/tree", "town/house"}) {
            QCOMPARE(
                runDiorama("import " + model + ".gltf --force -o game/a.scene.json", folder.path()).errors,
                "");
        }
        QCOMPARE(listFiles(folder / "game/models", 99),
                 (Names{"colors.png", "square.bin", "square.gltf", "town/colors.png", "town/house.gltf",
                        "town/square.bin", "tree.gltf"}));
        QCOMPARE(folder.read("game/models/colors.png"), fourColorPng());
    }

    void aFolderKeepsItsLayoutAndOneBadFileSpoilsNothingElse() {
        const Folder folder;
        const std::string triangle =
            "mtllib a.mtl\nusemtl skin\nv 0 0 0\nv 200 0 0\nv 0 0 300\nvt 0 0\nf 1/1 2/1 3/1\n";
        folder.writeAll({{"kit/obj/a.obj", triangle},
                         {"kit/obj/b.obj", triangle},
                         {"kit/obj/a.mtl", "newmtl skin\nmap_Kd ATLAS.png\n"},
                         {"kit/Textures/atlas.png", pngOf({0x00ff00ff})},
                         {"kit/License.txt", "CC0"},
                         {"kit/kit.blend", ""},
                         {"kit/broken.fbx", "?"},
                         {"shared/colors.png", fourColorPng()},
                         {"shared/secret.key", "private"}});
        writeSquare(
            folder, "kit/gltf/",
            squareGltf().with(
                "images", json("[{'uri': '../../shared/colors.png'}, {'uri': '../../shared/secret.key'}]")));

        const Outcome outcome = runDiorama("import kit -o game/art --scale 0.01 --up z", folder.path());
        QCOMPARE(outcome.out, "Imported 3 models and 5 other files. 1 file could not be imported. Left out 1 "
                              "file of another kind.\n");
        VERIFY_CONTAINS(outcome.errors, "kit/broken.fbx: error: cannot import it");
        QCOMPARE(listFiles(folder / "game/art", 99),
                 (Names{"License.txt", "Textures/atlas.png", "external/shared/colors.png", "gltf/colors.png",
                        "gltf/square.bin", "gltf/square.gltf", "obj/a.glb", "obj/b.glb"}));
        VERIFY_CONTAINS(folder.read("game/art/obj/b.glb"), "../Textures/atlas.png");

        folder.write("game/a.scene.json",
                     sceneText(entity("render", "'mesh': {'source': 'art/obj/a.glb'}") + "," +
                               entity("render", "'mesh': {'source': 'art/gltf/square.gltf'}")));
        QCOMPARE(extentOf(dumpOf(folder, "game/a.scene.json")), "-0.5,-0.5,0 2,3,0");

        folder.write("game/art/Textures/atlas.png", "repainted");
        VERIFY_CONTAINS(runDiorama("import kit -o game/art", folder.path()).errors, "--force replaces it");
        QCOMPARE(folder.read("game/art/Textures/atlas.png"), "repainted");
    }
};

} // namespace diorama

DIORAMA_SUITE(ImportTest)

#include "import_test.moc"
