#include "tests/support/suite.h"
#include "tests/support/yard.h"

namespace diorama {

/// Platforms, bats and parents that a script moves, and what they do to the bodies near them.
class ScriptedMotionTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aCrateRidesAPlatformThatMovesInFrames() {
        for (const double rate : kFrameRates) {
            for (const glm::vec3 velocity : {glm::vec3(2, 0, 0), {0, 2, 0}}) {
                Yard yard(
                    thing("deck", "collider", "'position': [0, 1, 0], 'scale': [8, 0.2, 8]", kScripted) +
                        thing("crate", "rigidbody", "'position': [0, 1.6, 0]"),
                    scriptWith(
                        "onUpdate",
                        fmt::format("if world.time > 1 then self.entity:translate({} * dt, {} * dt, 0) end",
                                    velocity.x, velocity.y)));
                yard.play(2, rate);
                yard.play(2, rate, [&] { VERIFY_NEAR(yard.velocityOf("crate"), velocity, 0.13f); });

                // Friction brings it up to speed in 0.34 m, and it trails by a frame and a step.
                VERIFY_NEAR(yard.placeOf("deck") + glm::vec3(velocity.x * -0.17f, 0.6f, 0),
                            yard.placeOf("crate"), 0.15f);
            }
        }
    }

    void aLongFrameDoesNotThrowACrateOffALift() {
        Yard yard(thing("lift", "collider", "'position': [0, 1, 0], 'scale': [8, 0.2, 8]", kScripted) +
                      thing("crate", "rigidbody", "'position': [0, 1.6, 0]"),
                  scriptWith("onUpdate", "self.entity:translate(0, 2 * dt, 0)"));
        yard.play(1);
        yard.run();
        VERIFY_NEAR(yard.velocityOf("crate").y, 2, 0.1);
        yard.play(1, 60, [&] { VERIFY_NEAR(yard.velocityOf("crate").y, 2, 0.13); });
    }

    void aPlatformThatJumpsFlingsNothing() {
        for (const double rate : kFrameRates) {
            for (const float distance : {0.9f, 20.0f}) {
                Yard yard(thing("ram", "rigidbody", fmt::format("'position': [{}, 0.5, 0]", -0.8f - distance),
                                "'rigidbody': {'kinematic': true}") +
                          thing("crate", "rigidbody", "'position': [0, 0.5, 0]"));
                yard.play(0.5, rate);
                yard.call("entity:translate", "ram", glm::vec3(distance, 0, 0));
                yard.play(2, rate, [&] { QVERIFY(glm::length(yard.velocityOf("crate")) < 0.5f); });
                VERIFY_NEAR(yard.placeOf("crate"), {0.2f, 0.5f, 0}, 0.03f);
            }
        }
    }

    void aFastBatHitsABallFromItsFirstFrame() {
        for (const double rate : kFrameRates) {
            Yard yard(thing("bat", "collider", "'position': [-0.2, 5, 0], 'scale': [0.02, 1, 1]", kScripted) +
                          ball("ball", "[0, 5, 0]", 0.1, "'gravity': 0, 'bounce': 1"),
                      scriptWith("onUpdate", "if world.time > 1 and self.entity.name == 'bat' then "
                                             "self.entity:translate(30 * dt, 0, 0) end"));
            yard.play(2, rate);
            QVERIFY(yard.placeOf("ball").x > yard.placeOf("bat").x);
            VERIFY_NEAR(yard.velocityOf("ball").x, 60, 2.5);
        }
    }

    void aRoomThatJumpsTakesItsBodiesAlong() {
        for (const double rate : kFrameRates) {
            Yard yard(group("room", "spatial", "'position': [0, 9, 0]") +
                      thing("sheet", "collider", "'scale': [9, 1, 9]", "'mesh': {'source': 'builtin:plane'}",
                            "room") +
                      thing("card", "rigidbody", "'position': [0, 0.004, 0], 'scale': [0.1, 0.004, 0.1]", "",
                            "room"));
            yard.play(0.5, rate);
            yard.call("entity:translate", "room", glm::vec3(40, -3, 0));
            yard.play(1, rate);
            VERIFY_NEAR(yard.placeOf("card"), {40, 6.003f, 0}, 0.002f);
        }
    }

    void aBodyThatAScriptNudgesKeepsItsPace() {
        for (const double rate : kFrameRates) {
            Yard yard(
                ball("ball", "[0, 5, 0]", 1, "'gravity': 0"),
                scriptWith("onUpdate", "self.entity:translate(0, 0, dt) self.entity:rotate(0, 9 * dt, 0)"));
            yard.call("entity:setVelocity", "ball", glm::vec3(4, 0, 0));
            yard.play(3, rate);
            VERIFY_NEAR(yard.placeOf("ball"), {12, 5, 3}, 0.001f);
        }
    }

    void aFlipperThatIsTurnedInStepsHitsItsBall() {
        for (const double rate : kFrameRates) {
            Yard yard(
                group("pivot", "spatial", "'position': [0, 1, 0]", kScripted) +
                    thing("flipper", "collider", "'position': [0.5, 0, 0], 'scale': [1, 0.1, 0.3]", "",
                          "pivot") +
                    thing("ball", "rigidbody", "'position': [0.8, 1.15, 0], 'scale': [0.2, 0.2, 0.2]",
                          "'collider': {'shape': 'sphere'}"),
                "local steps = 0 return { onPhysicsUpdate = function(self) steps = steps + 1 "
                "self.entity.transform.rotation = {0, 0, math.max(0, math.min(steps - 30, 2)) * 25} end }");
            yard.play(0.8, rate);
            QVERIFY(yard.placeOf("ball").y > 3);
        }
    }

    void aFloatingBodyGoesWithItsParentWhateverElseThatHolds() {
        Yard yard(group("group", "spatial", "'position': [0, 5, 0]", kScripted) +
                      thing("lamp", "collider", "'position': [0, 0, 5]", "", "group") +
                      thing("drone", "rigidbody", "", "'rigidbody': {'gravity': 0}", "group"),
                  scriptWith("onUpdate", "self.entity:translate(2 * world.dt, 0, 0)"));
        yard.play(1);
        VERIFY_NEAR(yard.placeOf("drone"), {2, 5, 0}, 0.01f);
    }
};

} // namespace diorama

DIORAMA_SUITE(ScriptedMotionTest)

#include "scripted_motion_test.moc"
