#include "engine/physics/components.h"
#include "engine/spatial/transform.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"

namespace diorama {
namespace {

const char* const kWeightless = "'rigidbody': {'gravity': 0}";

std::string meshFloor(const std::string& transform = {}) {
    return thing("floor", "collider", transform,
                 "'mesh': {'source': 'grid.gltf'}, 'collider': {'shape': 'mesh'}");
}

std::string tiles(const std::string& shape) {
    std::string all;
    for (int i = 0; i < 120; ++i) {
        all += thing(fmt::format("tile{}", i), "collider",
                     fmt::format("'position': [{}, -0.1, {}], 'scale': [1, 0.2, 1]", i / 4 - 12, i % 4 - 1.5),
                     fmt::format("'collider': {{'shape': '{}'}}", shape));
    }
    return all;
}

/// Thick, thin and seamed, each with its top at height 0.
Names floors() {
    return {kGround,
            meshFloor(),
            meshFloor("'scale': [-1, 3, 1]"),
            tiles("box"),
            tiles("mesh"),
            thing("floor", "collider", "'scale': [60, 1, 60]", "'mesh': {'source': 'builtin:plane'}")};
}

const char* const kPrintsEnters =
    "return {onTriggerEnter = function(self, other) print('in ' .. other.name) end, "
    "onTriggerExit = function(self, other) print('out ' .. other.name) end}";

} // namespace

class MotionTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void thinThingsStayOnEveryFloor() {
        std::string things;
        for (int i = 0; i < 24; ++i) {
            const std::string place =
                fmt::format("'position': [{}, {}, {}], 'rotation': [{}, {}, {}], ", i % 12 - 6, 2 + i * 0.37,
                            i < 12 ? -0.5 : 0.5, i * 17, i * 29, i * 41);
            things += i % 2 == 0
                          ? thing(fmt::format("t{}", i), "rigidbody", place + "'scale': [1, 0.02, 0.2]",
                                  "'rigidbody': {'drag': 0.3}")
                          : thing(fmt::format("t{}", i), "rigidbody", place + "'scale': [0.03, 0.002, 0.03]",
                                  "'mesh': {'source': 'builtin:cylinder'}, 'collider': {'shape': 'hull'}, "
                                  "'rigidbody': {'drag': 0.3}");
        }

        for (const std::string& floor : floors()) {
            Yard yard(things, "return {}", floor, {{"grid.gltf", gridGltf(60, 0.5f)}});
            // The tiles are narrow, and some roll off them.
            std::array<bool, 24> hasRolledOff{};
            yard.play(5, 60, [&] {
                for (int i = 0; i < 24; ++i) {
                    const glm::vec3 place = yard.placeOf(fmt::format("t{}", i));
                    hasRolledOff.at(i) |= std::abs(place.z) > 1.9f;
                    QVERIFY2(place.y > 0 || hasRolledOff.at(i), qPrintable(QString::number(i)));
                }
            });
            QVERIFY(std::ranges::count(hasRolledOff, true) < 8);
        }
    }

    void seamsAreNotFelt() {
        for (const std::string& floor : floors()) {
            for (const char* shape : {"sphere", "box", "capsule"}) {
                for (const float speed : {0.5f, 8.0f}) {
                    Yard yard(group("puck", "rigidbody", "'position': [-9, 0.25, 0.13]",
                                    fmt::format("'collider': {{'shape': '{}', 'size': [0.5, 0.5, 0.5]}}, "
                                                "'rigidbody': {{'friction': 0}}",
                                                shape)),
                              "return {}", floor, {{"grid.gltf", gridGltf(60, 0.5f)}});
                    yard.call("entity:setVelocity", "puck", glm::vec3(speed, 0, 0.2f));
                    yard.play(2.5, 60, [&] { VERIFY_NEAR(yard.placeOf("puck").y, 0.25, 0.001); });
                    VERIFY_NEAR(yard.placeOf("puck"), {speed * 2.5f - 9, 0.25f, 0.63f}, 0.002f);
                }
            }
        }
    }

