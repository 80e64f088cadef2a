#include "engine/scene/merge_values.h"
#include "engine/world/snapshot.h"
#include "tests/support/playing.h"
#include "tests/support/suite.h"

namespace diorama {
namespace {

constexpr const char* kInventory = R"(ecs.component("inventory", {
  items = { type = "list", of = { type = "record", fields = { name = "", count = { default = 1, min = 0 }, drop = { type = "scene" } } } },
  tags = { type = "list", of = "string", default = { "new" } },
  fade = { type = "curve" }, glow = { type = "gradient" }, friends = { type = "list", of = "entity" },
})
ecs.policy("carrier", { components = { "inventory" } }))";

std::string carrierWith(const std::string& inventory) {
    return "{'id': 'a', 'policies': ['carrier', 'script'], 'components': {'script': [{'source': 'a.lua'}], "
           "'inventory': " +
           inventory + "}}";
}

Playing carrying(const std::string& inventory, const std::string& body = "") {
    return {carrierWith(inventory),
            {{"plugins/p.lua", kInventory},
             {"a.lua", scriptWith("onUpdate", "local bag = self.entity.inventory " + body)}}};
}

Value inventoryOf(const Playing& game, const char* id) {
    return snapshotOf(game.world(), game[id])["components"]["inventory"];
}

} // namespace

class NestedFieldsTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void scriptsSeeDefaultsAndTypes() {
        Playing game = carrying("{'items': [{'key': 'k', 'name': 'axe'}], 'friends': [null, {'entity': "
                                "'a'}], 'fade': [{'time': 2, 'value': 8}, {'time': 0}]}",
                                "print(bag.items[1].name, bag.items[1].count, bag.tags[1], bag.friends[1], "
                                "bag.friends[2].id, bag.fade:at(0.5), bag.glow:at(9).r)");
        QCOMPARE(game.run(), Names{"axe\t1\tnew\tfalse\ta\t2\t1"});
        QCOMPARE(game.problems(), "");
    }

    void changesInPlaceAndAssignmentsBothReachTheComponent() {
        Playing game =
            carrying("{'items': [{'name': 'axe'}]}", "bag.items[1].count = bag.items[1].count + 1 "
                                                     "table.insert(bag.items, {name = 'pin'}) bag.tags = {}");
        game.run(2);
        QCOMPARE(inventoryOf(game, "a")["items"],
                 json("[{'name': 'axe', 'count': 3, 'drop': ''}, {'name': 'pin', 'count': 1, 'drop': ''}, "
                      "{'name': 'pin', 'count': 1, 'drop': ''}]"));
        QCOMPARE(inventoryOf(game, "a")["tags"], json("[]"));
    }

    void aScriptsWrongChangeIsItsError() {
        Playing game = carrying("{'items': [{}]}", "bag.items[1].cuont = 2");
        game.run();
        VERIFY_CONTAINS(game.problems(), "inventory.items: there is no field 'cuont'; did you mean 'count'?");
    }

    void faultsAreReportedWhereTheyStand() {
        const std::string problems =
            carrying(
                "{'items': [{'key': 'k', 'count': -1}, {'drop': 'no.scene.json', 'nmae': 1}], 'tags': [3]}")
                .problems();
        VERIFY_CONTAINS(problems, "inventory.items.k.count: must be at least 0");
        VERIFY_CONTAINS(problems, "inventory.items.1.drop: cannot use 'no.scene.json'");
        VERIFY_CONTAINS(problems, "did you mean 'name'?");
        VERIFY_CONTAINS(problems, "inventory.tags.0: expected text");
    }

    void anOverrideChangesOneItemAndAddsAnother() {
        const Playing game(
            "{'id': 'i', 'prefab': 'p.scene.json', 'overrides': {"
            "'a': {'components': {'inventory': {'items': {'k': {'count': 5}, 'gone': {'count': 1}}}}},"
            "'b': {'components': {'inventory': {'items': {'n': {'key': 'n', 'name': 'pin'}}}}}}}",
            {{"plugins/p.lua", kInventory},
             {"p.scene.json",
              sceneText("{'id': 'a', 'policies': ['carrier'], 'components': {'inventory': {'items': [{'key': "
                        "'k', 'name': 'axe'}]}}}, {'id': 'b', 'policies': ['carrier']}")}});
        QCOMPARE(inventoryOf(game, "i/a")["items"], json("[{'name': 'axe', 'count': 5, 'drop': ''}]"));
        QCOMPARE(inventoryOf(game, "i/b")["items"], json("[{'name': 'pin', 'count': 1, 'drop': ''}]"));
        VERIFY_CONTAINS(game.problems(), "items.gone: the prefab has no item with this key");
    }

    void listsMergeByKeyAndNeverByPlace() {
        std::vector<Conflict> conflicts;
        const auto merged = [&](const char* base, const char* ours, const char* theirs) {
            return *mergeValues({json(base), json(ours), json(theirs)}, "a", fieldPath("inventory", "items"),
                                conflicts);
        };

        QCOMPARE(merged("[{'n': 1}, {'n': 2}]", "[{'key': '1', 'n': 2}]",
                        "[{'key': '0', 'n': 1}, {'key': '1', 'n': 7}, {'key': 'x', 'n': 3}]"),
                 json("[{'key': '1', 'n': 7}, {'key': 'x', 'n': 3}]"));
        QVERIFY(conflicts.empty());

        merged("[{'n': 1}, {'n': 2}]", "[{'n': 2}, {'n': 1}]", "[{'n': 1}, {'n': 2, 'm': 7}]");
        QCOMPARE(conflicts.size(), 1U);
    }
};

} // namespace diorama

DIORAMA_SUITE(NestedFieldsTest)
#include "nested_fields_test.moc"
