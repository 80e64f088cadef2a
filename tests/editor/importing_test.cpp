#include "assets/gltf/gltf_loader.h"
#include "editor/commands/value_operations.h"
#include "editor/project/import/importing.h"
#include "editor/viewport/viewport.h"
#include "tests/editor/browsing.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QComboBox>
#include <QPlainTextEdit>

namespace diorama {

class ImportingTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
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

DIORAMA_SUITE(ImportingTest)
#include "importing_test.moc"
