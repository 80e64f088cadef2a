#include "engine/scene/merge.h"
#include "engine/scene/overrides.h"
#include "engine/world/mirror.h"
#include "engine/world/snapshot.h"
#include "serialization/reports.h"
#include "serialization/scene_writer.h"
#include "tests/support/playing.h"
#include "tests/support/random_edits.h"
#include "tests/support/suite.h"

#include <ranges>
#include <rapidcheck.h>

namespace diorama {
namespace {

constexpr const char* kLamp =
    "{'id': 'post', 'name': 'Post', 'policies': ['script'], 'components': {'script': [{'source': 'tell.lua', "
    "'properties': {'target': {'entity': 'bulb'}}}]}},"
    "{'id': 'bulb', 'name': 'Bulb', 'parent': 'post', 'policies': ['light'], 'components': {'light': "
    "{'intensity': 1, 'range': 7}}}";

Playing::Files lampFiles() {
    return {{"lamp.scene.json", sceneText(kLamp)},
            {"street.scene.json",
             sceneText("{'id': 'inner', 'prefab': 'lamp.scene.json', 'overrides': {'bulb': {'components': "
                       "{'light': {'range': 8}}}}}, {'id': 'moth', 'parent': 'inner/bulb'}")},
            {"tell.lua", "return {properties = {target = {type = 'entity'}}, onStart = function(self) "
                         "print(self.entity.id .. '>' .. self.target.id) end}"}};
}

std::string lampWith(const std::string& overrides) {
    return "{'id': 'l', 'prefab': 'lamp.scene.json', 'overrides': {" + overrides + "}}";
}

/// A scene that is being edited, beside those files.
struct EditedWithPrefabs {
    explicit EditedWithPrefabs(const std::string& entities) : scene(sceneOf(entities)) {
        folder.writeAll(lampFiles());
        mirror.emplace(scene, game.world());
    }

    Result<Edits> edit(const Edits& edits) {
        return asSceneEdits(scene, game.world().prefabs(), edits).and_then([&](const Edits& stored) {
            return mirror->apply(stored);
        });
    }

    void rewriteLamp(const std::string& entities) {
        folder.write("lamp.scene.json", sceneText(entities));
        game.world().onFilesChanged({"lamp.scene.json"});
        mirror->followFiles();
    }

    Value shown(const std::string& id, const char* field) const {
        return snapshotOf(game.world(), game.world().find(id))["components"]["light"][field];
    }

    Folder folder;
    Schema schema = builtinSchema();
    Game game{schema, {.root = folder.path()}};
    Scene scene;
    std::optional<Mirror> mirror;
};

/// Has a random edit name members and instances too.
Edit prefabEditFrom(std::uint64_t seed) {
    const std::array<std::string, 4> members{"a/bulb", "a/post", "b/inner/bulb", "b/moth"};
    const std::string& member = members.at(seed / 8 % members.size());
    Edit edit = editFrom(seed);

    if (auto* set = std::get_if<SetValue>(&edit); set != nullptr && seed % 8 < 4) {
        set->id = member;
    } else if (set != nullptr && seed % 8 == 4) {
        *set = {set->id,
                {kPrefabKey},
                set->value ? std::optional<Value>(seed / 8 % 2 == 0 ? "lamp.scene.json" : "street.scene.json")
                           : std::nullopt};
    } else if (auto* move = std::get_if<MoveEntity>(&edit); move != nullptr && seed % 2 == 0) {
        move->parent = member;
    } else if (auto* insert = std::get_if<InsertEntity>(&edit); insert != nullptr && seed % 2 == 0) {
        insert->subtree.front().parent = member;
    } else if (insert != nullptr) {
        insert->subtree.front().entity.set(Path{kPrefabKey}, "lamp.scene.json");
    }
    return edit;
}

} // namespace

class PrefabTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void nestedPrefabsExpandWithTheirOverridesAndTheirOwnReferences() {
        Playing game(
            "{'id': 'added', 'parent': 's/inner/post'}, {'id': 's', 'prefab': 'street.scene.json', "
            "'overrides': {'inner/bulb': {'active': false, 'components': {'light': {'intensity': 3}}}}}," +
                lampWith(""),
            lampFiles());
        QCOMPARE(game.problems(), "");
        QCOMPARE(outlineOf(game.world()),
                 "s(s/inner(s/inner/post(s/inner/bulb(s/moth) added))) l(l/post(l/bulb))");

