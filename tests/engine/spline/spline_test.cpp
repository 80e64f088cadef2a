#include "engine/spatial/loaded_model.h"
#include "engine/spline/splines.h"
#include "tests/support/outdoors.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"

namespace diorama {
namespace {

std::string curve(const std::string& fields, const std::string& points = "[-10, 0, 0], [10, 0, 0]") {
    std::string list;
    const Value places = json("[" + points + "]");
    for (const Value& place : places.items()) {
        list += fmt::format("{}{{'position': [{}, {}, {}]}}", list.empty() ? "" : ", ",
                            place.items()[0].number(), place.items()[1].number(), place.items()[2].number());
    }
    return placed("curve", "spline", {},
                  fmt::format("'points': [{}]{}{}", list, fields.empty() ? "" : ", ", fields));
}

const Model& modelAlongCurve(const Playing& game) {
    return *game.world().get<LoadedModel>(game["curve"])->model;
}

constexpr const char* kLoop = "[10, 0, 0], [0, 0, 10], [-10, 0, 0], [0, 0, -10]";

} // namespace

class SplineTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void itPassesThroughItsPointsAndIsMeasuredInMetres() {
        const Yard straight("", "return {}", curve("", "[0, 0, 0], [3, 0, 0], [10, 0, 0]"));
        VERIFY_NEAR(std::get<double>(straight.call("entity:splineLength", "curve")), 10, 0.001);
        VERIFY_NEAR(std::get<glm::vec3>(straight.call("entity:splinePoint", "curve", 6.5)), {6.5f, 0, 0},
                    0.001f);
        VERIFY_NEAR(std::get<glm::vec3>(straight.call("entity:splinePoint", "curve", 99.0)), {10, 0, 0},
                    0.001f);

        const Yard loop("", "return {}", curve("'closed': true", kLoop));
        const double length = std::get<double>(loop.call("entity:splineLength", "curve"));
        QVERIFY(length > 56.6 && length < 62.9);
        VERIFY_NEAR(std::get<glm::vec3>(loop.call("entity:splinePoint", "curve", length * 1.25)), {0, 0, 10},
                    0.01f);
    }

    void aFollowerKeepsItsSpeedAtAnyFrameRate() {
        for (const double rate : kFrameRates) {
            Yard yard("," + placed("cart", "follower", {}, "'spline': {'entity': 'curve'}, 'speed': 3"),
                      "return {}", curve("", "[0, 0, 0], [1, 0, 0], [20, 0, 0]"));
            yard.play(2, rate);
            VERIFY_NEAR(yard.placeOf("cart"), {6, 0, 0}, 0.01f);

            yard.setEnabled("cart", "follower", false);
            yard.play(1, rate);
            VERIFY_NEAR(yard.placeOf("cart"), {6, 0, 0}, 0.01f);
        }
    }

    void copiesStandEndToEndOnTheGroundAndFollowIt() {
        const Playing game(curve("'shape': 'repeat', 'on_ground': true, 'offset': [0, 0.5, 0]") + "," +
                               blockAt("floor", {0, 1, 0}, {30, 2, 30}),
                           {});
        QCOMPARE(game.problems(), "");
        VERIFY_NEAR(modelAlongCurve(game).bounds.min, {-10, 2, -0.5f}, 0.01f);
        VERIFY_NEAR(modelAlongCurve(game).bounds.max, {10, 3, 0.5f}, 0.01f);

        configure(game.world(), "floor", "transform", json("{'position': [0, -2, 0]}"));
        VERIFY_NEAR(drawnHeightAt(game.world(), 3.3f, 0), 0, 0.01);
    }

    void solidFencesThatCrossDoNotStandOnEachOtherOrThemselves() {
        const std::string fence = "'shape': 'repeat', 'on_ground': true, 'solid': true, 'points': ";
        const Playing game(
            placed("a", "spline", {}, fence + "[{'position': [-5, 0, 0]}, {'position': [5, 0, 0]}]") + "," +
                placed("b", "spline", {}, fence + "[{'position': [0, 0, -5]}, {'position': [0, 0, 5]}]") +
                "," + blockAt("floor", {0, -1, 0}, {30, 2, 30}),
            {});

        for (const char* end : {"7", "9"}) {
            configure(game.world(), "a", "spline",
                      json("{" + fence + "[{'position': [-5, 0, 0]}, {'position': [" + end + ", 0, 0]}]}"));
            VERIFY_NEAR(drawnHeightAt(game.world(), 0.1f, 0.1f), 0.5, 0.001);
        }
    }