    void simpleMotionsAreAsInTheTextbookAtAnyFrameRate() {
        const float slope = glm::radians(20.0f);
        const std::string things =
            ball("shell", "[0, 50, 20]", 0.2) + ball("feather", "[0, 50, 10]", 0.2, "'drag': 18") +
            thing("crate", "rigidbody", "'position': [0, 0.5, -20]", "'rigidbody': {'friction': 0.5}") +
            group("hill", "spatial", "'position': [0, 20, 0], 'rotation': [0, 0, -20]") +
            thing("ramp", "collider", "'position': [0, -0.5, 0], 'scale': [40, 1, 4]", "", "hill") +
            group("roller", "rigidbody", "'position': [0, 0.5, 0]", "'collider': {'shape': 'sphere'}",
                  "hill");

        for (const double rate : kFrameRates) {
            Yard yard(things);
            yard.call("entity:setVelocity", "shell", glm::vec3(5, 10, 0));
            yard.call("entity:setVelocity", "crate", glm::vec3(6, 0, 0));
            yard.play(2, rate);

            VERIFY_NEAR(yard.placeOf("shell"), {10, 70 - 2 * 9.81f, 20}, 0.002f);
            VERIFY_NEAR(yard.velocityOf("feather").y, -9.81 / 18, 0.001);
            VERIFY_NEAR(yard.placeOf("crate"), {36 / 9.81f, 0.5f, -20}, 0.06f);
            VERIFY_NEAR(yard.world().get<Transform>(yard["roller"])->position,
                        {2 * 9.81f * std::sin(slope) * 5 / 7, 0.5f, 0}, 0.05f);
        }
    }

    void aBounceKeepsItsShareOfTheSpeed() {
        for (const float speed : {0.3f, 2.0f, 10.0f, 300.0f}) {
            for (const float bounce : {0.5f, 1.0f}) {
                Yard yard(ball("ball", fmt::format("[{}, 5, 0]", -0.051f - speed * 0.31f), 0.1,
                               fmt::format("'gravity': 0, 'bounce': {}", bounce)) +
                          thing("wall", "collider", "'position': [0, 5, 0], 'scale': [0.002, 4, 4]"));
                yard.call("entity:setVelocity", "ball", glm::vec3(speed, 0, 0));
                yard.play(1);
                VERIFY_NEAR(yard.velocityOf("ball"), {-speed * bounce, 0, 0}, speed / 1000);
                VERIFY_NEAR(yard.placeOf("ball").x, -0.051f - speed * bounce * 0.69f, 0.045);
            }
        }
    }

    void aFullBounceComesBackToItsHeightForEver() {
        for (const double height : {0.15, 4.0}) {
            Yard yard(ball("ball", fmt::format("[0, {}, 0]", height + 0.1), 0.2, "'bounce': 1"));
            yard.play(60);

            float highest = 0;
            yard.play(3, 60, [&] { highest = std::max(highest, yard.placeOf("ball").y - 0.1f); });
            VERIFY_NEAR(highest, height, height / 20);
        }
    }

    void fastBodiesMeetEachOther() {
        Yard yard(ball("left", "[-20.3, 5, 0]", 0.05, "'gravity': 0, 'bounce': 1") +
                  ball("right", "[20, 5, 0]", 0.05, "'gravity': 0, 'bounce': 1, 'mass': 3"));
        yard.call("entity:setVelocity", "left", glm::vec3(100, 0, 0));
        yard.call("entity:setVelocity", "right", glm::vec3(-100, 0, 0));
        yard.play(0.5);

        VERIFY_NEAR(yard.velocityOf("left"), {-200, 0, 0}, 0.1f);
        VERIFY_NEAR(yard.velocityOf("right"), {0, 0, 0}, 0.1f);
    }

    void aFastBodyThatPassesCloseByIsNotTurned() {
        for (int i = 0; i < 20; ++i) {
            Yard yard(ball("ball", fmt::format("[{}, 5, 0.11]", -5 - i * 0.025), 0.1, "'gravity': 0") +
                      thing("post", "collider", "'position': [0, 5, 0], 'scale': [0.1, 4, 0.1]"));
            yard.call("entity:setVelocity", "ball", glm::vec3(30, 0, 0));
            yard.play(0.5);
            VERIFY_NEAR(yard.velocityOf("ball"), {30, 0, 0}, 0.001f);
        }
    }

