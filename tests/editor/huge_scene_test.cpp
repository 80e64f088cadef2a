#include "editor/commands/operations.h"
#include "editor/panels/hierarchy/hierarchy_view.h"
#include "tests/editor/driver.h"
#include "tests/support/many.h"
#include "tests/support/suite.h"
#include <random>

namespace diorama {
namespace {

/// Boxes e0, e1, ... with ten children to a parent. One has another scale, and another a roughness.
std::string treeOfBoxes(int count) {
    return manyEntities(count, [](int number) {
        return fmt::format(
            "{{'id': 'e{0}', {1}'policies': ['render'], 'components': {{'transform': {{'position': [{0}, 1, "
            "500], 'scale': [1, 1, {2}]}}, 'material': {{'roughness': {3}}}}}}}",
            number, number > 0 ? fmt::format("'parent': 'e{}', ", (number - 1) / 10) : "",
            number == 4321 ? 2 : 1, number == 1234 ? 0.5 : 1);
    });
}

/// Whether the children of an entity's row are its own.
bool rowsMatch(const HierarchyModel& model, const World& world, Entity entity) {
    const QModelIndex row = model.indexOf(world.id(entity));
    int number = 0;
    for (Entity child = world.firstChild(entity); child; child = world.nextSibling(child)) {
        if (model.idAt(model.index(number++, 0, row)) != world.id(child)) {
            return false;
        }
    }
    return model.rowCount(row) == number && model.hasChildren(row) == (number > 0);
}

} // namespace

class HugeSceneTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void rowsThatAreMadeLateFollowEditsAndUndo() {
        const Folder folder;
        const Schema schema = builtinSchema();
        Diagnostics problems;
        const auto document =
            Document::open(schema, folder.write("a.scene.json", sceneText(treeOfBoxes(8000))), problems);
        CurrentSource source(*document);
        const HierarchyModel model(source);
        QVERIFY(!model.hasRowFor("e5000"));

        std::mt19937 random(1);
        const auto anyId = [&] {
            return fmt::format("e{}", 11 + random() % (random() % 2 == 0 ? 200 : 3000));
        };
        const World& world = document->world();
        for (int turn = 0; turn < 900; ++turn) {
            const std::array<Edit, 3> edits{MoveEntity{anyId(), anyId()},
                                            RemoveEntity{fmt::format("e{}", 111 + random() % 7000)},
                                            InsertEntity{{{{.id = fmt::format("n{}", turn)}, anyId()}}}};
            document->submit({"", {edits.at(turn % 3), edits.at(random() % 3)}});
            if (turn % 5 == 0) {
                document->history().undo();
            }
            QVERIFY(rowsMatch(model, world, world.find(anyId())));
        }
        QVERIFY(rowsOf(model) == outlineOf(world));
    }

    void selectingAllShowsWhatDiffersAndMarksRowsAsTheyOpen() {
        Driver editor(treeOfBoxes(6000));
        editor.clickRow("e0");
        Driver::press(QKeySequence::SelectAll);
        QCOMPARE(editor.source().selection().size(), 6000U);

        const QList<QLineEdit*> scale = editor.find("transform.scale").findChildren<QLineEdit*>();
        QCOMPARE(scale[0]->text(), "1");
        QCOMPARE(scale[2]->text(), "");
        QCOMPARE(editor.box("material.roughness").placeholderText(), "—");

        editor.hierarchy().expand(editor.hierarchy().entities().indexOf("e0"));
        QVERIFY(editor.hierarchy().selectionModel()->isSelected(editor.hierarchy().entities().indexOf("e3")));
        editor.clickRow("e3", Qt::ControlModifier);
        QCOMPARE(editor.source().selection().size(), 5999U);

        editor.enter("material.roughness", "0.25");
        QCOMPARE(editor.written("e5555", "material.roughness"), Value(0.25));
        QCOMPARE(editor.written("e3", "material.roughness"), Value(1));
        QCOMPARE(editor.box("material.roughness").text(), "0.25");
    }

    void oneOverrideAmongHundredsOfMembersCanBeReverted() {
        Driver editor("{'id': 'i', 'prefab': 'p.scene.json', 'overrides': {'e150': {'components': "
                      "{'transform': {'position': [0, 1, 500]}}}}}",
                      builtinSchema(), {{"p.scene.json", sceneText(treeOfBoxes(300))}});
        Ids members;
        for (int number = 0; number < 300; ++number) {
            members.push_back(fmt::format("i/e{}", number));
        }
        editor.source().select(members);
        QVERIFY(editor.shown("transform.position.revert") != nullptr);
        QVERIFY(editor.shown("transform.scale.revert") == nullptr);
    }

    void anEditStraightAfterOpeningAHugeFileIsInTheJournal() {
        const Folder folder;
        const Schema schema = builtinSchema();
        Diagnostics problems;
        const std::string text =
            sceneText("{'id': 'a'}, {'id': 'b', 'note': '" + std::string(20 << 20, 'x') + "'}");
        auto document = Document::open(schema, folder.write("a.scene.json", text), problems);
        document->journal().setState("camera", 1);
        QVERIFY(Operations(*document).remove({"a"}));
        document.reset();

        const std::unique_ptr<JournalFile> orphan = std::move(JournalFile::orphans().back());
        const Replay replay = orphan->replay().value().value();
        orphan->discard();
        QCOMPARE(outlineOf(replay.before) + ", " + outlineOf(replay.after), "a b, b");
        QCOMPARE(replay.state["camera"], Value(1));
    }

    void aHugeStepAndTheNextAreInTheJournalInOrder() {
        const Schema schema = builtinSchema();
        auto document = Document::untitled(schema);
        Edits insertions;
        for (int number = 0; number < 30'000; ++number) {
            insertions.emplace_back(InsertEntity{{{{.id = fmt::format("e{}", number)}}}});
        }
        QVERIFY(document->submit({"", insertions}) && Operations(*document).remove({"e29999"}));
        const std::string outline = outlineOf(document->scene());
        document.reset();

        const std::unique_ptr<JournalFile> orphan = std::move(JournalFile::orphans().back());
        const Replay replay = orphan->replay().value().value();
        orphan->discard();
        QVERIFY(outlineOf(replay.after) == outline);
    }

    void aHugeSceneIsSavedWhole() {
        const Folder folder;
        const Schema schema = builtinSchema();
        Diagnostics problems;
        const fs::path file = folder.write("a.scene.json", sceneText(manyEntities(60'000, [](int number) {
                                               return fmt::format("{{'id': 'e{}'}}", number);
                                           })));
        const auto document = Document::open(schema, file, problems);

        QVERIFY(Operations(*document).remove({"e7"}) && document->saveAs(file));
        QVERIFY(!document->isModified() && !document->changedOnDisk());
        QVERIFY(folder.read("a.scene.json") == document->text());
    }
};

} // namespace diorama

DIORAMA_SUITE(HugeSceneTest)

#include "huge_scene_test.moc"