        const Value light = snapshotOf(game.world(), game["s/inner/bulb"])["components"]["light"];
        QCOMPARE(light["intensity"], Value(3));
        QCOMPARE(light["range"], Value(8));
        QVERIFY(!game.world().active(game["s/inner/bulb"]) && game.world().active(game["l/bulb"]));

        Names printed = game.run();
        std::ranges::sort(printed);
        QCOMPARE(printed, (Names{"l/post>l/bulb", "s/inner/post>s/inner/bulb"}));
    }

    void aScriptSpawnsInstances() {
        Playing::Files files = lampFiles();
        files["maker.lua"] = scriptWith(
            "onStart", "local lamp = world:spawn('lamp.scene.json', {parent = self.entity, overrides = {bulb "
                       "= {name = 'Red'}}}) "
                       "print(lamp.name, lamp.transform ~= nil, world:find('Red').id, "
                       "world:spawn('lamp.scene.json').id, pcall(world.spawn, world, 'none.scene.json'))");
        Playing game(scripted("maker", {"maker.lua"}), files);

        const Names printed = game.run(2);
        VERIFY_CONTAINS(printed.at(0), "lamp\ttrue\t#1/bulb\t#2\tfalse");
        VERIFY_CONTAINS(printed.at(0), "cannot load 'none.scene.json': there is no such file");
        QCOMPARE(std::ranges::count(printed, "#2/post>#2/bulb"), 1);
        QCOMPARE(outlineOf(game.world()), "maker(#1(#1/post(#1/bulb))) #2(#2/post(#2/bulb))");
    }

    void anOverrideOutlastsAnEqualValueAndARename() {
        EditedWithPrefabs edited(lampWith("") + ", {'id': 'plain', 'prefab': 'lamp.scene.json'}");
        QVERIFY(edited.edit({SetValue{"l/bulb", fieldPath("light", "intensity"), 5}}));

        for (const int intensity : {5, 1}) {
            edited.rewriteLamp(fmt::format("{{'id': 'bulb', 'name': 'Globe', 'policies': ['light'], "
                                           "'components': {{'light': {{'intensity': {}}}}}}}",
                                           intensity));
            QCOMPARE(edited.shown("l/bulb", "intensity"), Value(5));
            QCOMPARE(edited.shown("plain/bulb", "intensity"), Value(intensity));
        }

        QVERIFY(edited.edit({SetValue{"l/bulb", fieldPath("light", "intensity")}}));
        QCOMPARE(edited.shown("l/bulb", "intensity"), Value(1));
        QVERIFY(!edited.scene.find("l")->get(Path{kOverridesKey}));
    }

    void whatHasLostItsTargetIsKeptAndReported() {
        EditedWithPrefabs edited(
            lampWith(
                "'bulb': {'active': true}, 'post': {'components': {'script': {'0': {'enabled': false}}}}") +
            ", {'id': 'moth', 'parent': 'l/bulb'}");
        const std::string saved = writeScene(edited.scene, edited.schema);
        VERIFY_CONTAINS(saved, jsonText("'bulb': {'active': true}"));
        VERIFY_CONTAINS(saved, jsonText("'parent': 'l/bulb'"));

        edited.rewriteLamp("{'id': 'post', 'policies': ['script']}");
        const Diagnostics problems = edited.mirror->problems();
        VERIFY_CONTAINS(
            textOf(problems),
            "overrides.bulb: lamp.scene.json has no entity with this id, so the override is kept");
        VERIFY_CONTAINS(textOf(problems),
                        "overrides.post.components.script.0: the prefab has no item with this key");
        VERIFY_CONTAINS(textOf(problems),
                        "entity 'moth': parent: no prefab there has an entity with the id 'bulb'");
        QVERIFY(!hasErrors(problems));
        QCOMPARE(outlineOf(edited.game.world()), "l(l/post moth)");

        edited.rewriteLamp(kLamp);
        QCOMPARE(textOf(edited.mirror->problems()), "");
        QCOMPARE(outlineOf(edited.game.world()), "l(l/post(l/bulb(moth)))");
        QCOMPARE(writeScene(edited.scene, edited.schema), saved);
    }

    void anAddedItemLeavesTheOthersFollowingThePrefab() {
        EditedWithPrefabs edited(lampWith(""));
        QVERIFY(edited.edit(
            {InsertItem{"l/post", componentPath("script"), "k", json("{'source': 'tell.lua'}")}}));
        edited.rewriteLamp("{'id': 'post', 'policies': ['script'], 'components': {'script': [{'source': "
                           "'tell.lua', 'enabled': false}]}}");
        QCOMPARE(edited.mirror->find("l/post").components["script"],
                 json("[{'source': 'tell.lua', 'enabled': false}, {'source': 'tell.lua', 'key': 'k'}]"));

        QVERIFY(edited.edit({RemoveItem{"l/post", componentPath("script"), "k"}}));
        QVERIFY(overridesOf(*edited.scene.find("l")).empty());
        QVERIFY(edited.edit({RemoveItem{"l/post", componentPath("script"), "0"}}));
        VERIFY_CONTAINS(writeScene(edited.scene, edited.schema), jsonText("{'script': []}"));
    }