    void withoutDragASpinAndADriftGoOn() {
        Yard yard(thing("top", "rigidbody", "'position': [0, 9, 0], 'scale': [1, 0.2, 3]", kWeightless) +
                  thing("mote", "rigidbody", "'position': [9, 9, 0]", kWeightless) +
                  ball("marble", "[0, 0.1, 9]", 0.2, "'friction': 0"));
        yard.call("entity:setAngularVelocity", "top", glm::vec3(40, 300, -70));
        yard.call("entity:setVelocity", "mote", glm::vec3(0.001f, 0, 0));
        yard.call("entity:setVelocity", "marble", glm::vec3(0.02f, 0, 0));
        yard.play(60);

        VERIFY_NEAR(yard.spinOf("top"), {40, 300, -70}, 0.01f);
        VERIFY_NEAR(yard.placeOf("mote").x, 9.06, 0.001);
        VERIFY_NEAR(yard.placeOf("marble").x, 1.2, 0.001);
    }

    void dragSlowsAtItsRate() {
        for (const double drag : {0.5, 18.0, 100.0}) {
            Yard yard(ball("ball", "[0, 5, 0]", 1, fmt::format("'gravity': 0, 'drag': {}", drag)));
            yard.call("entity:setVelocity", "ball", glm::vec3(9, 0, 0));
            yard.play(1);
            VERIFY_NEAR(yard.placeOf("ball").x, 9 * (1 - std::exp(-drag)) / drag, 1e-4);
        }
    }

    void fastBodiesAndFastTriggersNoticeEachOther() {
        for (const double rate : kFrameRates) {
            Yard shot(ball("ball", "[-5.3, 5, 0]", 0.05, "'gravity': 0") +
                          thing("gate", "collider", "'position': [0, 5, 0], 'scale': [0.01, 4, 4]",
                                "'collider': {'trigger': true}"),
                      kPrintsEnters);
            shot.call("entity:setVelocity", "ball", glm::vec3(200, 0, 0));
            QCOMPARE(shot.play(0.5, rate), (Names{"in gate", "out gate"}));

            Yard beam(thing("beam", "collider", "'position': [-1.3, 5, 0], 'scale': [0.05, 0.05, 0.05]",
                            "'collider': {'trigger': true}, " + std::string(kScripted)) +
                          thing("wall", "collider", "'position': [0, 5, 0], 'scale': [0.01, 4, 4]"),
                      kPrintsEnters);
            QCOMPARE(beam.play(0.5, rate,
                               [&] {
                                   beam.call("entity:translate", "beam",
                                             glm::vec3(200 * beam.world().frameSeconds(), 0, 0));
                               }),
                     (Names{"in wall", "out wall"}));
        }
    }

    void aTriggerThatJumpsPassesOverWhatIsBetween() {
        Yard yard(thing("gem", "collider", "'position': [-3, 5, 0]",
                        "'collider': {'trigger': true}, " + std::string(kScripted)) +
                      thing("wall", "collider", "'position': [0, 5, 0]") +
                      thing("goal", "collider", "'position': [3, 5, 0]"),
                  kPrintsEnters);
        yard.play(0.2);
        yard.call("entity:translate", "gem", glm::vec3(6, 0, 0));
        QCOMPARE(yard.play(0.2), Names{"in goal"});
    }

    void aBodyGoesOnWhenItIsSwitchedOnAgain() {
        for (const std::string flag : {"active", "collider", "rigidbody"}) {
            Yard yard(group("room", "spatial", "") +
                      thing("crate", "rigidbody", "'position': [0, 50, 0]", "", "room"));
            const auto setLive = [&](bool live) {
                if (flag == "active") {
                    yard.world().setActive(yard["room"], live);
                } else {
                    yard.setEnabled("crate", flag, live);
                }
            };

            yard.call("entity:setAngularVelocity", "crate", glm::vec3(0, 90, 0));
            yard.play(1);
            setLive(false);
            yard.play(1);
            VERIFY_NEAR(yard.velocityOf("crate"), {0, 0, 0}, 0);

            setLive(true);
            yard.play(1);
            VERIFY_NEAR(yard.placeOf("crate").y, 50 - 2 * 9.81, 0.001);
            VERIFY_NEAR(yard.spinOf("crate"), {0, 90, 0}, 0.001f);
        }
    }

    void aVelocityCanBeSetWhileABodyIsOff() {
        Yard yard(ball("bullet", "[0, 5, 0]", 0.1, "'gravity': 0"));
        yard.world().setActive(yard["bullet"], false);
        yard.call("entity:setVelocity", "bullet", glm::vec3(7, 0, 0));
        yard.world().setActive(yard["bullet"], true);
        yard.play(1);
        VERIFY_NEAR(yard.placeOf("bullet").x, 7, 0.001);
    }

