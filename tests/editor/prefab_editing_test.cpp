#include "editor/commands/asset_drop.h"
#include "editor/commands/operations.h"
#include "editor/commands/prefab_operations.h"
#include "editor/commands/value_operations.h"
#include "editor/panels/hierarchy/hierarchy_view.h"
#include "editor/viewport/viewport.h"
#include "engine/spatial/placements.h"
#include "tests/editor/driver.h"
#include "tests/editor/workshop.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"

#include <QStatusBar>

namespace diorama {
namespace {

std::map<std::string, std::string> lampProject() {
    return {
        {"diorama.json", "{}"},
        {"lamp.scene.json", sceneText("{'id': 'post', 'name': 'Post', 'policies': ['render']}, {'id': "
                                      "'bulb', 'name': 'Bulb', 'parent': 'post', 'active': false, "
                                      "'policies': ['light'], 'components': {'light': {'intensity': 1}}}")},
        {"street.scene.json", sceneText("{'id': 'inner', 'name': 'Inner', 'prefab': 'lamp.scene.json'}")},
        {"aim.lua", "return {properties = {at = {type = 'entity'}}}"}};
}

constexpr const char* kTwoLamps =
    "{'id': 'l', 'name': 'L', 'prefab': 'lamp.scene.json', 'policies': ['spatial']}, {'id': 'm', 'name': "
    "'M', 'prefab': 'lamp.scene.json', 'policies': ['spatial'], 'components': {'transform': {'position': [3, "
    "0, 0]}}}";

std::string aiming(const std::string& id, const std::string& target) {
    return "{'id': '" + id + "', 'name': '" + id +
           "', 'policies': ['spatial', 'script'], 'components': {'script': [{'source': 'aim.lua', "
           "'properties': {'at': {'entity': '" +
           target + "'}}}]}}";
}

std::string targetOf(Driver& editor, const std::string& id) {
    return std::string(
        editor.source().authored(id).components["script"].items()[0]["properties"]["at"]["entity"].text());
}

Value intensityOf(Driver& editor, const std::string& id) {
    return editor.source().valueAt(id, fieldPath("light", "intensity")).value;
}

} // namespace

class PrefabEditingTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void anExportOffersToSaveAnEditedPrefabAndIsNoAsset() {
        Driver editor(kTwoLamps, builtinSchema(), lampProject());
        editor.window.host().open(pathToQt(editor.folder / "lamp.scene.json"));
        ValueOperations(editor.source()).rename("post", "Mast");
        editor.window.host().open(pathToQt(editor.folder / "scene.scene.json"));

        editor.expectDialog([](QDialog& /*dialog*/) { Driver::press(Qt::Key_Return); });
        editor.answer("Save All");
        Driver::press(Qt::CTRL | Qt::Key_E);

        const std::string game = "export/" + editor.folder.path().filename().string();
        VERIFY_CONTAINS(editor.folder.read(game + "/lamp.scene.json"), "Mast");
        QCOMPARE(
            listFiles(editor.folder.path(), SIZE_MAX),
            (Names{"aim.lua", "diorama.json", "lamp.scene.json", "scene.scene.json", "street.scene.json"}));
    }

    void aSelectionBecomesAPrefabAndEveryReferenceHolds() {
        Driver editor(aiming("in", "friend") + "," + aiming("friend", "out") + "," + aiming("out", "in"),
                      builtinSchema(), lampProject());
        const std::string before = editor.document().text();
        editor.clickRow("in");
        editor.clickRow("friend", Qt::ControlModifier);
        editor.answerWithPath("props/pair");
        editor.choose({"Entity", "Prefab", "Make Prefab…"});

        const std::string pair = editor.idOf("pair");
        QCOMPARE(outlineOf(editor.world()), fmt::format("{0}({0}/in {0}/friend) out", pair));
        QCOMPARE(targetOf(editor, pair + "/in"), pair + "/friend");
        QCOMPARE(targetOf(editor, pair + "/friend"), "out");
        QCOMPARE(targetOf(editor, "out"), pair + "/in");
        QVERIFY(textOf(editor.source().problems(0)).find("no entity") == std::string::npos);
        QVERIFY(editor.folder.read("props/pair.scene.json").find(jsonText("'out'")) == std::string::npos);

        Driver::press(QKeySequence::Undo);
        QCOMPARE(editor.document().text(), before);
    }

