#include "engine/render/lights.h"
#include "engine/schema/describe.h"
#include "engine/world/liveness.h"
#include "engine/world/spawn.h"
#include "tests/support/samples.h"
#include "tests/support/suite.h"

#include <utility>

namespace diorama {
namespace {

struct Lamp {};

/// Notes what it hears of lamps.
struct Log final : System, ComponentObserver {
    explicit Log(World& owner) : world(owner) { world.observe(world.schema().idOf<Lamp>(), *this); }

    void onLive(Entity entity) override { note("live", entity); }
    void onNotLive(Entity entity) override { note("not-live", entity); }
    void onRemoved(Entity entity) override { note("removed", entity); }

    void note(const std::string& event, Entity entity) {
        const std::string line = event + " " + world.id(entity);
        lines.push_back(line);
        if (const auto reaction = reactions.extract(line)) {
            reaction.mapped()();
        }
    }

    Names take() { return std::exchange(lines, {}); }

    World& world;
    Names lines;
    std::map<std::string, std::function<void()>> reactions;
};

Schema withLamps() {
    Schema schema = builtinSchema();
    describeComponent<Lamp>(schema, "lamp", "");
    describeSystem<Log>(schema, "log", "");
    schema.policies.add({.name = "lamp", .components = {"lamp"}, .systems = {"log"}});
    return schema;
}

/// house(hall(cellar) attic), with the cellar inactive.
struct House : Stage {
    House()
        : Stage(R"({'id': 'house', 'name': 'Level 2'},
                       {'id': 'hall', 'parent': 'house', 'policies': ['lamp']},
                       {'id': 'cellar', 'parent': 'hall', 'policies': ['lamp'], 'active': false},
                       {'id': 'attic', 'parent': 'house', 'policies': ['lamp']})",
                withLamps()) {}

    Log& log = *world.system<Log>();
    Names atSpawn = log.take();
    ComponentId lamp = schema.idOf<Lamp>();
};

} // namespace

class ActivenessTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void onlyWhatIsActiveInHierarchyGoesLive() {
        const House house;
        QCOMPARE(house.atSpawn, (Names{"live hall", "live attic"}));
    }

    void noFlagRewritesAnother() {
        House house;
        World& world = house.world;
        world.setEnabled(house["attic"], house.lamp, false);
        QCOMPARE(house.log.take(), Names{"not-live attic"});

        world.setActive(house["house"], false);
        QCOMPARE(house.log.take(), Names{"not-live hall"});
        QVERIFY(world.active(house["hall"]) && !world.activeInHierarchy(house["hall"]));
        QVERIFY(world.enabled(house["hall"], house.lamp) && !world.live(house["hall"], house.lamp));

        world.setActive(house["house"], true);
        QCOMPARE(house.log.take(), Names{"live hall"});
    }

    void reparentingFollowsTheNewAncestors() {
        House house;

        QVERIFY(house.world.setParent(house["attic"], house["cellar"]));
        QVERIFY(house.world.setParent(house["attic"], {}));
        QVERIFY(!house.world.setParent(house["house"], house["cellar"]));
        QCOMPARE(house.log.take(), (Names{"not-live attic", "live attic"}));
    }

    void removalEndsLivenessFirst() {
        House house;
        house.world.destroy(house["hall"]);

        QCOMPARE(house.log.take(), (Names{"not-live hall", "removed cellar", "removed hall"}));
        QCOMPARE(outlineOf(house.world), "house(attic)");
    }

    void aHookMayUndoTheChangeThatCalledIt() {
        House house;
        house.log.reactions["not-live hall"] = [&] { house.world.setActive(house["house"], true); };
        house.world.setActive(house["house"], false);

        QCOMPARE(house.log.take(), (Names{"not-live hall", "live hall"}));
        QVERIFY(house.world.live(house["attic"], house.lamp));
    }

    void aHookMayDestroyAnAncestor() {
        House house;
        house.log.reactions["removed cellar"] = [&] { house.world.destroy(house["house"]); };
        house.world.destroy(house["hall"]);

        QCOMPARE(house.log.take(), (Names{"not-live hall", "removed cellar", "removed hall", "not-live attic",
                                          "removed attic"}));
        QCOMPARE(house.world.size(), 0U);
    }

    void aHandleStaysStaleWhenItsSlotIsReused() {
        House house;
        const Entity old = house["attic"];
        house.world.destroy(old);
        const Entity successor = house.world.create({.name = "New"});
        house.world.setActive(old, false);

        QCOMPARE(successor.index, old.index);
        QVERIFY(!house.world.valid(old));
        QCOMPARE(house.world.name(old), "");
        QVERIFY(house.world.active(successor));
    }

    void saysEveryReasonForNotBeingLive() {
        House house;
        house.world.setActive(house["house"], false);
        house.world.setEnabled(house["cellar"], house.lamp, false);

        Names reasons;
        for (const Obstacle& obstacle : whyNotLive(house.world, house["cellar"], house.lamp)) {
            reasons.push_back(obstacle.text(house.world));
        }
        QCOMPARE(reasons,
                 (Names{"it is disabled", "its entity is inactive", "its ancestor 'Level 2' is inactive"}));
    }

    void aLiveArrayHoldsExactlyTheLiveRecords() {
        Stage stage(R"({'id': 'a', 'policies': ['light'], 'components': {'light': {'range': 1}}},
                       {'id': 'b', 'policies': ['light'], 'components': {'light': {'range': 2}}},
                       {'id': 'c', 'policies': ['light'], 'components': {'light': {'range': 3}}})");
        const LiveArray<LightSource>& live = stage.world.system<Lights>()->live();

        stage.world.setActive(stage["a"], false);
        stage.world.destroy(stage["b"]);
        stage.world.modify<Light>(stage["c"], [](Light& light) { light.range = 30; });

        QCOMPARE(live.size(), 1U);
        QCOMPARE(live.owners().front(), stage["c"]);
        QCOMPARE(live.records().front().range, 30.0f);
    }

    void aFailedSpawnLeavesNothingAndNothingWasLive() {
        House house;
        const Scene scene = sceneOf(R"({'id': 'good', 'policies': ['lamp']},
            {'id': 'bad', 'policies': ['render'], 'components': {'mesh': {'source': 'gone.glb'}}})");

        QVERIFY(!spawn(house.world, scene, house.diagnostics, house["hall"]));
        VERIFY_CONTAINS(textOf(house.diagnostics), "entity 'bad': mesh.source:");
        QCOMPARE(outlineOf(house.world), "house(hall(cellar) attic)");
        QCOMPARE(house.log.take(), Names{"removed good"});
    }
};

} // namespace diorama

DIORAMA_SUITE(ActivenessTest)
#include "activeness_test.moc"
