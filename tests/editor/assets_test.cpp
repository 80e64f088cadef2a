#include "editor/panels/hierarchy/hierarchy_view.h"
#include "editor/viewport/viewport.h"
#include "tests/editor/browsing.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

namespace diorama {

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

    void anEntityThatNeedsOneAssetAfterAnotherGetsBoth() {
        Browsing editor(kTable);
        editor.folder.write("art/blue.png", pngOf({0x0000ffff}));
        editor.folder.write("art/wall.material.json", jsonText("{'texture': 'art/blue.png'}"));
        editor.source().submit(
            {"", {SetValue{"table", fieldPath("material", "source"), "art/wall.material.json"}}});

        Driver::waitFor([&] { return editor.shown("loading") == nullptr; });
        const auto* surface = editor.world().get<Surface>(editor.world().find("table"));
        QVERIFY(surface != nullptr && !hasErrors(editor.source().problems(0)));
        QVERIFY(surface->over(std::make_shared<const PbrMaterial>())->maps.front().image != nullptr);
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
};

} // namespace diorama

DIORAMA_SUITE(AssetsTest)
#include "assets_test.moc"
