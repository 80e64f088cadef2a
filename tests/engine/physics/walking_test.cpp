#include "tests/support/suite.h"
#include "tests/support/yard.h"

namespace diorama {
namespace {

const char* const kPrintsTouches =
    "return {onCollisionEnter = function(self, other) print('enter ' .. other.name) end, "
    "onCollisionExit = function(self, other) print('exit ' .. other.name) end}";

} // namespace

class WalkingTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aTurningCharacterKeepsItsPace() {
        for (const double rate : kFrameRates) {
            Yard yard(group("hero", "character", "'position': [0, 0.01, 0]",
                            "'collider': {'shape': 'capsule', 'size': [0.6, 1.8, 0.6], 'center': [0.1, 0.9, "
                            "0.02]}, " +
                                std::string(kScripted)),
                      scriptWith("onUpdate", "self.entity:rotate(0, 200 * dt, 0)"));
            yard.call("entity:walk", "hero", glm::vec3(4, 0, 0));
            yard.play(3, rate);
            VERIFY_NEAR(yard.placeOf("hero"), {12, 0.01f, 0}, 0.002f);
        }
    }

    void aJumpHasTheTextbookHeight() {
        for (const double rate : kFrameRates) {
            Yard yard(walker());
            yard.play(0.5, rate);
            yard.call("entity:jump", "hero", 5.0);

            float highest = 0;
            yard.play(1.5, rate, [&] { highest = std::max(highest, yard.placeOf("hero").y); });
            VERIFY_NEAR(highest, 1.01 + 25 / (2 * 9.81), 0.005);
            QVERIFY(yard.isGrounded("hero"));
        }
    }

    void aRiderIsCarriedOnceWhoeverItsParentIs() {
        for (const double rate : kFrameRates) {
            for (const char* callback : {"onUpdate", "onPhysicsUpdate"}) {
                for (const char* parent : {"", "ship", "deck"}) {
                    Yard yard(
                        group("ship", "spatial", "") +
                            group("deck", "collider", "", "'collider': {'size': [4, 2, 4]}", "ship") +
                            walker("[0, 2.01, 0]", parent),
                        scriptWith(
                            callback,
                            "if world.time > 1 then world:find('ship'):translate(2 * dt, dt / 2, 0) end"));
                    yard.play(2, rate);
                    yard.play(2, rate, [&] { QVERIFY(yard.isGrounded("hero")); });
                    VERIFY_NEAR(yard.placeOf("hero") - yard.placeOf("deck"), {0, 2.01f, 0}, 0.15f);
                    VERIFY_NEAR(yard.velocityOf("hero"), {2, 0.5f, 0}, 0.07f);
                }
            }
        }
    }

    void aCharacterGoesWithAParentThatIsNoPlatform() {
        Yard yard(group("party", "spatial", "") + walker("[0, 1.01, 0]", "party"),
                  scriptWith("onUpdate", "world:find('party'):translate(dt, 0, 0)"));
        yard.play(2, 75);
        VERIFY_NEAR(yard.placeOf("hero"), {2, 1.01f, 0}, 0.002f);
    }

    void aJumpInAFastTrainLandsWhereItBegan() {
        Yard yard(
            group("train", "spatial", "") +
                thing("deck", "collider", "'position': [0, 1, 0], 'scale': [3, 0.1, 3]", "", "train") +
                thing("back", "collider", "'position': [-0.6, 3, 0], 'scale': [0.02, 4, 3]", "", "train") +
                walker("[0, 2.06, 0]"),
            scriptWith("onPhysicsUpdate", "self.speed = math.min((self.speed or 0) + 0.5, 50) "
                                          "world:find('train'):translate(self.speed * dt, 0, 0)"));
        yard.play(2);
        const glm::vec3 seat = yard.placeOf("hero") - yard.placeOf("train");
        VERIFY_NEAR(seat, {0, 2.06f, 0}, 0.02f);

        yard.call("entity:jump", "hero", 4.0);
        yard.play(2);
        VERIFY_NEAR(yard.placeOf("hero") - yard.placeOf("train"), seat, 0.02f);
    }

    void aFastWallPushesACharacterAlong() {
        Yard yard(walker() + thing("wall", "collider", "'position': [-5, 2, 0], 'scale': [0.02, 3.9, 9]"),
                  scriptWith("onPhysicsUpdate",
                             "if world.time < 0.3 then world:find('wall'):translate(90 * dt, 0, 0) end"));
        yard.play(1);
        VERIFY_NEAR(yard.placeOf("hero").x, yard.placeOf("wall").x + 0.52, 0.01);
    }

    void whatItJumpsIntoOrLeansOnIsTouched() {
        Yard yard(walker() + thing("block", "collider", "'position': [0, 3, 0]") +
                      thing("wall", "collider", "'position': [3, 1, 0], 'scale': [1, 2, 9]"),
                  kPrintsTouches);
        QCOMPARE(yard.play(0.5), Names{"enter floor"});
        yard.call("entity:jump", "hero", 7.0);
        QCOMPARE(yard.play(1), (Names{"exit floor", "enter block", "exit block", "enter floor"}));

        yard.call("entity:walk", "hero", glm::vec3(3, 0, 4));
        QCOMPARE(yard.play(0.9), Names{"enter wall"});
        VERIFY_NEAR(yard.velocityOf("hero"), {0, 0, 4}, 0.001f);

        yard.call("entity:walk", "hero", glm::vec3(0));
        QCOMPARE(yard.play(1), Names{});
    }

