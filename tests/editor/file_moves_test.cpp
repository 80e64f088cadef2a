#include "editor/commands/operations.h"
#include "editor/viewport/viewport.h"
#include "tests/editor/browsing.h"
#include "tests/support/suite.h"

#include <QSignalSpy>

namespace diorama {

class FileMovesTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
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
};

} // namespace diorama

DIORAMA_SUITE(FileMovesTest)
#include "file_moves_test.moc"
