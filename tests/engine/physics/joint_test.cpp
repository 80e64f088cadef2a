#include "engine/spatial/transform.h"
#include "tests/support/outdoors.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"

namespace diorama {
namespace {

/// A cube of a metre and a kilogram.
std::string jointed(const std::string& id, const glm::vec3& at, const std::string& joint) {
    return thing(id, "joint", fmt::format("'position': [{}, {}, {}]", at.x, at.y, at.z),
                 "'joint': {" + joint + "}");
}

float turnOf(const Yard& yard, const char* id) {
    return yard.world().get<Transform>(yard[id])->rotation.y;
}

} // namespace

class JointTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPendulumKeepsItsLengthAndItsPeriodAtAnyFrameRate() {
        for (const double rate : kFrameRates) {
            Yard yard(jointed("bob", {0.5f, 6, 0}, "'type': 'ball', 'anchor': [-0.5, 3.969, 0]"));
            double worst = 0;
            yard.play(2.05, rate, [&] {
                worst = std::max(worst, std::abs(glm::distance(yard.placeOf("bob"), {0, 9.969f, 0}) - 4.0));
            });
            QVERIFY(worst < 0.01);
            VERIFY_NEAR(yard.placeOf("bob").x, -0.5, 0.03);
        }
    }

    void aHingesMotorTurnsItUpToItsLimit() {
        Yard yard(jointed("door", {1, 3, 0}, "'anchor': [-1, 0, 0], 'motor': 45, 'max': 80"));
        yard.play(1);
        VERIFY_NEAR(turnOf(yard, "door"), 45, 1.5);
        yard.play(3);
        VERIFY_NEAR(turnOf(yard, "door"), 80, 1);
        VERIFY_NEAR(yard.placeOf("door"), {0.174f, 3, -0.985f}, 0.02f);
    }

    void aWeakMotorCannotLiftAndASliderStopsAtItsLimit() {
        Yard yard(jointed("weak", {0, 5, 0}, "'type': 'slider', 'motor': 1, 'force': 8, 'min': -2") +
                  jointed("strong", {3, 5, 0}, "'type': 'slider', 'motor': 1, 'force': 12, 'max': 1.5"));
        yard.play(4);
        VERIFY_NEAR(yard.placeOf("weak"), {0, 3, 0}, 0.01f);
        VERIFY_NEAR(yard.placeOf("strong"), {3, 6.5f, 0}, 0.01f);
    }

    void aJointThatIsEnabledAgainHoldsWhereTheBodyIs() {
        Yard yard(jointed("load", {0, 10, 0}, "'type': 'fixed'"));
        yard.play(0.5);
        yard.setEnabled("load", "joint", false);
        yard.play(1);
        yard.setEnabled("load", "joint", true);
        yard.play(1);
        VERIFY_NEAR(yard.placeOf("load").y, 5.1, 0.2);
    }

    void aSpringSagsByItsLoad() {
        Yard yard(jointed("weight", {0, 5, 0}, "'type': 'spring', 'stiffness': 20, 'damping': 4"));
        yard.play(6);
        VERIFY_NEAR(yard.placeOf("weight").y, 5 - 9.81 / 20, 0.01);
    }

    void aChainHangsTogetherAndFallsWhenItsTopIsSwitchedOff() {
        std::string chain;
        for (int link = 0; link < 8; ++link) {
            chain += jointed(fmt::format("c{}", link), {link + 0.5, 12, 0},
                             "'type': 'ball', 'anchor': [-0.5, 0, 0]" +
                                 (link > 0 ? fmt::format(", 'other': {{'entity': 'c{}'}}", link - 1) : ""));
        }
        Yard yard(chain);
        float furthest = 0;
        yard.play(10, 60, [&] {
            furthest = std::max(furthest, glm::distance(yard.placeOf("c7"), {0, 12, 0}));
        });
        VERIFY_NEAR(furthest, 7.6, 0.2);

        yard.setEnabled("c0", "joint", false);
        yard.play(4);
        QVERIFY(yard.placeOf("c0").y < 3);
    }

    void itBreaksBeyondItsStrength() {
        Yard yard(jointed("holds", {3, 5, 0}, "'type': 'fixed', 'strength': 11") +
                      thing("breaks", "joint', 'script", "'position': [0, 5, 0]",
                            std::string("'joint': {'type': 'fixed', 'strength': 9}, ") + kScripted),
                  "return {onJointBreak = function(self, force) print(string.format('%.1f', force), "
                  "self.entity.joint.enabled) end}");
        QCOMPARE(yard.play(2), Names{"9.8\tfalse"});
        VERIFY_NEAR(yard.placeOf("holds").y, 5, 0.005);
        VERIFY_NEAR(yard.placeOf("breaks").y, 0.5, 0.02);
    }

    void itIsCarriedByWhatAScriptMovesAndFallsWhenThatIsDestroyed() {
        Yard yard(group("crane", "spatial', 'script", "'position': [0, 8, 0]", kScripted) +
                      jointed("load", {0, 5, 0}, "'type': 'fixed', 'other': {'entity': 'crane'}"),
                  scriptWith("onUpdate", "if world.time > 3 then self.entity:translate(dt, 0, 0) end"));
        yard.play(5);
        VERIFY_NEAR(yard.placeOf("load"), {2, 5, 0}, 0.05f);

        yard.world().destroy(yard["crane"]);
        yard.play(2);
        VERIFY_NEAR(yard.placeOf("load").y, 0.5, 0.02);
    }
};

} // namespace diorama

DIORAMA_SUITE(JointTest)
#include "joint_test.moc"
