#include "editor/panels/hierarchy/hierarchy_view.h"
#include "editor/tools/transform/gizmo.h"
#include "engine/render/components.h"
#include "tests/editor/workshop.h"
#include "tests/support/brushwork.h"
#include "tests/support/gltf_builder.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"
#include <QDialogButtonBox>
#include <QPushButton>

namespace diorama {
namespace {

std::string cubeAt(const std::string& id, const std::string& position, const std::string& more = {}) {
    return "{'id': '" + id + "', 'name': '" + id +
           "', 'policies': ['render'], 'components': {'transform': {'position': " + position + "}}, " + more +
           "},";
}

/// A prefab two metres long, whose pivot is at its foot.
Folder::Files benchFile() {
    return {{"bench.scene.json", sceneText(brushAt("seat", {0, 0.25f, 0}, {2, 0.5f, 1}))}};
}

std::string threeCubes() {
    return cubeAt("a", "[0, 0, 0]") + cubeAt("b", "[1, 2, 0]") + cubeAt("c", "[6, 4, 0]");
}

/// One coordinate of each root, in the order of the hierarchy.
std::vector<float> coordinatesOf(const World& world, int axis) {
    std::vector<float> all;
    for (Entity entity = world.firstChild({}); entity; entity = world.nextSibling(entity)) {
        all.push_back(world.get<Transform>(entity)->position[axis]);
    }
    return all;
}

using Numbers = std::vector<float>;

} // namespace

class PlacingTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theStampPlacesOneForAClickAndARowForADrag() {
        Workshop editor(cubeAt("a", "[-9, 0, 0]"), benchFile());
        Driver::press(Qt::Key_S);
        Driver::press(Qt::Key_X);
        editor.click("assetSearch");
        Driver::type("ben");
        Driver::press(Qt::Key_Return);
        editor.dragThrough({{-3.1f, 0, 1.1f}, {0, 0, 1}, {3.2f, 0, 1.4f}});
        QCOMPARE(coordinatesOf(editor.world(), 0), (Numbers{-9, -3, -1, 1, 3}));
        QCOMPARE(editor.steps(), 1);

        editor.turnWheelAt({0, 0, 4}, 2);
        editor.clickAt({0, 0, 4});
        QCOMPARE(editor.written("bench 5", "transform.rotation"), json("[0, 30, 0]"));

        editor.dragThrough({{0, 0, -3}, {2, 0, -3}, {4, 0, -3}}, {}, [] { Driver::press(Qt::Key_Escape); });
        QCOMPARE(editor.steps(), 2);
    }

    void aDropOnAWallFacesAwayFromIt() {
        Workshop editor(brushAt("wall", {-0.5f, 2, 0}, {1, 4, 8}), benchFile());
        Driver::dragAndDrop(*editor.tiles().viewport(), editor.tileOf("bench.scene.json"), editor.viewport(),
                            editor.pixelOf({0, 2, 1}));

        QCOMPARE(editor.written("bench", "transform.rotation"), json("[0, 90, 0]"));
        VERIFY_NEAR(editor.world().get<Transform>(editor.world().find(editor.idOf("bench")))->position,
                    {0, 2, 1}, 0.06f);
    }

    void aDragWithAltDuplicatesAndDuplicateRepeatsItsOffset() {
        Workshop editor(cubeAt("a", "[0, 0, 0]"));
        editor.clickAt(glm::vec3(0));
        const glm::ivec2 size(editor.viewport().width(), editor.viewport().height());
        const float grip = 0.7f * Gizmo::kRadius *
                           Projector(editor.viewport().camera().view(size), size).pixelLengthAt(glm::vec3(0));

        editor.dragThrough({{grip, 0, 0}, {grip + 1, 0, 0}, {grip + 2, 0, 0}},
                           Qt::AltModifier | Qt::ControlModifier);
        Driver::press(Qt::CTRL | Qt::Key_D);
        Driver::press(Qt::CTRL | Qt::Key_D);
        QCOMPARE(coordinatesOf(editor.world(), 0), (Numbers{0, 2, 4, 6}));
        QCOMPARE(editor.steps(), 3);
    }

