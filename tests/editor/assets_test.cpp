#include "editor/commands/operations.h"
#include "editor/panels/assets/asset_panel.h"
#include "editor/panels/hierarchy/hierarchy_view.h"
#include "editor/project/import/importing.h"
#include "editor/viewport/viewport.h"
#include "engine/physics/physics.h"
#include "engine/render/meshes.h"
#include "serialization/json/json_writer.h"
#include "tests/editor/driver.h"
#include "tests/support/gltf_builder.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include "assets/gltf/gltf_loader.h"
#include "editor/commands/value_operations.h"
#include <QComboBox>
#include <QDropEvent>
#include <QLineEdit>
#include <QListView>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QSignalSpy>

namespace diorama {
namespace {

constexpr const char* kTable =
    "{'id': 'table', 'policies': ['render'], 'components': {'transform': {'scale': [6, 2, 6]}}}";
constexpr const char* kPoster =
    "{'id': 'poster', 'policies': ['render'], 'components': {'mesh': {'source': 'card.glb'}}}";

/// An upright, unlit square on a node that is so wide.
std::string cardModel(int width = 1, const std::string& texture = {}) {
    GltfBuilder builder;
    const std::string square = builder.addSquare();
    const std::string paint =
        texture.empty() ? "'baseColorFactor': [0, 1, 0, 1]" : "'baseColorTexture': {'index': 0}";
    const std::string maps =
        texture.empty() ? "" : ", 'textures': [{'source': 0}], 'images': [{'uri': '" + texture + "'}]";

    return builder.glb(
        fmt::format("'nodes': [{{'name': 'Card', 'mesh': 0, 'scale': [{}, 1, 1]}}], 'meshes': "
                    "[{{'primitives': [{{'material': 0, 'attributes': {{{}}}}}]}}], 'materials': "
                    "[{{'pbrMetallicRoughness': {{{}}}, 'extensions': {{'KHR_materials_unlit': {{}}}}}}]{}",
                    width, square, paint, maps));
}

struct Browsing : Driver {
    explicit Browsing(const std::string& entities)
        : Driver(entities, builtinSchema(),
                 {{"card.glb", cardModel()},
                  {"red.png", pngOf({0xff0000ff})},
                  {"a.lua", "return {}"},
                  {"props/other.scene.json", sceneText(kPoster)},
                  {"diorama.json", jsonText("{'diorama': 1}")}}) {}

    QListView& tiles() const { return find<QListView>("assets"); }
    AssetModel& model() const { return *static_cast<AssetModel*>(tiles().model()); }
    QPoint tileOf(const std::string& path) const {
        return tiles().visualRect(model().indexOf(path)).center();
    }

    void dragTile(const std::string& path, QWidget& to, QPoint place) {
        dragAndDrop(*tiles().viewport(), tileOf(path), to, place);
        waitForAssets();
    }

    float widthOf(const std::string& label) {
        return world().system<Meshes>()->modelOf(world().find(idOf(label)))->bounds.size().x;
    }
};

/// As a file manager does, which would delete the file if the drop were taken as a move.
void dropFromDesktop(const fs::path& file, QWidget& widget, QPoint place) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(pathToQt(file))});
    QDragEnterEvent enter(place, Qt::MoveAction | Qt::CopyAction, &data, Qt::LeftButton, Qt::ShiftModifier);
    QDropEvent drop(place, Qt::MoveAction | Qt::CopyAction, &data, Qt::LeftButton, Qt::ShiftModifier);
    QApplication::sendEvent(&widget, &enter);
    QApplication::sendEvent(&widget, &drop);

    QCOMPARE(drop.dropAction(), Qt::CopyAction);
    QApplication::processEvents();
}

} // namespace

class AssetsTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aModelLandsOnTheSurfaceUnderThePointer() {
        Browsing editor(kTable);
        editor.dragTile("card.glb", editor.viewport(), editor.pixelOf({2, 1, -1}));
        Driver::waitFor([&] { return editor.selectedLabels() == Names{"card"}; });