    void theInspectorMarksRevertsAndAppliesOverrides() {
        Driver editor(kTwoLamps, builtinSchema(), lampProject());
        editor.source().select({"l/bulb"});
        editor.click("active");
        editor.enter("light.intensity", "5");
        editor.enter("light.shadow_distance", "9");
        QCOMPARE(editor.written("L", "overrides"), json("{'bulb': {'active': true, 'components': {'light': "
                                                        "{'intensity': 5, 'shadow_distance': 9}}}}"));
        QCOMPARE(editor.find("active").property("role"), "overridden");

        editor.click("light.shadow_distance.revert");
        editor.click("override.bulb.light.intensity.apply");
        QCOMPARE(editor.written("L", "overrides"), json("{'bulb': {'active': true}}"));
        QCOMPARE(intensityOf(editor, "m/bulb"), Value(5));
        VERIFY_CONTAINS(editor.folder.read("lamp.scene.json"), jsonText("'intensity': 5"));

        editor.enter("name", "Globe");
        editor.clickRow("L");
        editor.click("prefab.revert");
        QCOMPARE(editor.written("L", "overrides"), Value());
        Driver::press(QKeySequence::Undo);
        editor.click("prefab.apply");
        QVERIFY(editor.world().active(editor.world().find("m/bulb")));
        QCOMPARE(editor.world().name(editor.world().find("m/bulb")), "Globe");
    }

    void savingAPrefabInItsTabUpdatesTheInstances() {
        Driver editor(std::string(kTwoLamps) + ", {'id': 'moth', 'parent': 'l/bulb'}", builtinSchema(),
                      lampProject());
        const Document& scene = editor.document();
        editor.clickRow("L");
        editor.click("prefab.open");
        QCOMPARE(editor.document().title(), "lamp.scene.json");

        Operations(editor.source()).move({"bulb"}, "", "post");
        Driver::press(QKeySequence::Save);
        Driver::waitFor(
            [&] { return outlineOf(scene.world()) == "l(l/bulb(moth) l/post) m(m/bulb m/post)"; });
        QVERIFY(!scene.isModified());
    }

    void theHierarchyFollowsWhatHappensInsideInstances() {
        Driver editor(std::string(kTwoLamps) + ", {'id': 'x'}, {'id': 'y', 'parent': 'l'}", builtinSchema(),
                      lampProject());
        Operations(editor.source()).move({"x"}, "l/post", "l/bulb");
        QCOMPARE(rowsOf(editor.hierarchy().entities()), "l(l/post(l/bulb x) y) m(m/post(m/bulb))");

        editor.source().select({"l/bulb"});
        editor.folder.write("lamp.scene.json", sceneText("{'id': 'bulb'}, {'id': 'post'}"));
        Driver::waitFor([&] {
            return rowsOf(editor.hierarchy().entities()) == "l(l/bulb l/post(x) y) m(m/bulb m/post)";
        });
        QCOMPARE(editor.hierarchy().selectionModel()->selectedRows().size(), 1);

        Driver::press(QKeySequence::Undo);
        QCOMPARE(rowsOf(editor.hierarchy().entities()), "l(l/bulb l/post y) m(m/bulb m/post) x");
    }

    void copiesOfAnInstanceKeepItsOverridesAndWhatWasAdded() {
        Driver editor(std::string(kTwoLamps) + "," + aiming("moth", "l/bulb"), builtinSchema(),
                      lampProject());
        Operations(editor.source()).move({"moth"}, "l/bulb", "");
        ValueOperations(editor.source()).setField({"l/bulb"}, fieldPath("light", "intensity"), 4);

        for (const QList<QKeySequence>& keys :
             {QList<QKeySequence>{Qt::CTRL | Qt::Key_D}, {QKeySequence::Copy, QKeySequence::Paste}}) {
            editor.clickRow("L");
            std::ranges::for_each(keys, Driver::press);
            const std::string copy = editor.source().current();
            QVERIFY(copy != "l");
            QCOMPARE(intensityOf(editor, copy + "/bulb"), Value(4));
            QCOMPARE(targetOf(editor, editor.world().id(
                                          editor.world().firstChild(editor.world().find(copy + "/bulb")))),
                     copy + "/bulb");
        }
        QCOMPARE(editor.document().scene().size(), 7U);
    }

