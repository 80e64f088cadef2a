#include "engine/physics/physics.h"
#include "engine/spatial/transform.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"

namespace diorama {
namespace {

/// Its top is 1 m above its feet, which are at its origin.
std::string tableParts(const std::string& policy, const std::string& components = {}) {
    std::string parts =
        thing("top", policy, "'position': [0, 0.95, 0], 'scale': [2, 0.1, 1]", components, "table");
    for (int i = 0; i < 4; ++i) {
        parts += thing(fmt::format("leg{}", i), policy,
                       fmt::format("'position': [{}, 0.45, {}], 'scale': [0.1, 0.9, 0.1]", i % 2 * 1.8 - 0.9,
                                   (i < 2 ? -0.4 : 0.4)),
                       components, "table");
    }
    return parts;
}

/// The id of what a ray hits, and how far off.
std::string probe(const Yard& yard, const glm::vec3& origin, const glm::vec3& direction) {
    const auto hit = yard.world().system<Physics>()->raycast({origin, direction}, 20);
    return hit ? fmt::format("{} {:.2f}", yard.world().id(hit->entity), hit->distance) : "nothing";
}

Names answersTo(const std::string& things, const std::string& lua) {
    Yard yard(group("asker", "spatial", "", kScripted) + things,
              scriptWith("onStart", "local function show(list) local names = {} for i, e in ipairs(list) do "
                                    "names[i] = e.name end print(table.concat(names, ' ')) end " +
                                        lua));
    Names printed = yard.run();
    if (!yard.problems().empty()) {
        printed.push_back(yard.problems());
    }
    return printed;
}

} // namespace

class ShapesTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aTableStandsOnItsLegsAndEachHearsOfTheFloor() {
        for (const char* shape : {"box", "hull", "mesh"}) {
            Yard yard(group("table", "rigidbody",
                            "'position': [0, 1, 0], 'rotation': [0, 30, 0], 'scale': [-1, 1, 1]") +
                          tableParts("collider",
                                     fmt::format("'collider': {{'shape': '{}'}}, {}", shape, kScripted)),
                      "return {onCollisionEnter = function(self, other) print(self.entity.name .. ' ' .. "
                      "other.name) end}");
            QCOMPARE(yard.play(3), (Names{"leg0 floor", "leg1 floor", "leg2 floor", "leg3 floor"}));
            VERIFY_NEAR(yard.placeOf("table"), {0, 0, 0}, 0.003f);

            for (const char* leg : {"leg0", "leg1", "leg2", "leg3"}) {
                yard.setEnabled(leg, "collider", false);
            }
            QCOMPARE(yard.play(3), Names{"top floor"});
            VERIFY_NEAR(yard.placeOf("table"), {0, -0.9f, 0}, 0.003f);
        }
    }

    void aCompoundHasTheCentreAndTheInertiaOfItsParts() {
        // Three quarters of the 8 kg are in the long box, so the centre is at x = 3.
        Yard yard(
            thing("rod", "rigidbody", "'position': [0, 9, 0]", "'rigidbody': {'gravity': 0, 'mass': 8}") +
            thing("head", "collider", "'position': [4, 0, 0], 'scale': [3, 1, 1]", "", "rod") +
            thing("aura", "collider", "'position': [-9, 0, 0]", "'collider': {'trigger': true}", "rod"));
        yard.call("entity:addImpulse", "rod", glm::vec3(0, 0, 8), glm::vec3(3, 9, 0));
        VERIFY_NEAR(yard.velocityOf("rod"), {0, 0, 1}, 1e-5f);
        VERIFY_NEAR(yard.spinOf("rod"), {0, 0, 0}, 1e-4f);

        const float inertia = 2 * (2.0f / 12 + 9) + 6 * (10.0f / 12 + 1);
        yard.call("entity:addImpulse", "rod", glm::vec3(0, 0, -8), glm::vec3(4, 9, 0));
        VERIFY_NEAR(yard.spinOf("rod"), {0, glm::degrees(8 / inertia), 0}, 1e-3f);

        yard.play(glm::pi<double>() * inertia / 8);
        VERIFY_NEAR(yard.placeOf("rod"), {6, 9, 0}, 0.002f);
    }

