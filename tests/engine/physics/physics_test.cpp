#include "engine/physics/shape_cache.h"
#include "engine/spatial/placements.h"
#include "engine/spatial/transform.h"
#include "engine/ui/input.h"
#include "tests/support/arm.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"

namespace diorama {
namespace {

/// It prints each callback with both names, and then runs `also`.
std::string reporter(const std::string& also = {}) {
    return R"(local S = {}
for _, name in ipairs{'onCollisionEnter', 'onCollisionExit', 'onTriggerEnter', 'onTriggerExit'} do
S[name] = function(self, other) print(self.entity.name .. ' ' .. name .. ' ' .. other.name) )" +
           also + " end end return S";
}

const char* const kWalksRight = "return {onUpdate = function(self) self.entity:walk(2, 0, 0) end}";

} // namespace

class PhysicsTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void whatIsDroppedComesToRestAtTheRightHeight() {
        for (const char* shape : {"box", "sphere", "hull"}) {
            Yard yard(thing("crate", "rigidbody", "'position': [0, 6, 0], 'scale': [3, 3, 3]",
                            fmt::format("'collider': {{'shape': '{}'}}", shape)));
            yard.run(5);
            QVERIFY(std::abs(yard.placeOf("crate").y - (6 - 9.81f / 8)) < 0.05f);
            yard.run(40);
            QVERIFY2(glm::distance(yard.placeOf("crate"), {0, 1.5f, 0}) < 0.01f, shape);
        }
    }

    void aBodyKeepsItsPlaceUnderATurnedParentAndAnOffsetCentre() {
        Yard yard(", {'id': 'rig', 'policies': ['spatial'], 'components': {'transform': {'rotation': [0, 90, "
                  "0], 'scale': [2, 2, 2]}}}, {'id': 'crate', 'parent': 'rig', 'policies': ['rigidbody'], "
                  "'components': {'transform': {'position': [1, 2, 0], 'rotation': [0, 30, 0], 'scale': [1, "
                  "1, -1]}, 'collider': {'center': [0, 0.5, 0]}}}");
        yard.run(40);

        QVERIFY(glm::distance(yard.placeOf("crate"), {0, 0, -2}) < 0.03f);
        QVERIFY(glm::distance(yard.world().get<Transform>(yard["crate"])->rotation, {0, 30, 0}) < 1);
    }

    void aStaticMeshIsExactAndCannotBeDynamic() {
        const std::string cone = "'mesh': {'source': 'builtin:cone'}, 'collider': {'shape': 'mesh'}, ";
        Yard yard(thing("cone", "collider", "'position': [0, 1, 0], 'scale': [4, 2, 4]", cone + kScripted),
                  scriptWith("onStart",
                             "local hit, point, normal, far = world:raycast(vec3(1, 9, 0), vec3(0, -3, "
                             "0)) print(hit.name, ('%.2f %.1f %.2f'):format(point.y, normal.y, far), "
                             "world:raycast(vec3(0, 9, 0), vec3(0, 1, 0)) == nil)"));
        QCOMPARE(yard.run(), Names{"cone\t1.00 0.7 8.00\ttrue"});

        VERIFY_CONTAINS(Yard(thing("cone", "rigidbody", "", cone + kScripted)).problems(), "choose 'hull'");
    }

    void bounceAndFrictionDoWhatTheySay() {
        Yard yard(thing("ball", "rigidbody", "'position': [9, 5.5, 9]",
                        "'collider': {'shape': 'sphere'}, 'rigidbody': {'bounce': 0.8}") +
                      thing("puck", "rigidbody", "'position': [0, 0.5, 0]",
                            "'rigidbody': {'friction': 0}, " + std::string(kScripted)) +
                      thing("crate", "rigidbody", "'position': [0, 0.5, 5]",
                            "'rigidbody': {'friction': 0.5, 'mass': 4}, " + std::string(kScripted)),
                  scriptWith("onStart", "self.entity:addImpulse(3 * self.entity.rigidbody.mass, 0, 0)"));
        yard.run(18);

        // It lands after 1.01 s, and rises at 0.8 of 9.9 m/s.
        VERIFY_NEAR(yard.placeOf("ball").y, 0.5 + 7.924 * 0.79 - 4.905 * 0.79 * 0.79, 0.03);
        QVERIFY(std::abs(yard.placeOf("puck").x - 5.4f) < 0.01f);
        QVERIFY(std::abs(yard.placeOf("crate").x - 9 / 9.81f) < 0.1f);
    }

    void theStepIsFixedWhateverTheFrameRate() {
        for (const int framesPerSecond : {10, 60, 144}) {
            Yard yard(thing("rocket", "rigidbody", "'position': [0, 9, 0]",
                            "'rigidbody': {'gravity': 0, 'mass': 2}, " + std::string(kScripted)),
                      "local n = 0 return {onPhysicsUpdate = function(self, dt) n = n + dt "
                      "self.entity:addForce(4, 0, 0) end}");
            float last = 0;
            for (int frame = 0; frame < framesPerSecond; ++frame) {
                yard.world().step(1.0 / framesPerSecond);
                QVERIFY(yard.placeOf("rocket").x > last);
                last = yard.placeOf("rocket").x;
            }
            QVERIFY(std::abs(last - 61.0f / 60) < 0.001f);
        }
    }

    void layersAndDisabledCollidersLetThingsThrough() {
        Yard yard(thing("ghost", "rigidbody", "'position': [3, 1, 0]",
                        "'collider': {'ignores': 'props, default'}") +
                  thing("crate", "rigidbody", "'position': [0, 0.5, 0]"));
        yard.run(50);
        QVERIFY(yard.placeOf("ghost").y < -9 && yard.placeOf("crate").y > 0.49f);

        // By now the crate sleeps.
        yard.world().setActive(yard["floor"], false);
        yard.run(5);
        QVERIFY(yard.placeOf("crate").y < -0.5f);
    }

    void aTriggerTellsBothSidesAndStopsNothing() {
        Yard yard(thing("gate", "collider", "'position': [0, 3, 0]",
                        "'collider': {'trigger': true}, " + std::string(kScripted)) +
                      thing("crate", "rigidbody", "'position': [0, 5, 0]", kScripted),
                  reporter());

        QCOMPARE(yard.run(30),
                 (Names{"gate onTriggerEnter crate", "crate onTriggerEnter gate", "gate onTriggerExit crate",
                        "crate onTriggerExit gate", "crate onCollisionEnter floor"}));
    }

    void stayComesInEveryStepWithTheNormal() {
        Yard yard(thing("crate", "rigidbody", "'position': [0, 0.5, 0]", kScripted),
                  "return {onCollisionStay = function(self, other, point, normal) print(math.floor(normal.y "
                  "+ 0.5)) end}");
        yard.run(50);
        QCOMPARE(yard.run(), Names(6, "1"));
    }

    void endingABodyInsideACallbackSendsTheMatchingExits() {
        for (const std::string ending : {"other:destroy()", "other.active = false",
                                         "other.collider.enabled = false", "self.entity:destroy()"}) {
            Yard yard(thing("a", "collider", "'position': [0, 3, 0]", kScripted) +
                          thing("b", "rigidbody", "'position': [0, 4.1, 0]", kScripted),
                      reporter("if name == 'onCollisionEnter' and self.entity.name == 'b' then " + ending +
                               " end"));

            Names heard = yard.run(3);
            std::ranges::sort(heard);
            QCOMPARE(heard, (Names{"a onCollisionEnter b", "a onCollisionExit b", "b onCollisionEnter a",
                                   "b onCollisionExit a"}));
            QCOMPARE(yard.problems(), "");
        }
    }

    void aColliderThatAScriptMovesPushesAndTriggers() {
        Yard yard(thing("ram", "collider", "'position': [0, 0.6, 0]", "'script': [{'source': 'a.lua'}]") +
                      thing("crate", "rigidbody", "'position': [1.5, 0.5, 0]") +
                      thing("gate", "collider", "'position': [2, 0.6, 0]", "'collider': {'trigger': true}"),
                  "return {onPhysicsUpdate = function(self, dt) self.entity:translate(dt, 0, 0) end, "
                  "onTriggerEnter = function(self, other) print(other.name) end}");

        QCOMPARE(yard.run(30), Names{"gate"});
        QVERIFY(yard.placeOf("crate").x > 3.9f);
    }

    void aCharacterClimbsAStairAndStopsAtAWall() {
        Yard yard(walker() + thing("stair", "collider", "'position': [5, 0.15, 0], 'scale': [6, 0.3, 9]") +
                      thing("wall", "collider", "'position': [7, 0.4, 0], 'scale': [2, 0.8, 9]"),
                  kWalksRight);
        yard.run(60);

        QVERIFY2(glm::distance(yard.placeOf("hero"), {5.5f, 1.3f, 0}) < 0.04f,
                 qPrintable(QString("%1 %2").arg(yard.placeOf("hero").x).arg(yard.placeOf("hero").y)));
    }

    void aCharacterTakesOnlyAGentleSlope() {
        for (const int degrees : {30, 65}) {
            Yard yard(
                walker() +
                    thing("ramp", "collider",
                          fmt::format("'position': [3, 0, 0], 'rotation': [0, 0, {}], 'scale': [30, 0.1, 9]",
                                      degrees)),
                kWalksRight);
            yard.run(50);
            QCOMPARE(yard.placeOf("hero").y > 3, degrees == 30);
            QCOMPARE(yard.placeOf("hero").y < 1.3f, degrees == 65);
        }
    }

    void aCharacterJumpsLandsAndRidesAPlatform() {
        Yard yard(walker("[0, 2.5, 0]") + thing("raft", "rigidbody",
                                                "'position': [0, 1, 0], 'scale': [9, 1, 9]",
                                                "'rigidbody': {'kinematic': true}"),
                  R"(return {
onPhysicsUpdate = function(self, dt) world:find('raft'):translate(dt, dt / 4, 0) end,
onUpdate = function(self)
if world.frame == 20 then self.entity:jump(4) end
if world.frame % 12 == 0 then print(self.entity:isGrounded()) end
end})");

        QCOMPARE(yard.run(20), Names{"true"});
        QVERIFY(glm::distance(yard.placeOf("hero"), {2, 3, 0}) < 0.15f);
        QCOMPARE(yard.run(16), (Names{"false", "true"}));
    }

    void thePointerEntersClicksDragsAndLeaves() {
        Yard yard(thing("eye", "camera", "'position': [0, 5, 2.5]", "'camera': {'fov': 90}") +
                      thing("button", "collider", "'position': [0, 5, 0]", kScripted),
                  R"(local S = {}
for _, name in ipairs{'Enter', 'Exit', 'Down', 'Up', 'Click', 'Drag'} do
S['onPointer' .. name] = function(self, point) print(('%s %.1f'):format(name, point.x)) end end return S)");
        Input& input = *yard.world().system<Input>();
        input.setScreenSize({100, 100});
        const auto frame = [&](float x, bool down) {
            input.setMouse({x, 50});
            input.setKey("mouse_left", down);
            return yard.run();
        };

        QCOMPARE(frame(5, false), Names{});
        QCOMPARE(frame(55, false), Names{"Enter 0.2"});
        QCOMPARE(yard.run(3), Names{});
        QCOMPARE(frame(55, true), Names{"Down 0.2"});
        QCOMPARE(frame(55, false), (Names{"Up 0.2", "Click 0.2"}));
        QCOMPARE(frame(55, true), Names{"Down 0.2"});
        QCOMPARE(frame(100, true), (Names{"Exit 0.2", "Drag 2.0"}));
        QCOMPARE(frame(100, false), Names{});

        input.setMouse({55, 50});
        input.setKey("mouse_left", true);
        QCOMPARE(frame(55, false), (Names{"Enter 0.2", "Down 0.2", "Up 0.2", "Click 0.2"}));
        input.loseMouse();
        QCOMPARE(yard.run(), Names{"Exit 0.2"});
    }

    void twoRunsGiveTheSameDumpWhateverTheThreadCount() {
        std::string things = kGround;
        for (int i = 0; i < 40; ++i) {
            const std::string place = fmt::format("'position': [{}, {}, {}], 'rotation': [{}, 0, 0]",
                                                  i % 3 * 0.4, 1 + i, i % 5 * 0.3, i * 7);
            things += thing(fmt::format("crate{}", i), "rigidbody", place) +
                      thing(fmt::format("agent{}", i), "crowd", place,
                            "'agent': {'height': 99, 'target': {'entity': 'crate0'}}") +
                      thing(fmt::format("arm{}", i), "ik", place,
                            "'mesh': {'source': 'arm.gltf'}, 'ik': [{'joint': 'hand', 'weight': 0.5, "
                            "'target': {'entity': 'crate9'}}]");
        }

        const Folder folder;
        folder.write("arm.gltf", armGltf());
        folder.write("a.scene.json", sceneText(things));
        const auto dump = [&](const QString& options) {
            return runDiorama("run a.scene.json --headless --dt 0.02 --dump - " + options, folder.path()).out;
        };

        const std::string first = dump("--frames 150 --threads 1");
        QVERIFY(first == dump("--frames 150 --threads 4") && first == dump("--frames 150"));
        QVERIFY(first != dump("--frames 149") && first.find("joints") != std::string::npos);
    }

    void aNewTriggerNoticesABodyThatSleeps() {
        Yard yard(thing("crate", "rigidbody", "'position': [0, 0.5, 0]") +
                      thing("blast", "collider", "'position': [0, 1, 0]",
                            "'collider': {'trigger': true, 'enabled': false}, " + std::string(kScripted)),
                  reporter());
        yard.run(80);
        yard.world().setEnabled(yard["blast"], yard.world().schema().authored("collider")->id, true);
        QCOMPARE(yard.run(), Names{"blast onTriggerEnter crate"});
    }

    void aStackOfTwelveStands() {
        std::string stack;
        for (int i = 0; i < 12; ++i) {
            stack += thing(fmt::format("box{}", i), "rigidbody", fmt::format("'position': [0, {}.5, 0]", i));
        }
        Yard yard(stack);
        yard.run(150);
        QVERIFY(glm::distance(yard.placeOf("box11"), {0, 11.5f, 0}) < 0.2f);
    }

    void aCharacterFitsThroughALowDoor() {
        Yard yard(walker() + thing("lintel", "collider", "'position': [2, 2.55, 0], 'scale': [1, 1, 9]"),
                  kWalksRight);
        yard.run(20);
        QVERIFY(yard.placeOf("hero").x > 3.7f);
    }

    void aCharacterKeepsItsPlaceOnATurntable() {
        Yard yard(
            walker("[3, 2.5, 0]") + thing("table", "rigidbody", "'position': [0, 1, 0], 'scale': [9, 1, 9]",
                                          "'rigidbody': {'kinematic': true}"),
            "return {onPhysicsUpdate = function(self, dt) world:find('table'):rotate(0, 90 * dt, 0) end}");
        yard.run(210);
        QVERIFY(glm::distance(yard.placeOf("hero"), {0, 2.5f, -3}) < 0.6f);
    }

    void eachNodeOfAFileCollidesWithItsOwnShape() {
        // The arm's strip and its badge.
        const auto node = [](const std::string& id, const std::string& name, int x) {
            return fmt::format(
                "{{'id': '{}', 'policies': ['render', 'collider'], 'components': {{'transform': "
                "{{'position': [{}, 0, 0]}}, "
                "'mesh': {{'source': 'arm.gltf', 'node': '{}'}}, 'collider': {{'shape': 'hull'}}}}}}",
                id, x, name);
        };
        const Playing game(node("a", "strip", 0) + ", " + node("b", "hand", 9), {{"arm.gltf", armGltf()}});
        const auto modelOf = [&](const char* id) { return game.world().get<Shape>(game[id])->model; };

        ShapeCache shared;
        const std::vector<glm::vec3> strip = shared.hullOf(modelOf("a")).corners;
        QVERIFY(shared.hullOf(modelOf("b")).corners != strip);
        QVERIFY(shared.hullOf(modelOf("b")).corners == ShapeCache().hullOf(modelOf("b")).corners);
    }
};

} // namespace diorama

DIORAMA_SUITE(PhysicsTest)

#include "physics_test.moc"