    void unpackingOpensOneLevel() {
        Driver editor(
            "{'id': 's', 'name': 'S', 'prefab': 'street.scene.json', 'overrides': {'inner/bulb': "
            "{'components': {'light': {'intensity': 6}}}}}, {'id': 'moth', 'parent': 's/inner/bulb'}," +
                aiming("out", "s/inner/post"),
            builtinSchema(), lampProject());
        const std::string before = editor.document().text();
        editor.clickRow("S");
        editor.click("prefab.unpack");

        const std::string inner = editor.idOf("Inner");
        QCOMPARE(outlineOf(editor.document().scene()), fmt::format("s({}(moth)) out", inner));
        QCOMPARE(rowsOf(editor.hierarchy().entities()),
                 fmt::format("s({0}({0}/post({0}/bulb(moth)))) out", inner));
        QCOMPARE(intensityOf(editor, inner + "/bulb"), Value(6));
        QCOMPARE(targetOf(editor, "out"), inner + "/post");

        Driver::press(QKeySequence::Undo);
        QCOMPARE(editor.document().text(), before);
        QCOMPARE(rowsOf(editor.hierarchy().entities()), "s(s/inner(s/inner/post(s/inner/bulb(moth)))) out");
    }

    void aPrefabIsPlacedUnlessThatFormsACycle() {
        Driver editor("{'id': 'a'}", builtinSchema(), lampProject());
        dropFiles(editor.source(), {editor.folder / "street.scene.json"}, {.point = glm::vec3(1, 0, 2)});
        QCOMPARE(editor.written("street", "transform.position"), json("[1, 0, 2]"));
        QCOMPARE(editor.world().size(), 5U);
        VERIFY_CONTAINS(editor.document().saveAs(editor.folder / "lamp.scene.json").error(),
                        "prefabs form a cycle");

        editor.window.host().open(pathToQt(editor.folder / "lamp.scene.json"));
        dropFiles(editor.source(), {editor.folder / "street.scene.json"}, {});
        QCOMPARE(editor.window.statusBar()->currentMessage(),
                 "prefabs form a cycle: lamp.scene.json -> street.scene.json -> lamp.scene.json");
        QVERIFY(!editor.document().isModified());
    }

    void aClickPicksTheInstanceAndThenItsPart() {
        Driver editor(kTwoLamps, builtinSchema(), lampProject());
        Driver::click(editor.viewport(), editor.pixelOf({3.3f, 0.3f, 0.5f}));
        QCOMPARE(editor.source().selection(), Ids{"m"});
        Driver::click(editor.viewport(), editor.pixelOf({2.7f, -0.3f, 0.5f}));
        QCOMPARE(editor.source().selection(), Ids{"m/post"});
    }

    void aChangeKeptFromPlayBecomesAnOverride() {
        Driver editor(kTwoLamps, builtinSchema(), lampProject());
        Driver::press(Qt::Key_F5);
        ValueOperations(editor.source()).setActive({"l/bulb"}, true);
        editor.answer("Keep Ticked");
        Driver::press(Qt::Key_F5);
        QCOMPARE(editor.written("L", "overrides"), json("{'bulb': {'active': true}}"));
    }

    void aCopyKeptFromPlayIsAnInstance() {
        Driver editor(kTwoLamps, builtinSchema(), lampProject());
        Driver::press(Qt::Key_F5);
        Operations(editor.source()).duplicate({"l"});
        QCOMPARE(editor.world().size(), 9U);
        editor.answer("Keep Ticked");
        Driver::press(Qt::Key_F5);
        QCOMPARE(editor.written("L 2", "prefab"), Value("lamp.scene.json"));
        QCOMPARE(editor.document().scene().size(), 3U);
    }

    void aSaveThatWouldCloseACycleIsRefused() {
        Driver editor("{'id': 'a'}", builtinSchema(), lampProject());
        dropFiles(editor.source(), {editor.folder / "lamp.scene.json"}, {});
        editor.folder.write("lamp.scene.json", sceneText("{'prefab': 'scene.scene.json'}"));
        VERIFY_CONTAINS(editor.document().saveAs(editor.document().file()).error(),
                        "scene.scene.json -> lamp.scene.json -> scene.scene.json");
    }

    void aPrefabNeedsNoCameraButTheMainSceneDoes() {
        std::map<std::string, std::string> files = lampProject();
        files["diorama.json"] = R"({"main": "scene.scene.json"})";
        Driver editor(kTwoLamps, builtinSchema(), files);
        VERIFY_CONTAINS(textOf(editor.source().problems(0)), "no live camera");

        editor.window.host().open(pathToQt(editor.folder / "lamp.scene.json"));
        QCOMPARE(textOf(editor.source().problems(0)), "");
    }