    void arrayAlignAndDistributeAreEachOneStep() {
        Workshop editor(threeCubes());
        editor.source().select({"a", "b", "c"});
        editor.arrange("Distribute…");
        QCOMPARE(coordinatesOf(editor.world(), 0), (Numbers{0, 3, 6}));
        editor.arrange("Align…");
        QCOMPARE(coordinatesOf(editor.world(), 0), (Numbers{6, 6, 6}));

        editor.clickRow("b");
        editor.arrange("Array…", {{"count", "3"}, {"gap", "0.5"}});
        QCOMPARE(coordinatesOf(editor.world(), 0), (Numbers{6, 6, 7.5, 9, 6}));
        QCOMPARE(editor.steps(), 3);
    }

    void aCommandPreviewsAndEscapeTakesThatBack() {
        Workshop editor(threeCubes());
        editor.clickRow("a");
        Numbers shown;
        editor.expectDialog([&](QDialog& dialog) {
            shown = coordinatesOf(editor.world(), 0);
            QTest::keyClick(&dialog, Qt::Key_Escape);
        });
        Driver::press(Qt::CTRL | Qt::SHIFT | Qt::Key_D);

        EVENTUALLY_COMPARE(shown, (Numbers{0, 1, 2, 3, 1, 6}));
        QCOMPARE(outlineOf(editor.world()), "a b c");
        QCOMPARE(editor.steps(), 0);
    }

    void randomiseStaysWithinItsReach() {
        Workshop editor(threeCubes());
        editor.source().select({"a", "c"});
        editor.arrange("Randomise…", {{"move", "0.5"}});

        const Numbers xs = coordinatesOf(editor.world(), 0);
        QVERIFY(xs[0] != 0 && std::abs(xs[0]) <= 0.5f && xs[1] == 1 && std::abs(xs[2] - 6) <= 0.5f);
        QVERIFY(editor.written("a", "transform.rotation") != editor.written("c", "transform.rotation"));
    }

    void fieldsSpreadOverASelection() {
        Workshop editor(threeCubes());
        editor.source().select({"a", "b", "c"});
        editor.enter("transform.position", "L(10,20)", 0);
        QCOMPARE(coordinatesOf(editor.world(), 0), (Numbers{10, 15, 20}));

        editor.enter("transform.position", "R(1,2)", 2);
        const Numbers zs = coordinatesOf(editor.world(), 2);
        QVERIFY(std::ranges::min(zs) >= 1 && std::ranges::max(zs) <= 2 && zs[0] != zs[1]);
    }

    void replaceKeepsPlacesAndRenameNumbersInOrder() {
        Workshop editor(threeCubes(), benchFile());
        editor.source().select({"c", "a"});
        editor.arrange("Replace…", {{"with", "bench.scene.json"}});
        editor.arrange("Batch Rename…", {{"name", "Seat ## (*)"}});

        QCOMPARE(outlineOf(editor.world()), "a(a/seat) b c(c/seat)");
        QCOMPARE(editor.selectedLabels(), (Names{"Seat 02 (c)", "Seat 01 (a)"}));
        QCOMPARE(coordinatesOf(editor.world(), 0), (Numbers{0, 1, 6}));

        editor.clickRow("Seat 01 (a)");
        editor.choose({"Entity", "Select the Same", "Prefab"});
        QCOMPARE(editor.source().selection(), (Ids{"a", "c"}));
    }

    void thingsSettleOnWhatIsDrawn() {
        Workshop editor(brushAt("table", {0, 0.5f, 0}, {6, 1, 6}) + cubeAt("a", "[0, 3, 0]") +
                        cubeAt("b", "[0.1, 5, 0]"));
        editor.source().select({"a", "b"});
        Driver::press(Qt::SHIFT | Qt::Key_PageDown);

        VERIFY_NEAR(editor.boundsOf("a").min.y, 1, 0.03);
        VERIFY_NEAR(editor.boundsOf("b").min.y, 2, 0.05);
        QCOMPARE(editor.steps(), 1);
    }

    void ungroupingKeepsPlaces() {
        Workshop editor(
            "{'id': 'g', 'policies': ['spatial'], 'components': {'transform': {'position': [5, 0, 0]}}}," +
            cubeAt("a", "[1, 0, 0]", "'parent': 'g'"));
        editor.clickRow("g");
        Driver::press(Qt::CTRL | Qt::Key_U);

        QCOMPARE(outlineOf(editor.world()), "a");
        QCOMPARE(coordinatesOf(editor.world(), 0), Numbers{6});
    }