        const glm::vec3 place = worldMatrixOf(editor.world(), editor.world().find(editor.idOf("card")))[3];
        QVERIFY(glm::distance(place, {2, 1, -1}) < 0.1f && place.y == 1);
        QCOMPARE(editor.document().history().count(), 1);
    }

    void filesGoToTheRowOrTheFieldThatTheyAreDroppedOn() {
        Browsing editor(kTable);
        editor.dragTile("a.lua", *editor.hierarchy().viewport(), editor.rowOf("table").center());
        QCOMPARE(editor.written("table", "components")["script"].items()[0]["source"], Value("a.lua"));

        editor.dragTile("red.png", editor.find("mesh.source"), {20, 8});
        editor.dragTile("red.png", editor.find("material.texture"), {20, 8});
        QCOMPARE(editor.written("table", "material.texture"), Value("red.png"));
        QCOMPARE(editor.written("table", "mesh.source"), Value());
    }

    void aModelFromTheDesktopIsConvertedIntoTheProject() {
        Browsing editor(kTable);
        const Folder desktop;
        editor.answer("Import");
        dropFromDesktop(desktop.write("sail.obj", "v 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3\n"), editor.viewport(),
                        editor.pixelOf({0, 1, 0}));
        editor.waitForAssets();

        QCOMPARE(editor.written("sail", "mesh.source"), Value("models/sail.glb"));
        QCOMPARE(editor.widthOf("sail"), 2.0f);
    }

    void aDroppedFolderIsImportedInItsUnitsAsOneUndoStep() {
        Browsing editor(kTable);
        const Folder desktop;
        desktop.writeAll({{"kit/walls/a.obj", "v 0 0 0\nv 2 0 0\nv 0 0 3\nf 1 2 3\n"},
                          {"kit/card.glb", cardModel()},
                          {"kit/bad.glb", "?"}});

        QString details;
        editor.expectDialog([](QDialog& dialog) {
            dialog.findChild<QComboBox*>("up")->setCurrentIndex(1);
            dialog.accept();
        });
        editor.expectDialog([&](QDialog& dialog) {
            details = dialog.findChild<QPlainTextEdit*>()->toPlainText();
            dialog.accept();
        });
        dropFromDesktop(desktop / "kit", *editor.tiles().viewport(),
                        editor.tiles().viewport()->rect().bottomRight() - QPoint(4, 4));

        EVENTUALLY_VERIFY(details.contains("kit/bad.glb"));
        QCOMPARE(listFiles(editor.folder / "kit", 9), (Names{"card.glb", "walls/a.glb"}));
        QCOMPARE(decodeGlb(editor.folder.read("kit/walls/a.glb")).value().bounds.max.y, 3.0f);

        editor.choose({"Edit", "Undo Import kit"});
        QVERIFY(!fs::exists(editor.folder / "kit"));
    }

    void theSceneOrTheSelectionGoesOutAsGltf() {
        Browsing editor(kTable + std::string(",") + kPoster);
        editor.answerWithPath(editor.folder / "all.glb");
        editor.choose({"File", "Export as glTF…"});
        QCOMPARE(decodeGlb(editor.folder.read("all.glb")).value().parts.size(), 2U);

        editor.source().select({"table"});
        editor.answerWithPath(editor.folder / "table");
        editor.choose({"File", "Export Selection as glTF…"});
        QCOMPARE(decodeGlb(editor.folder.read("table.glb")).value().parts.size(), 1U);
    }

    void thumbnailsAreRenderedAndSearchCoversAllFolders() {
        const Browsing editor(kTable);
        const auto middleOf = [&](const std::string& path) {
            return editor.model()
                .indexOf(path)
                .data(Qt::DecorationRole)
                .value<QIcon>()
                .pixmap(64)
                .toImage()
                .pixelColor(32, 32);
        };
        Driver::waitFor([&] { return middleOf("card.glb") == Qt::green && middleOf("red.png") == Qt::red; });

        Driver::click(editor.find("assetSearch"), {40, 8});
        Driver::type("oth");
        QCOMPARE(editor.model().rowCount(), 1);
        QCOMPARE(editor.model().entryAt(editor.model().index(0)).path, "props/other.scene.json");
    }

    void renamingAndMovingRewriteOpenAndClosedScenes() {
        Browsing editor(kPoster);
        Driver::click(*editor.tiles().viewport(), editor.tileOf("card.glb"));
        Driver::press(Qt::Key_F2);
        Driver::type("sign");
        Driver::press(Qt::Key_Return);
        Driver::waitFor([&] { return fs::exists(editor.folder / "sign.glb"); });
        QVERIFY(!editor.document().isModified() && !editor.document().changedOnDisk());

        editor.clickRowCheckbox("poster");
        editor.dragTile("sign.glb", *editor.tiles().viewport(), editor.tileOf("props"));
        QCOMPARE(editor.written("poster", "mesh.source"), Value("props/sign.glb"));
        QVERIFY(editor.document().isModified() && !editor.document().changedOnDisk() &&
                !hasErrors(editor.source().problems(0)));
        VERIFY_CONTAINS(editor.folder.read("props/other.scene.json"), "props/sign.glb");
        VERIFY_CONTAINS(editor.folder.read("scene.scene.json"), "props/sign.glb");
    }

    void aFileThatIsRenamedOutsideGetsAPlaceholderAndAnOfferToRelink() {
        Browsing editor(kPoster);
        // Each check for problems notes the files that are there.
        QSignalSpy checked(&editor.window.host().source(), &CurrentSource::problemsFound);
        Q_EMIT editor.source().refreshed();
        QVERIFY(checked.wait(kPatienceMilliseconds));
        fs::rename(editor.folder / "card.glb", editor.folder / "props/flyer.glb");
        Driver::waitFor([&] { return editor.shown("relink") != nullptr; });
        editor.waitForAssets();

        const QColor placeholder =
            editor.viewport().grabFramebuffer().pixelColor(editor.pixelOf({0.1f, 0.2f, 0}));
        QVERIFY(placeholder.red() > placeholder.green() + 40);

        Driver::click(editor.find("relink"), {8, 8});
        QCOMPARE(editor.written("poster", "mesh.source"), Value("props/flyer.glb"));
        VERIFY_CONTAINS(editor.folder.read("props/other.scene.json"), "props/flyer.glb");
    }

    void aSavedModelReloadsInPlaceAlsoWhilePlaying() {
        Browsing editor(kPoster);
        editor.folder.write("card.glb", cardModel(3));
        Driver::waitFor([&] { return editor.widthOf("poster") == 3; });

        const auto* edited = editor.world().get<LoadedModel>(editor.world().find("poster"));
        Driver::press(Qt::Key_F5);
        QCOMPARE(editor.world().get<LoadedModel>(editor.world().find("poster"))->model, edited->model);

        editor.folder.write("card.glb", cardModel(12));
        Driver::waitFor([&] { return editor.widthOf("poster") == 12; });
        QVERIFY(!editor.document().isModified());
    }

    void aLoadingModelIsPendingAndShowsProgress() {
        Browsing editor(kTable);
        editor.source().submit({"", {SetValue{"table", fieldPath("mesh", "source"), "card.glb"}}});

        QCOMPARE(editor.world().stateOf(editor.world().find("table"),
                                        *editor.world().schema().transforms.find("load_model")),
                 InitState::Pending);
        QVERIFY(editor.shown("loading") != nullptr && !hasErrors(editor.source().problems(0)));

        editor.waitForAssets();
        QVERIFY(editor.shown("loading") == nullptr);
    }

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

    void aNewScriptRunsAsItIsAndUsagesLeadToTheEntity() {
        Browsing editor(kPoster);
        editor.choose({"File", "New Script"});
        Driver::type("spin");
        Driver::press(Qt::Key_Return);
        Driver::waitFor([&] { return fs::exists(editor.folder / "spin.lua"); });
        editor.dragTile("spin.lua", *editor.hierarchy().viewport(), editor.rowOf("poster").center());
        Driver::press(QKeySequence::Save);
        QCOMPARE(runDiorama("run scene.scene.json --headless", editor.folder.path()).status, 0);

        editor.source().select({});
        Q_EMIT editor.find<AssetPanel>().usagesRequested("spin.lua");
        Driver::press(Qt::Key_Return);
        QCOMPARE(editor.selectedLabels(), Names{"poster"});
    }

    void namesFromAnyLanguageSurviveTheWholeWay() {
        Driver editor;
        const Folder desktop;
        desktop.write("a+b c.png", pngOf({0x0000ffff}));
        const fs::path project = editor.folder / "Größe 关卡";
        fs::create_directory(project);
        QVERIFY(editor.window.host().saver().saveTo(project / "main.scene.json"));

        dropFromDesktop(desktop.write("дверь.glb", cardModel(4, "a+b%20c.png")), editor.viewport(),
                        editor.pixelOf({0, 0, 0}));
        Driver::press(Qt::Key_PageDown);
        ValueOperations(editor.source()).rename(editor.idOf("дверь"), "门🚪");
        Driver::press(QKeySequence::Save);
        Driver::press(Qt::CTRL | Qt::Key_W);

        QVERIFY(editor.window.host().open(pathToQt(project / "main.scene.json")));
        editor.waitForAssets();
        QCOMPARE(editor.written("门🚪", "mesh.source"), Value("models/дверь.glb"));
        QCOMPARE(textOf(editor.document().exportTo(editor.folder / "Ausgabe 关卡")), "");

        fs::remove_all(project);
        VERIFY_CONTAINS(
            runDiorama("run . --headless --screenshot ../a.png --dump -", editor.folder / "Ausgabe 关卡").out,
            "门🚪");
        const QImage picture(pathToQt(editor.folder / "a.png"));
        QCOMPARE(picture.pixelColor(picture.rect().center()), QColor(Qt::blue));
    }

    void aModelThatLacksTheNodeIsNotLoadedOverAndOverAndRecovers() {
        Browsing editor("{'id': 'poster', 'policies': ['render'], 'components': {'mesh': {'source': "
                        "'card.glb', 'node': 'Card'}}}");
        Driver::press(Qt::Key_F5);
        editor.folder.write("card.glb",
                            QByteArray::fromStdString(cardModel(20)).replace("Card", "Cart").toStdString());
        Driver::waitFor([&] { return hasErrors(editor.source().problems(0)); });
        editor.waitForAssets();

        editor.folder.write("card.glb", cardModel(300));
        Driver::waitFor([&] {
            return !hasErrors(editor.source().problems(0)) && !hasErrors(editor.document().problems(0));
        });
    }

    void undoTakesBackARenameWithItsFileAndEveryReference() {
        Browsing editor(std::string(kPoster) + "," + kTable);
        const std::string closed = editor.folder.read("props/other.scene.json");
        Driver::click(*editor.tiles().viewport(), editor.tileOf("card.glb"));
        Driver::press(Qt::Key_F2);
        Driver::type("sign");
        Driver::press(Qt::Key_Return);
        Driver::waitFor([&] { return fs::exists(editor.folder / "sign.glb"); });

        Driver::press(QKeySequence::Undo);
        editor.waitForAssets();
        QVERIFY(fs::exists(editor.folder / "card.glb") && !fs::exists(editor.folder / "sign.glb"));
        QCOMPARE(editor.written("poster", "mesh.source"), Value("card.glb"));
        QCOMPARE(editor.folder.read("props/other.scene.json"), closed);
        QVERIFY(!editor.document().isModified() && !editor.document().changedOnDisk() &&
                !hasErrors(editor.source().problems(0)));

        Driver::press(Qt::CTRL | Qt::Key_Y);
        QCOMPARE(editor.written("poster", "mesh.source"), Value("sign.glb"));
        QVERIFY(fs::exists(editor.folder / "sign.glb") && !editor.document().isModified());
    }

    void undoInAnotherTabNeverBringsBackAnOldPath() {
        Browsing editor(kPoster);
        Operations(editor.source()).remove({"poster"});
        editor.window.host().openFile(editor.folder / "props/other.scene.json");
        Q_EMIT editor.find<AssetPanel>().moveRequested("card.glb", "sign.glb", Gesture::None);

        editor.window.host().openFile(editor.folder / "scene.scene.json");
        Driver::press(QKeySequence::Undo);
        QCOMPARE(editor.written("poster", "mesh.source"), Value("sign.glb"));
        QVERIFY(!editor.document().isModified());
    }

    void deletingNamesTheUsersAndCanBeUndone() {
        Browsing editor(kPoster);
        Driver::click(*editor.tiles().viewport(), editor.tileOf("card.glb"));
        std::string words;
        editor.answer("Yes", &words);
        Driver::press(Qt::Key_Delete);
        VERIFY_CONTAINS(words, "card.glb is used by poster in scene, props/other.scene.json.");
        QVERIFY(!fs::exists(editor.folder / "card.glb"));

        editor.document().history().undo();
        QCOMPARE(editor.folder.read("card.glb"), cardModel());
        editor.waitForAssets();
        QVERIFY(!hasErrors(editor.source().problems(0)) && !editor.document().isModified());
    }

    void anImportIsUndoneWithWhatItPlacedAndWhatItReplaced() {
        Browsing editor(kTable);
        const Folder desktop;
        const auto import = [&](int width) {
            dropFromDesktop(desktop.write("flag.glb", cardModel(width)), editor.viewport(),
                            editor.pixelOf({0, 1, 0}));
            editor.waitForAssets();
        };
        import(2);
        editor.answer("Replace");
        import(30);

        QUndoStack& history = editor.document().history();
        history.undo();
        QCOMPARE(editor.folder.read("models/flag.glb"), cardModel(2));
        history.undo();
        QCOMPARE(outlineOf(editor.world()), "table");
        QVERIFY(!fs::exists(editor.folder / "models"));

        // What a saved scene uses stays.
        history.redo();
        QVERIFY(editor.window.host().saver().save());
        history.undo();
        QCOMPARE(editor.folder.read("models/flag.glb"), cardModel(2));
    }

    void aRenameOutlastsThumbnailsAndNewFiles() {
        Browsing editor(kTable);
        Driver::click(*editor.tiles().viewport(), editor.tileOf("red.png"));
        Driver::press(Qt::Key_F2);
        Driver::type("cri");
        const QModelIndex tile = editor.model().indexOf("red.png");
        Q_EMIT editor.model().dataChanged(tile, tile, {Qt::DecorationRole});
        editor.folder.write("new.png", "");

        Driver::waitFor([&] { return editor.model().isHoldingStill(); });
        Driver::type("mson");
        Driver::press(Qt::Key_Return);
        Driver::waitFor([&] { return fs::exists(editor.folder / "crimson.png"); });
    }

    void keysInThePanelNeverActOnEntities() {
        Browsing editor(kTable);
        editor.clickRow("table");
        Driver::click(*editor.tiles().viewport(), editor.tileOf("red.png"));
        for (const QKeySequence& keys :
             {QKeySequence(Qt::CTRL | Qt::Key_D), QKeySequence(Qt::CTRL | Qt::Key_X),
              QKeySequence(Qt::CTRL | Qt::Key_G), QKeySequence(Qt::Key_H)}) {
            Driver::press(keys);
        }

        QCOMPARE(outlineOf(editor.world()), "table");
        QVERIFY(!editor.source().marks().hidden.isOn("table"));
        QCOMPARE(editor.folder.read("red_2.png"), editor.folder.read("red.png"));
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

    void undoKeepsAnImportThatAnotherTabHasBegunToUse() {
        Browsing editor(kTable);
        const Folder desktop;
        Document& first = editor.document();
        QVERIFY(Importer(first, Gesture::None).import(desktop.write("flag.glb", cardModel(2)), "models"));

        editor.window.host().openFile(editor.folder / "props/other.scene.json");
        editor.source().submit(
            {"Edit", {SetValue{"poster", fieldPath("mesh", "source"), "models/flag.glb"}}});
        editor.window.host().switchTo(first);
        first.history().undo();
        QVERIFY(fs::exists(editor.folder / "models/flag.glb"));
    }
};

} // namespace diorama

DIORAMA_SUITE(AssetsTest)

#include "assets_test.moc"
