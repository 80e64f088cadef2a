#include "editor/commands/clipboard.h"
#include "editor/commands/motion.h"
#include "editor/commands/operations.h"
#include "editor/commands/value_operations.h"
#include "editor/model/document/document.h"
#include "editor/viewport/surfaces.h"
#include "serialization/reports.h"
#include "tests/support/random_edits.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <QSignalSpy>

namespace diorama {
namespace {

/// A Document without a window.
struct Opened {
    explicit Opened(const std::string& entities)
        : document(Document::open(schema, folder.write("a.scene.json", sceneText(entities)), diagnostics)) {}

    Value transformOf(const char* id) const { return document->authored(id).components["transform"]; }

    Folder folder;
    Schema schema = builtinSchema();
    Diagnostics diagnostics;
    std::unique_ptr<Document> document;
    Operations operations{*document};
    ValueOperations values{*document};
};

void doSomething(Document& document, std::mt19937_64& random) {
    Ids all{""};
    for (Entity entity = document.world().firstChild({}); entity; entity = document.world().next(entity)) {
        all.push_back(document.world().id(entity));
    }

    const auto any = [&] { return all[random() % all.size()]; };
    document.select({any(), any()});
    const Ids ids = document.selection();
    Operations operations(document);
    ValueOperations values(document);

    const std::vector<std::function<void()>> commands{
        [&] { operations.create({.name = "New", .policies = {"render"}}, any()); },
        [&] { operations.duplicate(all.size() < 30 ? ids : Ids()); },
        [&] { operations.remove(ids); },
        [&] { operations.move(ids, any(), ""); },
        [&] { operations.group(ids); },
        [&] { values.toggleActive(ids); },
        [&] { values.addPolicy(ids, "light"); },
        [&] { values.removePolicy(ids, "render"); },
        [&] { values.setField(ids, fieldPath("transform", "scale"), json("[0, 1, -2]")); },
        [&] {
            copyEntities(document, ids);
            pasteEntities(document);
        },
        [&] { dropToFloor(document); },
        [&] {
            document.submit(
                {"", Movers(document, movableOf(document)).editsFor({.offset = {1, 0, 0}, .degrees = 200})});
        },
        [&] {
            document.submit({"", {editFrom(random())}});
        },
        [&] {
            document.preview({editFrom(random())});
            document.preview({});
        },
        [&] { document.history().undo(); },
        [&] { document.history().redo(); }};
    commands[random() % commands.size()]();
}

constexpr const char* kParentAndChild = R"(
    {'id': 'p', 'policies': ['spatial'],
     'components': {'transform': {'position': [1, 2, 3], 'rotation': [0, 90, 0], 'scale': [2, 1, 4]}}},
    {'id': 'c', 'policies': ['spatial'], 'components': {'transform': {'position': [5, 2, 1]}}})";

} // namespace

class OperationsTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void reparentingKeepsThePlacementAndUndoRestoresTheNumbers() {
        Opened scene(kParentAndChild);
        const std::string original = scene.document->text();

        scene.operations.move({"c"}, "p", "");
        QCOMPARE(scene.transformOf("c"),
                 json("{'position': [1, 0, 1], 'rotation': [0, -90, 0], 'scale': [0.25, 1, 0.5]}"));

