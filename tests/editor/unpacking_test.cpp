#include "engine/physics/physics.h"
#include "serialization/json/json_writer.h"
#include "tests/editor/browsing.h"
#include "tests/support/suite.h"

namespace diorama {

class UnpackingTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void unpackingMakesAnEntityOfEachNodeInOneStep() {
        Browsing editor(kPoster);
        const std::string before = editor.document().text();
        editor.clickRow("poster");
        editor.choose({"Entity", "Unpack Prefab or Model"});

        QCOMPARE(editor.written("poster", "policies"), json("['spatial']"));
        QCOMPARE(editor.written("Card", "components")["mesh"],
                 json("{'source': 'card.glb', 'node': 'Card'}"));
        Driver::press(QKeySequence::Undo);
        QCOMPARE(editor.document().text(), before);
    }

    void unpackingLeavesCollisionAsItWas_data() {
        QTest::addColumn<QString>("shape");
        for (const char* shape : {"box", "hull", "mesh"}) {
            QTest::newRow(shape) << shape;
        }
    }

    void unpackingLeavesCollisionAsItWas() {
        QFETCH(const QString, shape);
        Driver editor("{'id': 'wall', 'policies': ['render', 'collider'], 'components': {'mesh': {'source': "
                      "'wide.glb'}, "
                      "'collider': {'layer': 'walls', 'shape': '" +
                          shape.toStdString() + "'}}}",
                      builtinSchema(), {{"wide.glb", cardModel(8)}});
        editor.clickRow("wall");
        editor.choose({"Entity", "Unpack Prefab or Model"});
        editor.waitForAssets();
        QVERIFY(editor.world().findNamed("Card") && editor.window.play().play());

        auto& physics = *editor.world().system<Physics>();
        QVERIFY(std::abs(physics.raycast({{3.5f, 0.2f, 5}, {0, 0, -1}}, 10, "walls").value().distance - 5) <
                0.02f);
        QVERIFY(!physics.raycast({{4.5f, 0.2f, 5}, {0, 0, -1}}, 10, ""));
    }

    void overridesFollowAnUnpackedModelToItsNodesAndBack() {
        const std::string user =
            sceneText("{'id': 'r', 'prefab': 'scene.scene.json', 'overrides': {'wall': {'name': 'Red', "
                      "'components': {'material': {'color': [1, 0, 0]}, 'collider': {'enabled': false}}}}}");
        Driver editor("{'id': 'wall', 'policies': ['render', 'collider'], 'components': {'mesh': {'source': "
                      "'card.glb'}, 'collider': {'shape': 'mesh'}}}",
                      builtinSchema(), {{"card.glb", cardModel()}, {"user.scene.json", user}});
        const auto overridesAfterSaving = [&] {
            editor.window.host().saver().save();
            return json(editor.folder.read("user.scene.json"))["entities"].items()[0]["overrides"];
        };

        editor.clickRow("wall");
        editor.choose({"Entity", "Unpack Prefab or Model"});
        const Value moved = overridesAfterSaving();
        QCOMPARE(moved["wall"], json("{'name': 'Red'}"));
        QCOMPARE(moved[editor.idOf("Card")]["components"]["material"], json("{'color': [1, 0, 0]}"));
        QCOMPARE(moved[editor.idOf("Card")]["components"]["collider"], json("{'enabled': false}"));

        editor.document().history().undo();
        const Value back = overridesAfterSaving();
        QCOMPARE(back.members().size(), 1U);
        QCOMPARE(back["wall"]["components"]["material"], json("{'color': [1, 0, 0]}"));
    }
};

} // namespace diorama

DIORAMA_SUITE(UnpackingTest)
#include "unpacking_test.moc"