    void roundShapesAndHullsHaveTheirOwnInertia() {
        const auto inertiaOf = [](const std::string& mesh, const std::string& shape, const glm::vec3& axis) {
            Yard yard(thing("it", "rigidbody", "'position': [0, 9, 0]",
                            fmt::format("'mesh': {{'source': 'builtin:{}'}}, 'collider': {{'shape': '{}'}}",
                                        mesh, shape)));
            yard.play(1.0 / 60);
            yard.call("entity:addTorque", "it", axis * 60.0f);
            return 1 / glm::radians(glm::dot(yard.spinOf("it"), axis));
        };

        VERIFY_NEAR(inertiaOf("sphere", "sphere", {1, 0, 0}), 0.1, 1e-4);
        VERIFY_NEAR(inertiaOf("capsule", "capsule", {0, 1, 0}), 0.6 * 0.125 + 0.4 * 0.1, 1e-4);
        VERIFY_NEAR(inertiaOf("capsule", "capsule", {1, 0, 0}),
                    0.6 * (1.0 / 12 + 0.0625) + 0.4 * (0.1 + 0.25 + 0.1875), 1e-4);
        VERIFY_NEAR(inertiaOf("cone", "hull", {0, 1, 0}), 0.3 * 0.25, 0.002);
        VERIFY_NEAR(inertiaOf("cone", "hull", {1, 0, 0}), 0.15 * 0.25 + 3.0 / 80, 0.002);
    }

    void aLightCartsBumperHardlyMovesATonne() {
        for (const char* bumper : {"collider", "rigidbody"}) {
            Yard yard(thing("cart", "rigidbody", "'position': [0, 0.5, 0]", "'rigidbody': {'friction': 0}") +
                      thing("bumper", bumper, "'position': [1, 0, 0], 'scale': [0.5, 0.5, 0.5]",
                            std::string(bumper) == "rigidbody" ? "'rigidbody': {'kinematic': true}" : "",
                            "cart") +
                      thing("safe", "rigidbody", "'position': [4, 0.5, 0]",
                            "'rigidbody': {'mass': 1000, 'friction': 0}"));
            yard.call("entity:setVelocity", "cart", glm::vec3(3, 0, 0));
            yard.play(2);
            VERIFY_NEAR(yard.velocityOf("safe"), {3.0f / 1001, 0, 0}, 1e-4f);
            VERIFY_NEAR(yard.placeOf("safe").x - yard.placeOf("cart").x, 1.75, 0.01);
        }
    }

    void aPartCanBeMovedTakenAwayAndLeftBehind() {
        Yard yard(thing("cart", "rigidbody", "'position': [0, 9, 0]", "'rigidbody': {'gravity': 0}") +
                  thing("flag", "collider", "'position': [0, 2, 0]", "", "cart") +
                  thing("load", "collider", "'position': [0, -2, 0]", "", "cart"));
        yard.call("entity:setVelocity", "cart", glm::vec3(1, 0, 0));
        yard.play(1, 75);
        yard.call("entity:translate", "flag", glm::vec3(0, 1, 0));
        yard.play(1, 75);
        QCOMPARE(probe(yard, {2, 20, 0}, {0, -1, 0}), "flag 7.50");

        yard.world().destroy(yard["flag"]);
        yard.world().setParent(yard["load"], {});
        yard.play(1, 75);
        VERIFY_NEAR(yard.placeOf("cart"), {3, 9, 0}, 0.001f);
        QCOMPARE(probe(yard, {3, 20, 0}, {0, -1, 0}), "cart 10.50");
        QCOMPARE(probe(yard, {0, -9, 0}, {0, 1, 0}), "load 6.50");
    }

    void aBodyBelowAnotherHasItsOwnMotion() {
        Yard yard(thing("cart", "rigidbody", "'position': [0, 9, 0]", "'rigidbody': {'gravity': 0}") +
                  thing("crate", "rigidbody", "'position': [0, -8.5, 0]", "", "cart"));
        yard.call("entity:setVelocity", "cart", glm::vec3(1, 0, 0));
        yard.play(5, 75);
        VERIFY_NEAR(yard.placeOf("crate"), {0, 0.5f, 0}, 0.001f);
    }