    void membersAreNeitherMovedNorRemoved() {
        EditedWithPrefabs edited(lampWith(""));
        VERIFY_CONTAINS(edited.edit({RemoveEntity{"l/bulb"}}).error(), "'Bulb' belongs to lamp.scene.json");
        QVERIFY(!edited.edit({MoveEntity{"l/bulb", ""}}));
    }

    void eachFaultIsPlacedInItsOwnFile() {
        Playing::Files files = lampFiles();
        files["lamp.scene.json"] =
            sceneText("\n\n{'id': 'bulb', 'policies': ['light'], 'components': {'light': {'range': 'far'}}}");
        const Playing game(lampWith("\n'bulb': {'components': {'light': {'intensity': 'high'}}}") +
                               ", {'prefab': 'lamp.scene.json'}",
                           files);

        VERIFY_CONTAINS(game.problems(),
                        "lamp.scene.json:4:64: error: entity 'bulb': light.range: expected a number");
        VERIFY_CONTAINS(
            game.problems(),
            ":3:35: error: entity 'l': overrides.bulb.components.light.intensity: expected a number");
        QCOMPARE(std::ranges::count(game.problems(), '\n'), 2);
    }

    void aCycleIsRefusedWithItsChain() {
        const Playing game("{'id': 'x', 'prefab': 'a.scene.json'}",
                           {{"a.scene.json", sceneText("{'prefab': './b.scene.json'}")},
                            {"b.scene.json", sceneText("{'prefab': 'a.scene.json'}")}});
        VERIFY_CONTAINS(
            game.problems(),
            "error: entity 'x': prefab: prefabs form a cycle: a.scene.json -> b.scene.json -> a.scene.json");
    }

    void tooManyEntitiesAreRefusedBeforeAnyIsMade() {
        Playing::Files files{{"p0.scene.json", sceneText("{}")}};
        for (int level = 1; level <= 70; ++level) {
            files[fmt::format("p{}.scene.json", level)] = sceneText(
                fmt::format("{{'prefab': 'p{0}.scene.json'}}, {{'prefab': 'p{0}.scene.json'}}", level - 1));
        }

        VERIFY_CONTAINS(Playing("{'prefab': 'p60.scene.json'}", files).problems(),
                        "expands to more than 5000000 entities");
        VERIFY_CONTAINS(
            Playing("{'prefab': 'p20.scene.json'}, {'prefab': 'p20.scene.json'}", files).problems(),
            "the scene has 6291454 entities, and the limit is 5000000");
        VERIFY_CONTAINS(Playing("{'prefab': 'p70.scene.json'}", files).problems(),
                        "prefabs nest more than 64 deep");
    }

    void anEditedWorldEqualsOneSpawnedAfresh() {
        QVERIFY(rc::check([](const std::vector<std::pair<std::uint64_t, std::uint64_t>>& seeds) {
            EditedWithPrefabs edited("{'id': 'a', 'prefab': 'lamp.scene.json'}, {'id': 'b', 'prefab': "
                                     "'street.scene.json'}, {'id': 'c', 'parent': 'a/bulb'}");
            const std::string start = dumpJson(edited.game.world());
            std::vector<Edits> inverses;
            inverses.reserve(seeds.size());
            for (const auto& [first, second] : seeds) {
                inverses.push_back(
                    edited.edit({prefabEditFrom(first), prefabEditFrom(second)}).value_or(Edits()));
            }

            Game fresh(edited.schema, {.root = edited.folder.path()});
            Scene scene = edited.scene;
            const Mirror reference(scene, fresh.world());
            RC_ASSERT(dumpJson(edited.game.world()) == dumpJson(fresh.world()));
            RC_ASSERT(edited.mirror->problems().size() == reference.problems().size());

            for (const Edits& inverse : inverses | std::views::reverse) {
                RC_ASSERT(edited.mirror->apply(inverse).has_value());
            }
            RC_ASSERT(dumpJson(edited.game.world()) == start);
        }));
    }