    void changingAFieldKeepsTheMotionAndTheContacts() {
        for (const double rate : kFrameRates) {
            Yard yard(thing("crate", "rigidbody", "'position': [0, 0.5, 0]",
                            "'rigidbody': {'friction': 0}, " + std::string(kScripted)),
                      "return {onUpdate = function(self) self.entity.rigidbody.mass = world.frame "
                      "self.entity.rigidbody.friction = world.frame * 1e-9 "
                      "self.entity.collider.pointer = world.frame % 2 == 0 end, "
                      "onCollisionEnter = function() print('enter') end, onCollisionExit = function() "
                      "print('exit') end}");
            yard.call("entity:setVelocity", "crate", glm::vec3(3, 0, 0));
            QCOMPARE(yard.play(2, rate), Names{"enter"});
            VERIFY_NEAR(yard.placeOf("crate"), {6, 0.5f, 0}, 0.002f);
        }
    }

    void aBodyThatLeavesTheRangeIsReportedAndCanComeBack() {
        Yard yard(ball("shell", "[0, 5, 0]", 1, "'gravity': 0"));
        yard.call("entity:setVelocity", "shell", glm::vec3(9000, 0, 0));
        yard.play(11);
        QCOMPARE(yard.problems(), "");
        yard.play(1);
        VERIFY_CONTAINS(
            yard.problems(),
            "warning: entity 'shell': transform.position: it is more than 100 km from the origin");

        yard.world().modify<Transform>(yard["shell"], [](Transform& transform) {
            transform.position = {0, 5, 0};
        });
        yard.call("entity:setVelocity", "shell", glm::vec3(1, 0, 0));
        yard.play(1);
        VERIFY_NEAR(yard.placeOf("shell"), {1, 5, 0}, 0.001f);
    }

    void aPileFallsAsleep() {
        std::string things;
        for (int i = 0; i < 30; ++i) {
            things += thing(fmt::format("crate{}", i), "rigidbody",
                            fmt::format("'position': [{}, {}, {}], 'rotation': [{}, {}, 0]", i % 3 * 0.9,
                                        1 + i * 1.8, i % 2 * 0.7, i * 23, i * 11));
        }

        Yard yard(things);
        yard.play(15);
        for (int i = 0; i < 30; ++i) {
            VERIFY_NEAR(yard.velocityOf(fmt::format("crate{}", i)), {0, 0, 0}, 0);
        }
    }

    void aFastTriggerMeetsThingsInOrderAndToTheEndOfItsFlight() {
        const std::string targets =
            group("enemy", "collider", "'position': [9.6, 1, 0], 'scale': [0.2, 1, 1]") +
            group("wall", "collider", "'position': [9.3, 1, 0], 'scale': [0.1, 1, 1]");
        for (const double rate : {24.0, 30.0, 59.9, 60.0}) {
            Yard yard(targets +
                          group("bullet", "collider", "'position': [0, 1, 0]",
                                std::string("'collider': {'trigger': true, 'size': [0.1, 0.1, 0.1]}, ") +
                                    kScripted),
                      R"(return {
onTriggerEnter = function(self, other) print(other.name) end,
onUpdate = function(self, dt)
  if self.entity.transform.position.x > 10 then self.entity:destroy() else self.entity:translate(60 * dt, 0, 0) end
end })");
            QCOMPARE(yard.play(1, rate), (Names{"wall", "enemy"}));
        }
    }

    void aWobblingToyComesToRest() {
        Yard yard(
            thing("toy", "rigidbody", "'position': [0, 0.5, 0], 'rotation': [0, 0, 2]",
                  "'collider': {'shape': 'sphere'}") +
            group("weight", "collider", "'position': [0, -0.2, 0], 'scale': [0.4, 0.4, 0.4]", "", "toy"));
        yard.play(2);
        QVERIFY(yard.spinOf("toy") != glm::vec3(0));
        yard.play(8);
        QCOMPARE(yard.spinOf("toy"), glm::vec3(0));
    }
};

} // namespace diorama

DIORAMA_SUITE(MotionTest)

#include "motion_test.moc"