    void aSwordThatIsSwungWithinABodyMissesNothing() {
        Yard yard(
            walker() + group("hand", "spatial", "", "", "hero") +
                thing("sword", "collider", "'position': [1, 0, -0.4], 'scale': [1, 0.02, 0.02]",
                      "'collider': {'trigger': true}", "hand") +
                thing("reed", "collider", "'position': [1.2, 1, 0], 'scale': [0.02, 2, 0.02]", kScripted),
            "return {onTriggerEnter = function(self, other) print(other.name) end}");
        QCOMPARE(yard.play(0.5), Names{});
        yard.call("entity:rotate", "hand", glm::vec3(0, -50, 0));
        QCOMPARE(yard.play(0.5), Names{"sword"});
    }

    void aColliderOnAGroupFitsTheMeshesBelow() {
        const auto probes = [](const std::string& collider) {
            const Yard yard(group("table", "collider", "'position': [5, 0, 0], 'scale': [2, 2, 2]",
                                  "'collider': {" + collider + "}") +
                            tableParts("spatial"));
            return Names{probe(yard, {6.5f, 9, 0}, {0, -1, 0}), probe(yard, {0, 1, 0}, {1, 0, 0}),
                         probe(yard, {0, 1, 0.8f}, {1, 0, 0})};
        };

        QCOMPARE(probes(""), (Names{"table 7.00", "table 3.00", "table 3.00"}));
        QCOMPARE(probes("'shape': 'hull'"), (Names{"table 7.00", "table 3.04", "table 3.04"}));
        QCOMPARE(probes("'shape': 'mesh'"), (Names{"table 7.00", "nothing", "table 3.10"}));
        QCOMPARE(probes("'size': [4, 4, 4]"), (Names{"table 5.00", "table 1.00", "table 1.00"}));
    }

    void aGroupFollowsItsMeshesAsTheyComeAndGo() {
        for (const char* shape : {"box", "mesh"}) {
            Yard yard(group("table", "collider", "", fmt::format("'collider': {{'shape': '{}'}}", shape)) +
                      tableParts("spatial") + thing("vase", "spatial", "'position': [0.9, 3, 0.4]"));
            const auto top = [&] { return probe(yard, {0.9f, 9, 0.4f}, {0, -1, 0}); };
            QCOMPARE(top(), "table 8.00");

            yard.world().setActive(yard["top"], false);
            QCOMPARE(top(), "table 8.10");
            yard.world().setActive(yard["top"], true);
            QCOMPARE(top(), "table 8.00");

            yard.world().setParent(yard["vase"], yard["table"]);
            QCOMPARE(top(), "table 5.50");
            yard.world().setParent(yard["vase"], {});
            QCOMPARE(top(), "table 8.00");

            yard.world().destroy(yard["top"]);
            QCOMPARE(top(), "table 8.10");
            yard.setEnabled("table", "collider", false);
            QCOMPARE(top(), "floor 9.00");
        }
    }

    void aPrefabInstanceCanBeOneBody() {
        const std::string members = (group("table", "spatial", "") + tableParts("spatial")).substr(1);
        Yard yard(", {'id': 'it', 'prefab': 'table.scene.json', 'policies': ['rigidbody'], 'components': "
                  "{'transform': {'position': [0, 2, 0]}}}",
                  "return {}", kGround, {{"table.scene.json", sceneText(members)}});
        yard.play(2);
        QCOMPARE(yard.problems(), "");
        VERIFY_NEAR(yard.placeOf("it"), {0, 0, 0}, 0.002f);
        QCOMPARE(probe(yard, {0.9f, 9, 0}, {0, -1, 0}), "it 8.00");
    }

    void aHullWithNoMeshAnywhereIsAnError() {
        VERIFY_CONTAINS(Yard(group("empty", "collider", "", "'collider': {'shape': 'hull'}")).problems(),
                        "error: entity 'empty': collider.shape: this shape is made from meshes");
    }

    void aFlatHullStillLands() {
        Yard yard(thing("card", "rigidbody", "'position': [0, 2, 0], 'rotation': [20, 0, 10]",
                        "'mesh': {'source': 'builtin:plane'}, 'collider': {'shape': 'hull'}"));
        yard.play(4);
        VERIFY_NEAR(yard.placeOf("card").y, 0, 0.003);
    }