    void betweenSteepSlopesItStandsAndCanJump() {
        Yard yard(walker("[0.2, 8, 0]") +
                  thing("left", "collider",
                        "'position': [0, 3, 0], 'rotation': [0, 0, 60], 'scale': [30, 0.1, 4]") +
                  thing("right", "collider",
                        "'position': [0, 3, 0], 'rotation': [0, 0, -60], 'scale': [30, 0.1, 4]"));
        yard.play(2);
        const glm::vec3 rest = yard.placeOf("hero");
        yard.play(3, 60, [&] { QVERIFY(yard.isGrounded("hero")); });
        VERIFY_NEAR(yard.velocityOf("hero"), {0, 0, 0}, 0.001f);
        VERIFY_NEAR(yard.placeOf("hero"), rest, 0.001f);

        yard.call("entity:jump", "hero", 5.0);
        yard.play(0.5);
        VERIFY_NEAR(yard.placeOf("hero").y, rest.y + 1.274, 0.01);
    }

    void itSlidesDownOneSteepSlope() {
        Yard yard(walker("[0, 22, 0]") +
                  thing("cliff", "collider",
                        "'position': [0, 20, 0], 'rotation': [0, 0, -60], 'scale': [50, 0.1, 4]"));
        yard.play(2, 60, [&] { QVERIFY(!yard.isGrounded("hero")); });
        yard.play(2);
        QVERIFY(yard.isGrounded("hero"));
        VERIFY_NEAR(yard.placeOf("hero").y, 1.01, 0.01);
    }

    void onHillsItStaysGroundedAndKeepsItsPace() {
        for (const char* shape : {"capsule", "box"}) {
            for (const float speed : {1.0f, 5.0f, 14.0f}) {
                Yard yard(group("hero", "character", "'position': [-14, 3, -3]",
                                fmt::format("'collider': {{'shape': '{}', 'size': [0.6, 1.8, 0.6]}}", shape)),
                          "return {}",
                          thing("hills", "collider", "",
                                "'mesh': {'source': 'grid.gltf'}, 'collider': {'shape': 'mesh'}"),
                          {{"grid.gltf", gridGltf(80, 0.4f, 1)}});
                yard.play(1.5);
                yard.call("entity:walk", "hero", glm::vec3(speed, 0, speed / 4));
                yard.play(28 / speed, 60, [&] { QVERIFY(yard.isGrounded("hero")); });
                VERIFY_NEAR(yard.placeOf("hero") * glm::vec3(1, 0, 1), {14, 0, 4}, 0.1f);
            }
        }
    }

    void onTheEdgeOfAStairBesideAWallItStaysGrounded() {
        for (const int lean : {3, 10, 25}) {
            for (const float forward : {0.2f, 0.8f, 2.0f}) {
                Yard yard(
                    walker() +
                    thing("stair", "collider", "'position': [0, 0.15, -5.6], 'scale': [9, 0.3, 10]") +
                    thing("wall", "collider",
                          fmt::format("'position': [1.5, 0, 0], 'rotation': [0, 0, {}], 'scale': [1, 4, 30]",
                                      -lean)));
                yard.play(0.5);
                yard.call("entity:walk", "hero", glm::vec3(4, 0, -forward));
                yard.play(1.5 / forward, 60, [&] { QVERIFY(yard.isGrounded("hero")); });
                VERIFY_NEAR(yard.placeOf("hero").y, 1.31, 0.02);
            }
        }
    }

    void aKnockBackIsBrakedAndSteeringTakesOver() {
        for (const double rate : kFrameRates) {
            Yard yard(walker());
            yard.play(0.5, rate);
            yard.call("entity:setVelocity", "hero", glm::vec3(-8, 0, 0));
            yard.play(1, rate);

            // A tenth of a second at full speed, then 20 m/s² of braking.
            VERIFY_NEAR(yard.placeOf("hero").x, -0.8 - 64.0 / 40, 0.1);
            VERIFY_NEAR(yard.velocityOf("hero"), {0, 0, 0}, 0);

            yard.call("entity:setVelocity", "hero", glm::vec3(-8, 0, 0));
            yard.call("entity:walk", "hero", glm::vec3(2, 0, 0));
            yard.play(0.2, rate);
            QVERIFY(yard.velocityOf("hero").x < -5);
            yard.play(0.5, rate);
            VERIFY_NEAR(yard.velocityOf("hero"), {2, 0, 0}, 0.001f);
        }
    }

    void aScriptCanSteerBySettingTheVelocityInEachFrame() {
        for (const double rate : kFrameRates) {
            Yard yard(walker(),
                      scriptWith("onUpdate", "self.entity:setVelocity(3, self.entity:velocity().y, 0)"));
            yard.play(1, rate);
            const float start = yard.placeOf("hero").x;
            yard.play(2, rate);
            VERIFY_NEAR(yard.placeOf("hero"), {start + 6, 1.01f, 0}, 0.002f);
        }
    }

    void itPushesALightCrateButNotATonne() {
        for (const int mass : {5, 1000}) {
            Yard yard(walker() + thing("crate", "rigidbody", "'position': [2, 0.5, 0]",
                                       fmt::format("'rigidbody': {{'mass': {}}}", mass)));
            yard.call("entity:walk", "hero", glm::vec3(2, 0, 0));
            yard.play(3);
            QCOMPARE(yard.placeOf("crate").x > 5, mass == 5);
            QCOMPARE(yard.placeOf("crate").x < 2.01f, mass == 1000);
        }
    }

    void aCharacterThatIsSwitchedOnAgainWalksOn() {
        Yard yard(walker());
        yard.call("entity:walk", "hero", glm::vec3(2, 0, 0));
        yard.play(1);
        yard.world().setActive(yard["hero"], false);
        yard.play(1);
        yard.world().setActive(yard["hero"], true);
        yard.play(1);
        VERIFY_NEAR(yard.placeOf("hero").x, 4, 0.001);
    }
};

} // namespace diorama

DIORAMA_SUITE(WalkingTest)

#include "walking_test.moc"
