#include "editor/document/document.h"
#include "editor/source/operations.h"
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
};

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
        QVERIFY(scene.operations.setField("c", fieldPath("transform", "rotation"), json("[0, 30, 0]")));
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
        QVERIFY(scene.operations.setField("a", fieldPath("mesh", "source"), "a/square.gltf"));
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

    void aChangeThatChangesNothingIsNoStep() {
        Opened scene(kParentAndChild);
        scene.operations.setActive({"p"}, true);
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