    void aStripAndABentMeshFollowTheCurve() {
        for (const char* shape : {"'shape': 'strip', 'width': 1", "'shape': 'bend', 'spacing': 8"}) {
            const Playing game(curve(std::string("'closed': true, ") + shape, kLoop), {});
            const Polyline& line = *game.world().system<Splines>()->lineOf(game["curve"]);
            for (int metres = 0; metres < 60; ++metres) {
                const glm::vec3 point = line.at(static_cast<float>(metres) + 0.37f);
                QVERIFY2(!std::isnan(drawnHeightAt(game.world(), point.x, point.z)), shape);
                QVERIFY2(std::isnan(drawnHeightAt(game.world(), point.x * 1.2f, point.z * 1.2f)), shape);
            }
        }
    }

    void itFlattensTerrainWhileItIsLive() {
        const Playing game(curve("'flatten': true, 'width': 4, 'shoulder': 4", "[-10, 3, 0], [10, 5, 0]") +
                               "," + landWith([](glm::ivec2) { return 0.5f; }),
                           {});
        VERIFY_NEAR(drawnHeightAt(game.world(), 0, 2), 4, 0.01);
        VERIFY_NEAR(drawnHeightAt(game.world(), 0, 9), 10, 0.01);

        game.world().setActive(game["curve"], false);
        game.world().refresh();
        VERIFY_NEAR(drawnHeightAt(game.world(), 0, 2), 10, 0.01);
    }

    void aRoadIsNotBuriedByAnotherAndMovesItsBedWithIt() {
        const std::string land = landWith([](glm::ivec2) { return 0.5f; });
        const std::string higher = placed("z", "spline", {},
                                          "'flatten': true, 'shoulder': 8, 'points': [{'position': [0, 5, "
                                          "-20]}, {'position': [0, 5, 20]}]");
        const Playing game(
            curve("'flatten': true", "[-20, 4, 0], [0, 4, 0], [20, 4, 0]") + "," + higher + "," + land, {});
        VERIFY_NEAR(drawnHeightAt(game.world(), 6, 0), 4, 0.01);

        const std::string moved = curve("'flatten': true", "[-20, 4, 0], [0, 4, 0], [20, 4, 15]");
        configure(game.world(), "curve", "spline", json(moved)["components"]["spline"]);
        const Playing fresh(moved + "," + higher + "," + land, {});
        for (int i = 0; i < 400; ++i) {
            const glm::vec2 place = glm::ivec2(i % 20, i / 20) * 3 - 29;
            QCOMPARE(drawnHeightAt(game.world(), place.x, place.y),
                     drawnHeightAt(fresh.world(), place.x, place.y));
        }
    }

    void aFenceStaysBelowABridge() {
        const Playing game(curve("'shape': 'repeat', 'on_ground': true") + "," +
                               blockAt("floor", {0, -1, 0}, {30, 2, 30}) + "," +
                               blockAt("bridge", {0, 3, 0}, {4, 0.4f, 30}),
                           {});
        VERIFY_NEAR(modelAlongCurve(game).bounds.max.y, 0.5, 0.001);
    }

    void aSolidOneStopsABodyUntilItIsSwitchedOff() {
        Yard yard(thing("crate", "rigidbody", "'position': [0, 2, 0]"), "return {}",
                  curve("'shape': 'strip', 'solid': true"));
        yard.play(2);
        VERIFY_NEAR(yard.placeOf("crate").y, 0.53, 0.02);

        yard.setEnabled("curve", "spline", false);
        yard.play(1);
        QVERIFY(yard.placeOf("crate").y < -2);
    }

    void badInputNamesItsCause() {
        VERIFY_CONTAINS(textOf(Stage(curve("'shape': 'strip'", "[1, 2, 3]")).world.fileProblems()),
                        "it lacks two points that differ");

        const Stage endless(curve("'shape': 'repeat', 'spacing': 0.01", "[0, 0, 0], [900000, 0, 0]"));
        VERIFY_CONTAINS(textOf(endless.diagnostics), "raise the spacing");
    }
};

} // namespace diorama

DIORAMA_SUITE(SplineTest)
#include "spline_test.moc"