    void anExportFromAPrefabsTabStartsWithTheMainScene() {
        Folder::Files files = lampProject();
        files["diorama.json"] = jsonText("{'main': 'street.scene.json'}");
        Driver editor(kTwoLamps, builtinSchema(), files);
        editor.answerWithPath(editor.folder / "out");
        Driver::press(Qt::CTRL | Qt::Key_E);
        QCOMPARE(json(editor.folder.read("out/diorama.json"))["main"], Value("street.scene.json"));
    }

    void aMembersPoliciesAreStoredAndAppliedAsAChange() {
        Driver editor(kTwoLamps, builtinSchema(), lampProject());
        ValueOperations(editor.source()).addPolicy({"l/post"}, "collider");
        QCOMPARE(editor.written("L", "overrides"), json("{'post': {'policies': {'add': ['collider']}}}"));

        editor.folder.write("lamp.scene.json", sceneText("{'id': 'post', 'policies': ['render', 'script']}"));
        editor.document().reload({"lamp.scene.json"});
        QCOMPARE(editor.source().authored("l/post").policies.names(),
                 (Names{"render", "script", "collider"}));

        ValueOperations(editor.source()).removePolicy({"l/post"}, "render");
        QCOMPARE(editor.written("L", "overrides")["post"]["policies"],
                 json("{'add': ['collider'], 'remove': ['render']}"));
        editor.clickRow("L");
        editor.click("prefab.apply");
        QCOMPARE(editor.source().authored("m/post").policies.names(), (Names{"script", "collider"}));
    }

    void scenesFollowAPrefabsNewIdsOpenOrClosed() {
        const auto user = [](const std::string& prefab, const std::string& inner) {
            return "{'id': 'l', 'prefab': '" + prefab + "', 'overrides': {'" + inner +
                   "bulb': {'name': 'Red', 'components': {'transform': {'position': [0, 5, 0]}}}}}, "
                   "{'id': 'moth', 'parent': 'l/" +
                   inner + "bulb'}, " + aiming("eye", "l/" + inner + "bulb");
        };
        Folder::Files files = lampProject();
        files["lamp.scene.json"] = sceneText(
            "{'id': 'bulb', 'policies': ['light'], 'components': {'transform': {'position': [0, 2, 0]}}}");
        files["closed.scene.json"] = sceneText(user("street.scene.json", "inner/"));
        Driver editor(user("lamp.scene.json", ""), builtinSchema(), files);
        Document& open = editor.document();
        open.submit({"Edit", {SetValue{"l/bulb", fieldPath("light", "range"), 4}}});
        open.submit({"Edit", {SetValue{"l/bulb", fieldPath("light", "range"), 9}}});

        const auto verifyAllHolds = [&] {
            QVERIFY(editor.window.host().saver().save());
            QCOMPARE(runDiorama("check closed.scene.json", editor.folder.path()).errors, "");
            QCOMPARE(runDiorama("check scene.scene.json", editor.folder.path()).errors, "");

            const World& world = open.world();
            const Entity red = world.findNamed("Red");
            QCOMPARE(Near(worldMatrixOf(world, red)[3]), Near(0, 5, 0));
            QCOMPARE(world.parent(world.find("moth")), red);
            QCOMPARE(open.authored("eye").components["script"].items()[0]["properties"]["at"]["entity"],
                     Value(world.id(red)));
            QCOMPARE(open.authored(world.id(red)).components["light"]["range"], Value(9));
            QVERIFY(!open.changedOnDisk());
        };

        editor.window.host().openFile(editor.folder / "lamp.scene.json");
        QVERIFY(makePrefab(editor.source(), {"bulb"}, "bulb.scene.json"));
        verifyAllHolds();
        unpackInstance(editor.source(), editor.source().current());
        verifyAllHolds();
        editor.document().history().setIndex(0);
        verifyAllHolds();
        editor.document().history().redo();
        verifyAllHolds();

        open.history().undo();
        QCOMPARE(open.authored(open.world().id(open.world().findNamed("Red"))).components["light"]["range"],
                 Value(4));
    }

    void aGroupGoesBelowTheNearestAncestorThatAllShare() {
        Driver editor("{'id': 'level'}, {'id': 'cellar', 'parent': 'level', 'active': false}, {'id': 'a', "
                      "'parent': 'cellar'}, {'id': 'b', 'parent': 'level'}");
        Operations(editor.source()).group({"a", "b"});
        QCOMPARE(outlineOf(editor.world()), fmt::format("level({}(a b) cellar)", editor.source().current()));
        QVERIFY(editor.world().activeInHierarchy(editor.world().find("b")));
    }

