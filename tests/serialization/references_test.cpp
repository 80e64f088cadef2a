#include "assets/gltf/gltf_loader.h"
#include "serialization/references.h"
#include "tests/support/gltf_builder.h"
#include "tests/support/suite.h"

#include <QStringEncoder>

namespace diorama {
namespace {

constexpr const char* kUsers = "{'name': 'art/square.gltf',   'components': {'mesh': {'source': "
                               "'art/square.gltf'},\n 'material': {'texture': './art/colors.png'}}}";

struct Studio : Folder {
    Studio() {
        writeSquare(*this, "art/");
        write("levels/a.scene.json", sceneText(kUsers));
        write("diorama.json", jsonText("{'main': 'levels/a.scene.json'}"));
        write("lib/tools.lua", "return {}");
        write("a.lua",
              "-- it's here\nlocal t = require('lib.tools') return 'art/square.gltf', 'art/square.gltf.old'");
        write("export/diorama.json", jsonText("{'main': 'levels/a.scene.json'}"));
    }
};

} // namespace

class ReferencesTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void movingAFolderRewritesEveryReferenceAndNothingElse() {
        const Studio project;
        const std::string model = project.read("art/square.gltf");
        QCOMPARE(moveInProject(builtinSchema(), project.path(), "art", "a'b").value().rewritten,
                 (Names{"a.lua", "levels/a.scene.json"}));

        QString scene = QString::fromStdString(sceneText(kUsers));
        scene.replace("source\": \"art", "source\": \"a'b").replace("./art", "a'b");
        QCOMPARE(project.read("levels/a.scene.json"), scene.toStdString());
        VERIFY_CONTAINS(project.read("a.lua"), "return 'a\\'b/square.gltf', 'art/square.gltf.old'");
        QCOMPARE(project.read("a'b/square.gltf"), model);
    }

    void aModelKeepsItsLinksWhicheverEndMoves() {
        const Studio project;
        GltfBuilder builder;
        builder.addSquare();
        project.write("art/packed.glb", builder.glb("'images': [{'uri': 'colors.png'}]"));

        QVERIFY(moveInProject(builtinSchema(), project.path(), "art/square.gltf", "square.gltf"));
        QVERIFY(moveInProject(builtinSchema(), project.path(), "art/colors.png", "levels/a+b c%.png"));
        QVERIFY(loadGltf(project / "square.gltf", project.path()));
        QVERIFY(loadGltf(project / "art/packed.glb", project.path()));
    }

    void modulesAndTheMainSceneFollowButAnExportDoesNot() {
        const Studio project;
        QVERIFY(moveInProject(builtinSchema(), project.path(), "lib", "shared"));
        QVERIFY(moveInProject(builtinSchema(), project.path(), "levels/a.scene.json", "b.scene.json"));

        VERIFY_CONTAINS(project.read("a.lua"), "require('shared.tools')");
        VERIFY_CONTAINS(project.read("diorama.json"), "\"b.scene.json");
        VERIFY_CONTAINS(project.read("export/diorama.json"), "levels/a.scene.json");
    }

    void aMoveReplacesNothingAndStaysInTheProject() {
        const Studio project;
        VERIFY_CONTAINS(moveInProject(builtinSchema(), project.path(), "a.lua", "lib/tools.lua").error(),
                        "exists already");
        VERIFY_CONTAINS(moveInProject(builtinSchema(), project.path(), "a.lua", "../a.lua").error(),
                        "outside");
        VERIFY_CONTAINS(moveInProject(builtinSchema(), project.path(), "art", "art/art").error(),
                        "inside itself");
    }

    void usagesHaveTheirLines() {
        const Studio project;
        QVERIFY(findUsages(builtinSchema(), project.path(), {"art/square.gltf"}) ==
                (std::vector<Usage>{{"a.lua", 2}, {"levels/a.scene.json", 2}}));
        QCOMPARE(findUsages(builtinSchema(), project.path(), {"art/square.bin"}).at(0).file,
                 "art/square.gltf");
    }

    void relinkingLeavesAModelWhoseLinksWorkAlone() {
        const Studio project;
        writeSquare(project, "other/");
        fs::remove(project / "art/square.gltf");

        QVERIFY(relink(builtinSchema(), project.path(), {{"art/square.gltf", "other/square.gltf"}}));
        QCOMPARE(project.read("other/square.gltf"), Studio().read("art/square.gltf"));
    }

    void aModuleCannotTakeANameThatRequireCannotSpell() {
        const Studio project;
        VERIFY_CONTAINS(
            moveInProject(builtinSchema(), project.path(), "lib/tools.lua", "lib/tools.v2.lua").error(),
            "dots");
        QVERIFY(fs::exists(project / "lib/tools.lua"));
    }

    void referencesFollowPastCommentsAndInUtf16() {
        const Studio project;
        const QString text =
            QString::fromStdString(sceneText(fmt::format("// 5' tall\n/* 6' / */ /* 7' */ {}", kUsers)));
        const QByteArray bytes =
            QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(text);
        project.write("levels/a.scene.json", bytes.toStdString());
        QCOMPARE(findUsages(builtinSchema(), project.path(), {"art/square.gltf"}).back().line, 3);

        QVERIFY(moveInProject(builtinSchema(), project.path(), "lib", "shared"));
        QCOMPARE(project.read("levels/a.scene.json"), bytes.toStdString());

        QVERIFY(moveInProject(builtinSchema(), project.path(), "art", "models"));
        VERIFY_CONTAINS(project.read("levels/a.scene.json"), "models/square.gltf");
        VERIFY_CONTAINS(project.read("levels/a.scene.json"), "// 5\" tall");
    }

    void textThatOnlyEqualsAPathStaysAsItIs() {
        const auto sceneWith = [](const std::string& path) {
            return sceneText("{'id': 'a', 'name': 'a.png', 'policies': ['render', 'script'], 'components': "
                             "{'mesh': {'node': 'a.png'}, 'other': {'x': 'a.png'}, "
                             "'material': {'texture': '" +
                             path +
                             "'}, 'script': [{'key': 'k', 'source': 's.lua', 'properties': {'label': "
                             "'a.png', 'skins': ['" +
                             path + "']}}]}}");
        };
        const auto instanceWith = [](const std::string& path) {
            return sceneText("{'id': 'i', 'prefab': 'a.scene.json', 'overrides': {'a': {'components': "
                             "{'script': {'k': {'properties': {'label': 'a.png', 'skins': ['" +
                             path + "']}}}}}}}");
        };

        const Folder project;
        project.writeAll(
            {{"a.png", ""},
             {"a.scene.json", sceneWith("a.png")},
             {"b.scene.json", instanceWith("a.png")},
             {"s.lua", "return {properties = {label = '', skins = {type = 'list', of = 'texture'}}}"}});
        QVERIFY(moveInProject(builtinSchema(), project.path(), "a.png", "b.png"));
        QCOMPARE(project.read("a.scene.json"), sceneWith("b.png"));
        QCOMPARE(project.read("b.scene.json"), instanceWith("b.png"));
    }
};

} // namespace diorama

DIORAMA_SUITE(ReferencesTest)

#include "references_test.moc"