    void revertingInAListOfItsOwnGivesThePrefabsValue() {
        EditedWithPrefabs edited(lampWith("'post': {'components': {'script': [{'source': 'other.lua'}]}}"));
        const Path source = fieldPath("script", "0") / "source";
        QVERIFY(edited.edit({SetValue{"l/post", source}}));
        QCOMPARE(edited.mirror->find("l/post").get(source).value(), Value("tell.lua"));
    }

    void aPrefabsReferenceNeverReachesTheSceneAroundIt() {
        EditedWithPrefabs edited(lampWith("") + ", {'id': 'bulb'}");
        edited.rewriteLamp("{'id': 'post', 'components': {'aim': {'at': {'entity': 'bulb'}}}}");
        QCOMPARE(edited.mirror->find("l/post").components["aim"]["at"], json("{'entity': 'l/bulb'}"));
    }

    void aParentWithinAnInstanceMergesAsOneValue() {
        const auto under = [](const std::string& parent) {
            return sceneOf(lampWith("") + ", {'id': 'z'}, {'id': 'moth', 'parent': '" + parent + "'}");
        };
        QCOMPARE(fullParentIn(mergeScenes(under("l/bulb"), under("l/bulb"), under("l/post")), "moth"),
                 "l/post");

        Scene merged = mergeScenes(under("l/bulb"), under("l/post"), under("z"));
        QCOMPARE(fullParentIn(merged, "moth"), "l/post");
        QCOMPARE(conflictsIn(merged).at(0).text(merged), "ours is under 'l/post', theirs is under 'z'");
        QVERIFY(merged.apply(settleConflict(merged, 0, Side::Theirs)));
        QCOMPARE(describeChanges(under("z"), merged), Names());
    }

    void unpackingAgainstAnOverrideConflicts() {
        const Scene merged =
            mergeScenes(sceneOf("{'id': 'l', 'prefab': 'lamp.scene.json'}"), sceneOf("{'id': 'l'}"),
                        sceneOf(lampWith("'bulb': {'active': false}")));
        QCOMPARE(conflictsIn(merged).at(0).theirs.value(), json("{'bulb': {'active': false}}"));
    }

    void aPolicyListIsOverriddenAndReverted() {
        EditedWithPrefabs edited(lampWith(""));
        const World& world = edited.game.world();
        const Names own = world.recipe(world.find("l/bulb")).listed;

        QVERIFY(edited.edit({SetValue{"l/bulb", {"policies"}, json("['camera']")}}));
        QCOMPARE(edited.scene.find("l")->extras["overrides"],
                 json("{'bulb': {'policies': {'add': ['camera'], 'remove': ['light']}}}"));
        QCOMPARE(world.recipe(world.find("l/bulb")).listed, Names{"camera"});

        QVERIFY(edited.edit({SetValue{"l/bulb", {"policies"}}}));
        QCOMPARE(world.recipe(world.find("l/bulb")).listed, own);
    }

    void policyChangesAddUpThroughNestedInstances() {
        const Playing game(
            "{'id': 's', 'prefab': 'street.scene.json', 'overrides': {'l/m': {'policies': {'Add': "
            "['Collider'], 'remove': ['camera']}}}}, "
            "{'id': 'own', 'prefab': 'street.scene.json', 'overrides': {'l/m': {'policies': ['spatial']}}}",
            {{"lamp.scene.json", sceneText("{'id': 'm', 'policies': ['render', 'light']}")},
             {"street.scene.json", sceneText("{'id': 'l', 'prefab': 'lamp.scene.json', 'overrides': {'m': "
                                             "{'policies': {'add': ['camera'], 'remove': ['light']}}}}")}});

        QCOMPARE(game.problems(), "");
        QCOMPARE(game.world().recipe(game["s/l/m"]).listed, (Names{"render", "collider"}));
        QCOMPARE(game.world().recipe(game["own/l/m"]).listed, Names{"spatial"});
    }

    void aVariantReadsAsOneLevel() {
        Playing::Files files = lampFiles();
        files["red.scene.json"] =
            jsonText("{'diorama': 1, 'variant': true, 'entities': [" +
                     lampWith("'bulb': {'components': {'light': {'range': 9}}}") + "]}");
        const Playing game("{'id': 'v', 'prefab': 'red.scene.json'}", files);

        QCOMPARE(outlineOf(game.world()), "v(v/l/post(v/l/bulb))");
        QCOMPARE(snapshotOf(game.world(), game["v/l/bulb"])["components"]["light"]["range"], Value(9));
        QCOMPARE(game.problems(), "");
    }
};

} // namespace diorama

DIORAMA_SUITE(PrefabTest)

#include "prefab_test.moc"