    void scenesFollowOnlyWhatASavedPrefabReallyHas() {
        const std::string lamp = sceneText("{'id': 'bulb', 'policies': ['light']}");
        const std::string user =
            sceneText("{'id': 'l', 'prefab': 'scene.scene.json', 'overrides': {'bulb': {'name': 'Red'}}}");
        Driver editor("{'id': 'bulb', 'policies': ['light']}", builtinSchema(),
                      {{"user.scene.json", "," + user}});
        const auto problemsAfterSaving = [&] {
            const Result<void> saved = editor.document().saveAs(editor.document().file());
            return saved ? runDiorama("check user.scene.json", editor.folder.path()).errors : saved.error();
        };

        QVERIFY(makePrefab(editor.source(), {"bulb"}, "bulb.scene.json"));
        VERIFY_CONTAINS(problemsAfterSaving(), "user.scene.json cannot be read");
        editor.folder.write("user.scene.json", user);
        QVERIFY(problemsAfterSaving().find("overrides") == std::string::npos);

        // As git checkout does. The step that takes it from disk knows nothing of ids.
        editor.folder.write("user.scene.json", user);
        editor.folder.write("scene.scene.json", lamp);
        Driver::waitFor([&] { return editor.world().find("bulb") != Entity(); });
        editor.document().history().undo();
        QVERIFY(problemsAfterSaving().find("overrides") == std::string::npos);
        VERIFY_CONTAINS(editor.folder.read("user.scene.json"), "/bulb");

        editor.document().history().redo();
        QVERIFY(problemsAfterSaving().find("overrides") == std::string::npos);
        QVERIFY(editor.folder.read("user.scene.json").find("/bulb") == std::string::npos);
    }

    void aPrefabIsEditedInPlaceAndEveryInstanceFollows() {
        Workshop editor(kTwoLamps, lampProject());
        editor.clickAt({3, 0, 0});
        Driver::press(Qt::Key_P);
        editor.clickRow("Post");
        editor.enter("transform.position", "2", 1);
        editor.click("leavePrefab");

        QCOMPARE(editor.world().get<Transform>(editor.world().find("l/post"))->position.y, 2.0f);
        QVERIFY(!editor.document().isModified());
    }

    void aVariantTakesTheOverridesAndAddsNoLevel() {
        Workshop editor(
            "{'id': 'l', 'name': 'L', 'prefab': 'lamp.scene.json', 'overrides': {'post': {'name': 'Pole'}}}",
            lampProject());
        editor.clickRow("L");
        editor.answerWithPath("tall");
        editor.choose({"Entity", "Prefab", "Make Variant…"});

        EVENTUALLY_COMPARE(editor.source().authored("l").get(Path{"prefab"}), Value("tall.scene.json"));
        QCOMPARE(editor.world().name(editor.world().firstChild(editor.world().find("l"))), "Pole");
        VERIFY_CONTAINS(editor.folder.read("tall.scene.json"), "lamp.scene.json");
    }

    void aRowThatIsDraggedIntoAssetsBecomesAPrefab() {
        Workshop editor("{'id': 'a', 'name': 'Crate', 'policies': ['render']}");
        Driver::dragAndDrop(*editor.hierarchy().viewport(), editor.rowOf("Crate").center(),
                            *editor.tiles().viewport(),
                            editor.tiles().viewport()->rect().bottomRight() - QPoint(9, 9));

        VERIFY_CONTAINS(editor.folder.read("Crate.scene.json"), "render");
        QVERIFY(editor.world().firstChild(editor.world().firstChild({})));
    }

    void anEntityFieldTakesARowOrAPickForSeveralScripts() {
        Workshop editor(aiming("a", "a") + "," + aiming("b", "a") + ", {'id': 'box', 'policies': ['render']}",
                        lampProject());
        editor.clickRow("a");
        editor.clickRow("b", Qt::ControlModifier);
        const QString field = "script.0.properties.at";

        editor.click(field + ".pick");
        editor.clickAt({0.3f, 0.3f, 0.5f});
        QCOMPARE(targetOf(editor, "a") + targetOf(editor, "b"), "boxbox");

        editor.clickRow("a");
        Driver::dragAndDrop(*editor.hierarchy().viewport(), editor.rowOf("b").center(), editor.find(field),
                            {9, 9});
        QCOMPARE(targetOf(editor, "a") + targetOf(editor, "b"), "bbox");
    }
};

} // namespace diorama

DIORAMA_SUITE(PrefabEditingTest)

#include "prefab_editing_test.moc"
