#include "editor/panels/hierarchy/hierarchy_view.h"
#include "tests/editor/workshop.h"
#include "tests/support/brushwork.h"
#include "tests/support/suite.h"

namespace diorama {

namespace {

const char* const kPlainMaterial = "{\"diorama\": 1}";

Folder::Files hutFiles() {
    return {{"moss.material.json", kPlainMaterial},
            {"hut.scene.json", sceneText(brushAt("wall", {0, 1, 0}, {2, 2, 2}))}};
}

std::string hutAt(const char* id, int x) {
    return fmt::format("{{'id': '{0}', 'name': '{0}', 'prefab': 'hut.scene.json', 'policies': ['spatial'], "
                       "'components': {{'transform': {{'position': [{1}, 0, 0]}}}}}},",
                       id, x);
}

void dropMossOnRow(Workshop& editor, const std::string& label) {
    Driver::dragAndDrop(*editor.tiles().viewport(), editor.tileOf("moss.material.json"),
                        *editor.hierarchy().viewport(), editor.rowOf(label).center());
}

} // namespace

class DressingTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aMaterialEditedWhilePlayingIsKeptOrDiscarded() {
        Workshop editor(hutAt("a", 0), hutFiles());
        const auto editAndStop = [&](const char* answer) {
            Driver::press(Qt::Key_F5);
            editor.raise("assetsDock");
            editor.clickTile("moss.material.json");
            editor.enter("parameters.roughness", "0.125");
            editor.answer(answer);
            Driver::press(Qt::Key_F8);
            Driver::waitFor([&] { return !editor.source().isPlaying(); });
        };

        editAndStop("Discard All");
        QCOMPARE(editor.folder.read("moss.material.json"), kPlainMaterial);

        editAndStop("Keep Ticked");
        QCOMPARE(json(editor.folder.read("moss.material.json"))["roughness"], Value(0.125));
        editor.viewport().setFocus();
        Driver::press(QKeySequence::Undo);
        QCOMPARE(editor.folder.read("moss.material.json"), kPlainMaterial);
    }

    void facesPaintedInTwoInstancesBothReachThePrefab() {
        Workshop editor(hutAt("a", 0) + hutAt("b", -4), hutFiles());
        for (const glm::vec3 face : {glm::vec3(0, 1, 1), {-4, 2, 0}}) {
            Driver::dragAndDrop(*editor.tiles().viewport(), editor.tileOf("moss.material.json"),
                                editor.viewport(), editor.pixelOf(face));
        }
        editor.source().select({"a", "b"});
        editor.click("prefab.apply");

        for (const char* member : {"a/wall", "b/wall"}) {
            EVENTUALLY_COMPARE(
                editor.source().valueAt(member, fieldPath("material", "slots")).value.items().size(), 2U);
        }
        QVERIFY(editor.written("a", "overrides").isNull() && editor.written("b", "overrides").isNull());
    }

    void aMaterialOnAGroupsRowGoesToItsMeshes() {
        Workshop editor(hutAt("a", 0) + "{'id': 'sun', 'name': 'sun', 'policies': ['light']}", hutFiles());
        dropMossOnRow(editor, "sun");
        QCOMPARE(editor.steps(), 0);

        dropMossOnRow(editor, "a");
        QCOMPARE(editor.source().authored("a").policies.names(), Names{"spatial"});
        QCOMPARE(editor.source().valueAt("a/wall", fieldPath("material", "source")).value,
                 Value("moss.material.json"));
    }

    void aDroppedMaterialTakesThePlaceOfTheEntitysOwnFields() {
        Workshop editor("{'id': 'a', 'name': 'a', 'policies': ['render'], 'components': {'material': "
                        "{'color': '#808080'}}}",
                        hutFiles());
        dropMossOnRow(editor, "a");
        QCOMPARE(editor.source().authored("a").components["material"],
                 json("{'source': 'moss.material.json'}"));
    }

    void aNumberThatIsLeftOutStepsFromItsUsualValue() {
        Workshop editor(hutAt("a", 0), hutFiles());
        editor.clickTile("moss.material.json");
        editor.box("parameters.tiling").setFocus();
        Driver::press(Qt::Key_Up);
        QCOMPARE(json(editor.folder.read("moss.material.json"))["tiling"], Value(1.1));
    }

    void typingIntoANewDialogReplacesItsFirstValueAndEscapeClosesIt() {
        Workshop editor(hutAt("a", 0), hutFiles());
        editor.clickRow("a");

        QString typed;
        bool hasClosed = false;
        editor.expectDialog([&](QDialog& dialog) {
            auto& first = *qobject_cast<QLineEdit*>(dialog.focusWidget());
            QTest::keyClicks(&first, "2");
            typed = first.text();
            QTest::keyClick(&first, Qt::Key_Return);
            QTest::keyClick(&first, Qt::Key_Escape);
            hasClosed = dialog.isHidden();
            dialog.reject();
        });
        Driver::press(Qt::CTRL | Qt::SHIFT | Qt::Key_D);

        EVENTUALLY_COMPARE(typed, "2");
        QVERIFY(hasClosed);
    }
};

} // namespace diorama

DIORAMA_SUITE(DressingTest)
#include "dressing_test.moc"