        scene.document->history().undo();
        QCOMPARE(scene.document->text(), original);
    }

    void whereThatNeedsShearItKeepsThePositionAndSaysSo() {
        Opened scene(kParentAndChild);
        QVERIFY(scene.values.setField({"c"}, fieldPath("transform", "rotation"), json("[0, 30, 0]")));
        const QSignalSpy notices(scene.document.get(), &EntitySource::notice);

        scene.operations.move({"c"}, "p", "");
        QCOMPARE(scene.transformOf("c")["position"], json("[1, 0, 1]"));
        QCOMPARE(notices.size(), 1);
    }

    void aMoveThatCannotKeepThePlacementSaysSoAndLosesNoValue() {
        Opened scene(std::string(kParentAndChild) + R"(,
            {'id': 'wrong', 'policies': ['spatial'], 'components': {'transform': {'position': [1, 2, '3']}}},
            {'id': 'flat', 'policies': ['spatial'], 'components': {'transform': {'scale': [1, 0, 1]}}})");
        const QSignalSpy notices(scene.document.get(), &EntitySource::notice);

        scene.operations.move({"wrong"}, "p", "");
        scene.operations.move({"c"}, "flat", "");
        QCOMPARE(scene.transformOf("wrong"), json("{'position': [1, 2, '3']}"));
        QCOMPARE(notices.size(), 2);
    }

    void breakingACycleLeavesTheTreeThatTheFileDescribes() {
        Opened scene("{'id': 'c', 'parent': 'd'}, {'id': 'd', 'parent': 'c'}");
        scene.operations.move({"d"}, "", "");

        QCOMPARE(outlineOf(scene.document->world()), "d(c)");
    }

    void savingElsewhereBringsEveryFileThatCouldBeNeededAgain() {
        Opened scene("{'id': 'a', 'policies': ['render']}, {'id': 'b', 'components': {'mesh': {'source': "
                     "'b/square.gltf'}}}");
        writeSquare(scene.folder, "a/");
        writeSquare(scene.folder, "b/");
        QVERIFY(scene.values.setField({"a"}, fieldPath("mesh", "source"), "a/square.gltf"));
        scene.operations.remove({"a"});

        const Folder elsewhere;
        QVERIFY(scene.document->saveAs(elsewhere / "copy.scene.json"));
        QCOMPARE(listFiles(elsewhere.path(), 100).size(), 7U);
    }

    void savingElsewhereRefusesToSwapAModel() {
        Opened scene("{'id': 'a', 'components': {'mesh': {'source': 'square.gltf'}}}");
        writeSquare(scene.folder);
        const Folder elsewhere;
        elsewhere.write("square.gltf", "another");

        VERIFY_CONTAINS(scene.document->saveAs(elsewhere / "copy.scene.json").error(),
                        "square.gltf' is not the file");
        QCOMPARE(listFiles(elsewhere.path(), 100), Names{"square.gltf"});
    }

    void referencesInsideADuplicateFollowIt() {
        Opened scene(R"({'id': 'a', 'components': {'aim': {'in': {'entity': 'b'}, 'out': {'entity': 'c'}}}},
                        {'id': 'b', 'parent': 'a'}, {'id': 'c'})");
        scene.operations.duplicate({"a"});

        const World& world = scene.document->world();
        const std::string copy = scene.document->current();
        const Value aim = scene.document->authored(copy).components["aim"];
        QCOMPARE(aim["in"]["entity"], Value(world.id(world.firstChild(world.find(copy)))));
        QCOMPARE(aim["out"]["entity"], Value("c"));
    }

    void aPasteFollowsItsOwnReferencesAndAfterACutMendsOthers() {
        Opened scene(R"({'id': 'a', 'components': {'aim': {'in': {'entity': 'b'}, 'out': {'entity': 'c'}}}},
                        {'id': 'b', 'parent': 'a', 'policies': ['light'], 'components': {'light': {'enabled': false}}}, {'id': 'c'})");
        const std::string original = scene.document->text();
        const World& world = scene.document->world();

        copyEntities(*scene.document, {"a"});
        pasteEntities(*scene.document);
        const std::string child = world.id(world.firstChild(world.find(scene.document->current())));
        const Value aim = scene.document->authored(scene.document->current()).components["aim"];
        QVERIFY(child != "b");
        QCOMPARE(aim, json("{'in': {'entity': '" + child + "'}, 'out': {'entity': 'c'}}"));
        QCOMPARE(scene.document->authored(child).components["light"], json("{'enabled': false}"));

        scene.document->history().undo();
        scene.operations.remove({"a"});
        pasteEntities(*scene.document);
        scene.operations.move({"a"}, "", "c");
        QCOMPARE(scene.document->text(), original);
    }

    void aPasteStaysWhereItWasInTheWorld() {
        Opened scene(kParentAndChild);
        scene.operations.move({"c"}, "p", "");
        const Value inParent = scene.transformOf("c");
        copyEntities(*scene.document, {"c"});

        pasteEntities(*scene.document);
        QCOMPARE(scene.transformOf(scene.document->current().c_str())["position"], json("[5, 2, 1]"));

        scene.document->select({"c"});
        pasteEntities(*scene.document);
        QCOMPARE(scene.transformOf(scene.document->current().c_str()), inParent);
        QCOMPARE(scene.document->history().count(), 3);
    }

    void aSunkenEntityDropsOntoTheFloorAndATurnedOneStretchesAlongTheHandle() {
        Opened scene(
            R"({'id': 'floor', 'policies': ['render'], 'components': {'transform': {'scale': [9, 1, 9]}}},
            {'id': 'a', 'policies': ['render'], 'components': {'transform': {'position': [0, 0.2, 0], 'rotation': [0, 90, 0]}}})");
        Document& document = *scene.document;
        document.select({"a"});

        dropToFloor(document);
        document.submit(
            {"",
             Movers(document, movableOf(document)).editsFor({.factors = {2, 1, 1}, .centre = glm::vec3(0)})});
        QCOMPARE(scene.transformOf("a"),
                 json("{'position': [0, 1, 0], 'rotation': [0, 90, 0], 'scale': [1, 1, 2]}"));
    }

    void groupingAndReparentingKeepFlatAndMirroredScales() {
        Opened scene(std::string(kParentAndChild) + R"(, {'id': 'odd', 'policies': ['spatial'],
            'components': {'transform': {'position': [1, 2, 1], 'rotation': [0, 180, 0], 'scale': [0, -1, 1]}}})");

        scene.operations.group({"odd", "c"});
        QCOMPARE(scene.transformOf(scene.document->current().c_str()), json("{'position': [3, 2, 1]}"));
        QCOMPARE(scene.transformOf("odd")["position"], json("[-2, 0, 0]"));

        scene.operations.move({"odd"}, "p", "");
        QCOMPARE(scene.transformOf("odd"),
                 json("{'position': [1, 0, 0], 'rotation': [0, 90, 0], 'scale': [0, -1, 0.5]}"));
    }

    void anyCommandsLeaveAFreshWorldAndUndoToTheSameBytes() {
        for (std::uint64_t seed = 0; seed < 60; ++seed) {
            Opened scene(std::string(kParentAndChild) +
                         ", {'id': 'a', 'parent': 'c', 'policies': ['render'], 'components': {'aim': {'at': "
                         "{'entity': 'p'}}}}");
            Document& document = *scene.document;
            const std::string original = document.text();
            std::mt19937_64 random(seed);

            for (int step = 0; step < 40; ++step) {
                doSomething(document, random);

                Stage fresh;
                Scene copy = document.scene();
                const Mirror mirror(copy, fresh.world);
                QCOMPARE(dumpJson(document.world()), dumpJson(fresh.world));
            }

            document.history().setIndex(0);
            QCOMPARE(document.text(), original);
        }
    }

    void aChangeThatChangesNothingIsNoStep() {
        Opened scene(kParentAndChild);
        scene.values.setActive({"p"}, true);
        scene.operations.move({"p"}, "", "c");

        QCOMPARE(scene.document->history().count(), 0);
    }

    void aSceneWithErrorsOpensAndAMoveMendsItsMissingParent() {
        Opened scene("{'id': 'a', 'parent': 'gone', 'policies': ['camera']}, {'id': 'b'}");
        VERIFY_CONTAINS(textOf(scene.document->problems(1)), "a.scene.json:2:13: error: entity 'a': parent:");

        scene.operations.move({"a"}, "b", "");
        QCOMPARE(textOf(scene.document->problems(1)), "");
    }
};

} // namespace diorama

DIORAMA_SUITE(OperationsTest)
#include "operations_test.moc"