    void isolatingHidesTheRestFromThePointer() {
        Workshop editor(threeCubes());
        editor.clickAt({1, 2, 0});
        Driver::press(Qt::Key_I);
        editor.clickAt({-0.3f, -0.3f, 0.5f});
        QCOMPARE(editor.selectedLabels(), Names{});

        Driver::press(Qt::Key_I);
        editor.clickAt({-0.3f, -0.3f, 0.5f});
        QCOMPARE(editor.selectedLabels(), Names{"a"});
    }

    void aMeasurementIsDrawnAndChangesNothing() {
        Workshop editor(threeCubes());
        Driver::press(Qt::Key_M);
        const QImage before = editor.viewport().grabFramebuffer();
        editor.dragThrough({{-4, 0, 4}, {0, 0, 4}, {4, 0, 4}});

        const QPoint onLine = editor.pixelOf({-2.5f, 0, 4}) * editor.viewport().devicePixelRatio();
        QVERIFY(qRed(editor.viewport().grabFramebuffer().pixel(onLine)) > qRed(before.pixel(onLine)) + 40);
        QCOMPARE(editor.steps(), 0);
    }

    void aBookmarkBringsAViewBack() {
        Workshop editor(threeCubes());
        const OrbitCamera kept{.pivot = {1, 2, 3}, .yaw = 80};
        editor.viewport().setCamera(kept);
        Driver::press(Qt::CTRL | Qt::ALT | Qt::Key_2);
        editor.viewport().setCamera({});
        Driver::press(Qt::CTRL | Qt::Key_2);

        QVERIFY(editor.viewport().camera() == kept);
    }

    void eachPaneOfTheSplitViewPicksFromItsOwnSide() {
        Workshop editor(cubeAt("top", "[0, 3, 0]") + cubeAt("front", "[0, 0, 3]") +
                        cubeAt("right", "[3, 0, 0]"));
        Driver::press(Qt::Key_4);

        for (const auto& [x, y, label] : {std::tuple(3, 1, "top"), {1, 3, "front"}, {3, 3, "right"}}) {
            editor.source().select({});
            Driver::click(editor.viewport(),
                          {editor.viewport().width() * x / 4, editor.viewport().height() * y / 4});
            QCOMPARE(editor.selectedLabels(), Names{label});
        }
    }

    void extractedMaterialsTakeThePlaceOfTheModels() {
        GltfBuilder builder;
        const std::string square = builder.addSquare();
        Workshop editor(
            "{'id': 'a', 'policies': ['render'], 'components': {'mesh': {'source': 'flag.glb'}}}",
            {{"flag.glb",
              builder.glb(
                  "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [{'material': 0, 'attributes': {" +
                  square +
                  "}}]}], 'materials': [{'name': 'Cloth', 'pbrMetallicRoughness': {'baseColorFactor': [1, 0, "
                  "0, 1]}}]")}});
        editor.clickRow("a");
        editor.choose({"Entity", "Extract Materials"});

        const std::string path(editor.written("a", "material.source").text());
        QCOMPARE(json(editor.folder.read(path))["color"], json("[1, 0, 0]"));
        Driver::press(QKeySequence::Undo);
        QVERIFY(!fs::exists(editor.folder / path));
    }

    void projectSettingsEditTheProjectFile() {
        Workshop editor(threeCubes(), benchFile());
        editor.expectDialog([](QDialog& dialog) {
            QLineEdit& line = *dialog.findChild<QWidget*>("parameters.main")->findChild<QLineEdit*>();
            Driver::click(line, line.rect().center());
            Driver::type("bench.scene.json");
            Driver::click(*dialog.findChild<QDialogButtonBox*>()->buttons().front(), {9, 9});
        });
        editor.choose({"File", "Project Settings…"});

        EVENTUALLY_COMPARE(json(editor.folder.read("diorama.json")), json("{'main': 'bench.scene.json'}"));
    }
};

} // namespace diorama

DIORAMA_SUITE(PlacingTest)
#include "placing_test.moc"
