#include "editor/panels/hierarchy/hierarchy_view.h"
#include "tests/editor/driver.h"
#include "tests/support/random_edits.h"
#include "tests/support/suite.h"

#include <QAbstractItemModelTester>

namespace diorama {
namespace {

constexpr const char* kHouse =
    R"({'id': 'house'}, {'id': 'hall', 'parent': 'house'}, {'id': 'lamp', 'parent': 'hall'},
    {'id': 'attic', 'parent': 'house'}, {'id': 'garden'})";

} // namespace

class HierarchyTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void rowsUnderAnInactiveAncestorAreDimmedButStayTicked() {
        Driver editor(kHouse);
        editor.clickRowCheckbox("house");

        const HierarchyModel& model = editor.hierarchy().entities();
        QCOMPARE(editor.written("house", "active"), Value(false));
        QCOMPARE(model.indexOf("lamp").data(Qt::CheckStateRole).toInt(), Qt::Checked);
        QVERIFY(model.indexOf("lamp").data(Qt::ForegroundRole).isValid());
        QVERIFY(!model.indexOf("garden").data(Qt::ForegroundRole).isValid());
    }

    void keysActOnTheWholeSelectionAsOneStep() {
        Driver editor(kHouse);
        const std::string original = editor.document().text();
        editor.clickRow("hall");
        editor.clickRow("garden", Qt::ControlModifier);

        Driver::press(Qt::ALT | Qt::SHIFT | Qt::Key_A);
        QCOMPARE(editor.written("hall", "active"), Value(false));
        QCOMPARE(editor.written("garden", "active"), Value(false));

        Driver::press(Qt::CTRL | Qt::Key_D);
        QCOMPARE(editor.selectedLabels(), (Names{"hall 2", "garden 2"}));
        QCOMPARE(editor.world().size(), 8U);

        editor.clickRow("house");
        Driver::press(Qt::Key_Delete);
        QCOMPARE(editor.world().size(), 2U);

        for (int step = 0; step < 3; ++step) {
            Driver::press(QKeySequence::Undo);
        }
        QCOMPARE(editor.document().text(), original);
        QCOMPARE(editor.selectedLabels(), (Names{"hall", "garden"}));
    }

    void renamesInPlace() {
        Driver editor(kHouse);
        editor.clickRow("lamp");
        Driver::press(Qt::Key_F2);
        Driver::type("Old lamp");
        Driver::press(Qt::Key_Return);

        QCOMPARE(editor.idOf("Old lamp"), "lamp");
    }

    void searchSelectsTheFirstMatchAndRevealsIt() {
        Driver editor(kHouse);
        editor.hierarchy().collapseAll();
        const HierarchyModel& model = editor.hierarchy().entities();

        Driver::press(QKeySequence::Find);
        Driver::type("L");
        QCOMPARE(rowsOf(model), "hall lamp");
        Driver::press(Qt::Key_Return);
        QCOMPARE(editor.selectedLabels(), Names{"hall"});

        Driver::press(Qt::Key_Escape);
        QCOMPARE(rowsOf(model), "house(hall(lamp) attic) garden");
        QVERIFY(editor.hierarchy().isExpanded(model.indexOf("house")));
    }

    void searchTakesPoliciesAndStates() {
        Driver editor("{'id': 'off', 'active': false}, {'id': 'a', 'parent': 'off', 'policies': ['light']}, "
                      "{'id': 'b', 'policies': ['light']}");
        Driver::press(QKeySequence::Find);
        Driver::type("policy:light");
        QCOMPARE(rowsOf(editor.hierarchy().entities()), "a b");
        Driver::type(" is:inactive");
        QCOMPARE(rowsOf(editor.hierarchy().entities()), "a");
    }

    void cutAndPasteCrossScenesAndThePaletteFindsBoth() {
        Driver editor(kHouse);
        editor.clickRow("hall");
        Driver::press(QKeySequence::Cut);
        QCOMPARE(outlineOf(editor.world()), "house(attic) garden");

        Driver::press(QKeySequence::New);
        for (const char* words : {"paste", "lamp"}) {
            Driver::press(Qt::CTRL | Qt::Key_K);
            Driver::type(words);
            Driver::press(Qt::Key_Return);
        }
        QVERIFY(outlineOf(editor.world()).ends_with(" hall(lamp)"));
        QCOMPARE(editor.selectedLabels(), Names{"lamp"});
    }

    void draggingReparentsAndReorders() {
        Driver editor(kHouse);
        const HierarchyModel& model = editor.hierarchy().entities();
        QWidget& rows = *editor.hierarchy().viewport();
        const auto drag = [&](const std::string& label, QPoint to) {
            Driver::dragAndDrop(rows, editor.rowOf(label).center(), rows, to);
        };

        editor.clickRow("garden");
        editor.clickRow("lamp", Qt::ControlModifier);
        drag("lamp", editor.rowOf("attic").center());
        QCOMPARE(rowsOf(model), "house(hall attic(lamp garden))");

        drag("attic", editor.rowOf("hall").topLeft() + QPoint(60, 1));
        QCOMPARE(rowsOf(model), "house(attic(lamp garden) hall)");

        drag("house", editor.rowOf("lamp").center());
        QCOMPARE(rowsOf(model), "house(attic(lamp garden) hall)");
        QCOMPARE(editor.document().history().count(), 2);
    }

    void aNewGroupIsOpenAndAClosedRowStaysClosed() {
        Driver editor(kHouse);
        const auto isOpen = [&](const std::string& label) {
            return editor.hierarchy().isExpanded(editor.hierarchy().entities().indexOf(editor.idOf(label)));
        };
        editor.clickRow("garden");
        Driver::press(Qt::CTRL | Qt::Key_G);
        QVERIFY(isOpen("Group"));

        editor.clickRow("hall");
        Driver::press(Qt::Key_Left);
        Driver::press(QKeySequence::Save);
        Driver::press(Qt::CTRL | Qt::Key_W);
        editor.window.host().open(pathToQt(editor.folder / "scene.scene.json"));
        QVERIFY(isOpen("house") && !isOpen("hall"));
    }

    void theRowsFollowAnyEditAndItsUndo() {
        const Schema schema = builtinSchema();
        const std::unique_ptr<Document> document = Document::untitled(schema);
        CurrentSource source(*document);
        HierarchyModel model(source);
        const QAbstractItemModelTester tester(&model);

        for (std::uint64_t seed = 0; seed < 3000; seed += 2) {
            document->submit({"", {editFrom(seed), editFrom(seed + 1)}});
            if (seed % 7 == 0) {
                document->history().undo();
            }
            QCOMPARE(rowsOf(model), outlineOf(document->world()));
        }
    }

    void whatLiesTooDeepForARowIsFoundAndEdited() {
        std::string entities = "{'id': 'side'}, {'id': 'leaf', 'parent': 'side'}, {'id': 'n1'}";
        for (int level = 2; level <= EntityRows::kDeepest; ++level) {
            entities += fmt::format(", {{'id': 'n{}', 'parent': 'n{}'}}", level, level - 1);
        }

        Driver editor(entities);
        const HierarchyModel& model = editor.hierarchy().entities();
        editor.source().submit({"Move", {MoveEntity{"side", "n255"}}});
        QVERIFY(!model.indexOf("leaf").isValid());
        QCOMPARE(model.indexOf("side").data().toString(), "side (search for what is deeper)");

        // Edits elsewhere need no new rows.
        const QPersistentModelIndex top = model.indexOf("n1");
        editor.source().submit({"Create", {InsertEntity{{{.entity = {.id = "new"}}}}}});
        editor.source().submit({"Move", {MoveEntity{"new", "n2"}}});
        editor.source().submit({"Delete", {RemoveEntity{"new"}}});
        QVERIFY(top.isValid());
        for (int step = 0; step < 3; ++step) {
            Driver::press(QKeySequence::Undo);
        }

        Driver::press(QKeySequence::Find);
        Driver::type("leaf");
        Driver::press(Qt::Key_Return);
        editor.enter("name", "leaflet");
        Driver::press(QKeySequence::Undo);
        Driver::press(QKeySequence::Undo);
        QCOMPARE(editor.world().label(editor.world().find("leaf")), "leaf");
        QVERIFY(model.indexOf("leaf").isValid());
    }
};

} // namespace diorama

DIORAMA_SUITE(HierarchyTest)
#include "hierarchy_test.moc"