    void overlapsListTheNearestFirst() {
        const std::string things =
            thing("far", "collider", "'position': [3, 5, 0]", "'collider': {'layer': 'props'}") +
            thing("near", "collider", "'position': [-1, 5, 0]", "'collider': {'shape': 'mesh'}") +
            thing("gem", "collider", "'position': [0, 5, 2]",
                  "'collider': {'trigger': true, 'layer': 'gems'}");
        QCOMPARE(
            answersTo(
                things,
                "local at = vec3(0, 5, 0) show(world:overlapSphere(at, 2.6)) show(world:overlapSphere(at, "
                "2.4)) "
                "show(world:overlapSphere(at, 6)) show(world:overlapSphere(at, 6, 'gems, props')) "
                "show(world:overlapSphere(at, 0.1)) "
                "show(world:overlapBox(at, vec3(5.2, 1, 0.1))) show(world:overlapBox(at, vec3(4.8, 1, 0.1))) "
                "show(world:overlapBox(at, vec3(11, 0.1, 0.1), nil, vec3(0, 0, 90)))"),
            (Names{"near far", "near", "near far floor", "gem far", "", "near far", "near", "floor"}));
        VERIFY_CONTAINS(answersTo(things, "world:overlapSphere(vec3(0, 0, 0), -1)").back(),
                        "a radius cannot be negative");
        VERIFY_CONTAINS(answersTo(things, "world:overlapBox(vec3(0, 0, 0), vec3(1, 1, 1), 'gem')").back(),
                        "did you mean 'gems'");
    }

    void aSphereCastHitsWhatARayMisses() {
        QCOMPARE(answersTo(thing("post", "collider", "'position': [5, 5, 0.8]") +
                               thing("self", "collider", "'position': [0, 5, 0]"),
                           "local from, way = vec3(0, 5, 0), vec3(2, 0, 0) print(world:raycast(from, way) == "
                           "nil, world:sphereCast(from, 0.5, way, 4) == nil) "
                           "local hit, point, normal, far = world:sphereCast(from, 0.5, way) "
                           "print(hit.name, ('%.3f %.3f, %.3f %.3f, %.3f'):format(point.x, point.z, "
                           "normal.x, normal.z, far))"),
                 (Names{"true\ttrue", "post\t4.500 0.300, -0.800 -0.600, 4.100"}));
    }

    void aQueryFindsAColliderWhereItWasJustPut() {
        Yard yard(thing("door", "collider", "'position': [0, 5, 0]"));
        yard.play(0.2);
        yard.call("entity:translate", "door", glm::vec3(9, 0, 0));
        QCOMPARE(probe(yard, {9, 9, 0}, {0, -1, 0}), "door 3.50");
        QCOMPARE(probe(yard, {0, 9, 0}, {0, -1, 0}), "floor 9.00");
    }

    void aTriggerWithItsOwnSizeLeavesTheMeshesBelowItSolid() {
        Yard yard(group("level", "collider", "'position': [0, 3, 0]", "'collider': {'shape': 'mesh'}") +
                  group("room", "collider", "", "'collider': {'trigger': true, 'size': [5, 5, 5]}", "level") +
                  thing("tile", "spatial", "'scale': [4, 1, 4]", "", "room") +
                  thing("crate", "rigidbody", "'position': [0, 5, 0]"));
        yard.play(2);
        VERIFY_NEAR(yard.placeOf("crate").y, 4, 0.01);
    }

    void aCharacterDoesNotGrowWithWhatItShowsLater() {
        Yard yard(group("hero", "character", "'position': [0, 0.6, 0]") +
                  thing("body", "spatial", "", "", "hero") +
                  thing("aura", "spatial", "'scale': [4, 4, 4]", "", "hero"));
        yard.world().setActive(yard["aura"], false);
        yard.play(0.5);
        yard.world().setActive(yard["aura"], true);
        yard.play(0.5);
        VERIFY_NEAR(yard.placeOf("hero").y, 0.51, 0.01);
    }

    void checkPlacesTheErrorOfAHullWithoutMeshes() {
        const Folder folder;
        folder.write("a.scene.json",
                     jsonText("{'diorama': 1, 'entities': [\n{'id': 'a', 'policies': ['collider'], "
                              "'components': {'collider': {'shape': 'hull'}}}]}"));
        const Outcome outcome = runDiorama("check a.scene.json", folder.path());
        QCOMPARE(outcome.status, 1);
        VERIFY_CONTAINS(outcome.errors, "a.scene.json:2:");
    }
};

} // namespace diorama

DIORAMA_SUITE(ShapesTest)

#include "shapes_test.moc"
