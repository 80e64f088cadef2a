#include "engine/render/components.h"
#include "engine/spatial/transform.h"
#include "tests/support/allocations.h"
#include "tests/support/outdoors.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"

namespace diorama {
namespace {

std::string track(const std::string& field, const std::string& from, const std::string& to,
                  const std::string& more = {}, const char* ease = "linear") {
    return fmt::format(
        "{{'field': '{}', 'keys': [{{'time': 0, 'value': {}, 'ease': '{}'}}, {{'time': 2, 'value': {}}}]{}}}",
        field, from, ease, to, more);
}

std::string played(const std::string& tracks, const std::string& fields = "'speed': 1") {
    return group("t", "timeline', 'light', 'script", "",
                 fmt::format("'timeline': {{'tracks': [{}], {}}}, {}", tracks, fields, kScripted));
}

const Transform& transformOf(const Yard& yard, const char* id = "t") {
    return *yard.world().get<Transform>(yard[id]);
}

} // namespace

class TimelineTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void itKeysAnyFieldAtAnyFrameRate() {
        for (const double rate : kFrameRates) {
            Yard yard(
                played(track("transform.position", "[0, 0, 0]", "[4, 8, 0]") + "," +
                       track("light.intensity", "1", "5", "", "in") + "," +
                       track("light.color", "'#000000'", "'#ff0000'") + "," +
                       track("light.enabled", "true", "false") + "," +
                       track("active", "true", "false", ", 'target': {'entity': 'floor'}") + "," +
                       track("script.0.properties.speed", "0", "8")),
                "return {properties = {speed = 0}, onTimelineEnd = function(self) print(self.speed) end}");
            yard.play(0.5, rate);
            VERIFY_NEAR(yard.placeOf("t"), {1, 2, 0}, 0.001f);
            VERIFY_NEAR(yard.world().get<Light>(yard["t"])->intensity, 1.25, 0.001);
            VERIFY_NEAR(yard.world().get<Light>(yard["t"])->color.rgba.r, 0.25, 0.001);
            QVERIFY(yard.world().activeInHierarchy(yard["floor"]));

            QCOMPARE(yard.play(2, rate), Names{"8"});
            QCOMPARE(yard.problems(), "");
            QVERIFY(!yard.world().activeInHierarchy(yard["floor"]) &&
                    !yard.world().enabled(yard["t"], yard.world().schema().idOf<Light>()));
        }
    }

    void rotationsGoTheShortWayUnlessTheySpin() {
        for (const auto& [more, degrees] : {std::pair("", -5.0), {", 'spin': true", 85.0}}) {
            Yard yard(played(track("transform.rotation", "[0, 0, 0]", "[0, 340, 0]", more)));
            yard.play(0.5);
            VERIFY_NEAR(transformOf(yard).rotation.y, degrees, 0.01);
        }
    }

    void eachEventComesOnceInEachRound() {
        for (const double rate : {0.4, 24.0, 144.0}) {
            Yard yard(played("", "'loop': true, 'length': 1, 'events': [{'time': 0.6, 'name': 'b'}, {'time': "
                                 "0, 'name': 'a'}]"),
                      "return {onTimelineEvent = function(self, name) print(name) end}");
            QCOMPARE(yard.play(2.5, rate), (Names{"a", "b", "a", "b", "a"}));
        }
    }

    void itPausesWhileItIsOffAndScriptsSetItsTime() {
        Yard yard(played(track("transform.position", "[0, 0, 0]", "[2, 0, 0]")));
        yard.play(0.5);
        yard.setEnabled("t", "timeline", false);
        yard.play(1);
        yard.setEnabled("t", "timeline", true);
        yard.play(0.5);
        VERIFY_NEAR(yard.placeOf("t").x, 1, 0.001);

        yard.call("entity:playTimeline", "t", -2.0);
        yard.play(0.25);
        VERIFY_NEAR(yard.placeOf("t").x, 0.5, 0.001);
    }

    void aDoorInAPrefabOpensForWhoeverIsInItsTrigger() {
        const std::string door =
            blockAt("zone", {0, 1, 0}, {3, 2, 3}, "'trigger': true") +
            thing("leaf", "collider", "'position': [1, 1.6, 1], 'scale': [0.5, 0.5, 0.1]") +
            group(
                "t", "timeline", "",
                "'timeline': {'trigger': {'entity': 'zone'}, 'tracks': [" +
                    track("transform.rotation", "[0, 0, 0]", "[0, 90, 0]", ", 'target': {'entity': 'leaf'}") +
                    "]}");
        Yard yard(", {'id': 'near', 'prefab': 'door.scene.json'}, {'id': 'far', 'prefab': 'door.scene.json', "
                  "'policies': ['spatial'], 'components': {'transform': {'position': [9, 0, 0]}}}" +
                      thing("crate", "rigidbody", "'position': [0, 0.5, 0]"),
                  "return {}", kGround, {{"door.scene.json", sceneText(door)}});
        yard.play(3);
        QCOMPARE(transformOf(yard, "near/leaf").rotation.y, 90.0f);
        QCOMPARE(transformOf(yard, "far/leaf").rotation.y, 0.0f);

        yard.world().destroy(yard["crate"]);
        yard.play(1);
        VERIFY_NEAR(transformOf(yard, "near/leaf").rotation.y, 45, 1);
    }

    void aBadTrackIsNamedAndTheOthersPlay() {
        Yard yard(played(track("light.intensty", "1", "2") + "," + track("light.range", "1", "'far'") + "," +
                         track("camera.fov", "1", "2") + "," +
                         track("active", "true", "false", ", 'target': {'entity': 'gone'}") + "," +
                         track("transform.position", "[0, 0, 0]", "[2, 0, 0]")));
        yard.play(1);
        VERIFY_CONTAINS(
            yard.problems(),
            "track 1, 'light.intensty', does nothing: light has no such field; did you mean 'intensity'?");
        VERIFY_CONTAINS(yard.problems(), "the key at 2 s: expected a number");
        VERIFY_CONTAINS(yard.problems(), "'t' has no camera");
        VERIFY_CONTAINS(yard.problems(), "its target is gone");
        VERIFY_NEAR(yard.placeOf("t").x, 1, 0.001);
    }

    void aSteadyFrameAllocatesNothing() {
        Playing game(group("t", "timeline', 'spatial", "",
                           "'timeline': {'loop': true, 'tracks': [" +
                               track("transform.position", "[0, 0, 0]", "[2, 0, 0]") + "]}")
                         .substr(1),
                     {});
        game.run(5);
        const std::uint64_t before = allocationsSoFar();
        game.world().step(0.1);
        QCOMPARE(allocationsSoFar(), before);
    }
};

} // namespace diorama

DIORAMA_SUITE(TimelineTest)
#include "timeline_test.moc"
