#include "engine/navigation/navigation.h"
#include "tests/support/outdoors.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"

namespace diorama {
namespace {

/// A wall along Z at X 0, with a door at Z 10 that is 1.4 m wide.
std::string walledYard() {
    return placed("area", "navigation", {}, "'size': [40, 20, 40]") + "," +
           blockAt("floor", {0, -1, 0}, {40, 2, 40}) + "," +
           blockAt("long", {0, 1.5f, -5.35f}, {0.3f, 3, 29.3f}) + "," +
           blockAt("short", {0, 1.5f, 15.35f}, {0.3f, 3, 9.3f});
}

/// Stairs that rise along X to a deck at height 2.
std::string deckWithStairs() {
    std::string text = placed("area", "navigation", {}, "'size': [30, 20, 30]") + "," +
                       blockAt("floor", {0, -1, 0}, {30, 2, 30}) + "," +
                       blockAt("deck", {8, 1, 0}, {8, 2, 12});
    for (int step = 1; step <= 10; ++step) {
        text +=
            "," + blockAt(fmt::format("s{}", step), {0.85 + step * 0.3, step * 0.1, 4}, {0.3, step * 0.2, 2});
    }
    return text;
}

std::string goalAt(const glm::vec3& place) {
    return group("goal", "spatial", fmt::format("'position': [{}, {}, {}]", place.x, place.y, place.z));
}

float lengthOf(const std::vector<glm::vec3>& path) {
    return std::transform_reduce(path.begin(), path.end() - 1, path.begin() + 1, 0.0f, std::plus(),
                                 [](const glm::vec3& a, const glm::vec3& b) { return glm::distance(a, b); });
}

} // namespace

class NavigationTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aPathGoesThroughTheDoorAndIsStraightOnOpenGround() {
        const Playing game(walledYard(), {});
        auto& navigation = *game.world().system<Navigation>();

        const std::vector<glm::vec3> path = navigation.findPath({-10, 0, 0}, {10, 0, 0}).value();
        VERIFY_NEAR(path.front(), {-10, 0, 0}, 0.01f);
        VERIFY_NEAR(path.back(), {10, 0, 0}, 0.01f);
        VERIFY_NEAR(lengthOf(path), 28.3, 0.5);

        QCOMPARE(navigation.findPath({-18, 0, -17}, {-2, 0, 13}).value().size(), 2U);
        QVERIFY(!navigation.findPath({-10, 0, 0}, {-50, 0, 0}));
    }

    void pathsThroughAWoodAreShortAndCrossNoTree() {
        const Playing game(placed("area", "navigation", {}, "'size': [100, 10, 100]") + "," +
                               blockAt("floor", {0, -1, 0}, {100, 2, 100}) + "," +
                               placed("wood", "scatter", {},
                                      "'size': [90, 9, 90], 'density': 0.01, 'spacing': 5, 'collider': "
                                      "'box', 'items': [{'scale': 2}]"),
                           {});
        const std::vector<glm::vec3> trees = instancesOf(game.world(), "wood");
        const auto clearanceAt = [&](const glm::vec3& point) {
            return std::ranges::min(trees | std::views::transform([&](const glm::vec3& tree) {
                                        return glm::distance(tree, point);
                                    }));
        };

        float walked = 0;
        float direct = 0;
        for (int trip = 0; trip < 200; ++trip) {
            const std::vector<glm::vec3> path =
                game.world()
                    .system<Navigation>()
                    ->findPath({-48, 0, trip * 37 % 96 - 48}, {48, 0, trip * 53 % 94 - 47})
                    .value();
            for (std::size_t next = 1; next < path.size(); ++next) {
                for (int part = 0; part < 20; ++part) {
                    QVERIFY(clearanceAt(glm::mix(path[next - 1], path[next], static_cast<float>(part) / 20)) >
                            1.2f);
                }
            }
            walked += lengthOf(path);
            direct += glm::distance(path.front(), path.back());
        }
        VERIFY_NEAR(walked / direct, 1, 0.015);
    }

    void aDoorRebuildsOnlyItsTiles() {
        const Playing game(walledYard() + "," + blockAt("door", {0, 1.5f, 10}, {0.2f, 3, 1.4f}) + "," +
                               blockAt("zone", {-5, 1, 0}, {1, 2, 40}, "'trigger': true"),
                           {});
        auto& navigation = *game.world().system<Navigation>();
        QVERIFY(!navigation.findPath({-10, 0, 0}, {10, 0, 0}));
        QCOMPARE(navigation.meshOf(game["area"])->tilesBuilt(), 25U);

        game.world().setActive(game["door"], false);
        QVERIFY(navigation.findPath({-10, 0, 0}, {10, 0, 0}));
        QVERIFY(navigation.meshOf(game["area"])->tilesBuilt() <= 27);

        game.world().setEnabled(game["area"], game.world().schema().idOf<NavigationArea>(), false);
        QVERIFY(!navigation.findPath({-10, 0, 0}, {-9, 0, 0}));
    }

    void scriptsGetPathsAndNearestPoints() {
        Yard yard(
            "," + scripted("s", {"a.lua"}),
            scriptWith("onAwake",
                       "local path = world:findPath(vec3(-5, 0, 0), vec3(-5, 0, 3)) print(#path, path[2].z) "
                       "print(world:findPath(vec3(0, 90, 0), vec3(1, 0, 1))) "
                       "local x = world:nearestWalkable(vec3(-0.1, 0, 0)).x print(x < -0.5 and x > -0.8)"),
            walledYard());
        QCOMPARE(yard.run(), (Names{"2\t3", "nil", "true"}));
    }

    void aPathClimbsHillsButNotCliffs() {
        const Playing game(
            placed("area", "navigation", {}, "'size': [64, 50, 64]") + "," + landWith([](glm::ivec2 at) {
                return at.x > 55 ? 1 : 0.2f + 0.1f * std::sin(static_cast<float>(at.x) / 4);
            }),
            {});
        auto& navigation = *game.world().system<Navigation>();
        const auto onLand = [&](float x) { return glm::vec3(x, drawnHeightAt(game.world(), x, 1), 1); };

        const std::vector<glm::vec3> path = navigation.findPath(onLand(-28), onLand(18)).value();
        for (std::size_t next = 1; next < path.size(); ++next) {
            const glm::vec3 middle = (path[next - 1] + path[next]) / 2.0f;
            VERIFY_NEAR(middle.y, drawnHeightAt(game.world(), middle.x, middle.z), 0.25);
        }
        QVERIFY(!navigation.findPath(onLand(-28), onLand(28)));
    }

    void agentsGoRoundWallsAtAnyFrameRate() {
        for (const double rate : {6.0, 24.0, 60.0, 144.0, 0.0}) {
            Yard yard(goalAt({6, 0, 0}) + thing("a", "crowd", "'position': [-6, 0.5, 0]",
                                                "'agent': {'target': {'entity': 'goal'}, 'speed': 4}"),
                      "return {}", walledYard());
            bool isClear = true;
            yard.play(5.5, rate, [&] {
                isClear = isClear &&
                          (std::abs(yard.placeOf("a").x) > 0.3f || std::abs(yard.placeOf("a").z - 10) < 0.4f);
            });
            QVERIFY(isClear && !std::get<bool>(yard.call("entity:hasArrived", "a")));

            yard.play(1, rate);
            VERIFY_NEAR(yard.placeOf("a"), {6, 0.5f, 0}, 0.02f);
        }
    }

    void agentsAndCharactersClimbStairs() {
        for (const double rate : {30.0, 144.0}) {
            Yard yard(group("a", "crowd", "'position': [-2, 0, -4]") +
                          ", {'id': 'hero', 'policies': ['crowd', 'character'], 'components': {'transform': "
                          "{'position': [-6, 0.9, -6]}, 'collider': {'shape': 'capsule', 'size': [0.7, 1.8, "
                          "0.7]}, 'agent': {'radius': 0.35, 'speed': 3}}}",
                      "return {}", deckWithStairs());
            yard.call("entity:goTo", "a", glm::vec3(7, 2, -4));
            yard.call("entity:goTo", "hero", glm::vec3(10, 2, -2));
            yard.play(16, rate);
            VERIFY_NEAR(yard.placeOf("a"), {7, 2, -4}, 0.03f);
            VERIFY_NEAR(yard.placeOf("hero"), {10, 2.9f, -2}, 0.1f);
            QVERIFY(yard.isGrounded("hero") && std::get<bool>(yard.call("entity:hasArrived", "hero")));
        }
    }

    void aCrowdWaitsAtADoorAndGoesOnWhenItOpens() {
        std::string crowd = goalAt({12, 0, 10}) + "," + blockAt("door", {0, 1.5f, 10}, {0.2f, 3, 1.4f});
        for (int i = 0; i < 20; ++i) {
            crowd += thing(fmt::format("a{}", i), "crowd",
                           fmt::format("'position': [{}, 0, {}]", -5 - i % 4, i / 4),
                           "'agent': {'target': {'entity': 'goal'}, 'speed': 4, 'radius': 0.3}");
        }
        Yard yard(crowd, "return {}", walledYard());
        const auto countBeyond = [&] {
            return std::ranges::count_if(std::views::iota(0, 20),
                                         [&](int i) { return yard.placeOf(fmt::format("a{}", i)).x > 0; });
        };

        yard.play(8);
        QCOMPARE(countBeyond(), 0);
        yard.setEnabled("door", "collider", false);
        yard.play(20);
        QCOMPARE(countBeyond(), 20);
    }

    void thereIsNoMeshWithinABlockAndAnAgentGetsAsNearAsItCan() {
        Yard yard(group("a", "crowd", "'position': [-15, 7, 0]") + "," +
                      blockAt("block", {-8, 2, 0}, {8, 4, 8}),
                  "return {}", walledYard());
        auto& navigation = *yard.world().system<Navigation>();
        QVERIFY(!navigation.findPath({-9, 0, 0}, {-7, 0, 0}));
        QVERIFY(navigation.findPath({-9, 4, 0}, {-7, 4, 0}));

        yard.call("entity:goTo", "a", glm::vec3(-10, 0, 0));
        yard.play(3);
        VERIFY_NEAR(yard.placeOf("a"), {-12.5f, 0, 0}, 0.2f);
        QVERIFY(std::get<bool>(yard.call("entity:hasArrived", "a")));
    }

    void aGoalAtHeadHeightIsOnTheFloorBelow() {
        const Playing game(walledYard() + "," + blockAt("storey", {-10, 2.9f, 0}, {10, 0.2f, 10}), {});
        VERIFY_NEAR(game.world().system<Navigation>()->findPath({-18, 0, 0}, {-10, 1.7f, 0}).value().back(),
                    {-10, 0, 0}, 0.01f);
    }

    void crowdsGetThroughEachOtherAndThroughADoor() {
        for (const bool areCharacters : {false, true}) {
            std::string crowd;
            const auto startOf = [&](int i) {
                return glm::vec3((areCharacters || i % 2 == 0 ? -1 : 1) * (4 + i % 6), 0,
                                 6 + std::floor(i / 6.0) * 1.1);
            };
            for (int i = 0; i < 30; ++i) {
                crowd += fmt::format(
                    ", {{'id': 'a{}', 'policies': ['crowd'{}], 'components': {{'transform': {{'position': "
                    "[{}, 0, {}]}}, 'agent': {{'radius': 0.35, 'speed': 3}}{}}}}}",
                    i, areCharacters ? ", 'character'" : "", startOf(i).x, startOf(i).z,
                    areCharacters
                        ? ", 'collider': {'shape': 'capsule', 'size': [0.7, 1.8, 0.7], 'center': [0, 0.9, 0]}"
                        : "");
            }

            Yard yard(crowd, "return {}", walledYard());
            for (int i = 0; i < 30; ++i) {
                yard.call("entity:goTo", fmt::format("a{}", i), startOf(i) * glm::vec3(-1, 1, 1));
            }
            yard.play(areCharacters ? 90 : 40);
            for (int i = 0; i < 30; ++i) {
                // Characters that have arrived are a wall to the rest.
                const glm::vec3 place = yard.placeOf(fmt::format("a{}", i));
                QVERIFY(areCharacters ? place.x > 1
                                      : glm::distance(place, startOf(i) * glm::vec3(-1, 1, 1)) < 0.4f);
            }
        }
    }

    void anAgentsOwnColliderIsNoObstacle() {
        Yard yard(goalAt({-5, 0, 5}) +
                      ", {'id': 'a', 'policies': ['crowd', 'collider'], 'components': {'transform': "
                      "{'position': [-5, 0.5, 0]}, 'agent': {'target': {'entity': 'goal'}}}}",
                  "return {}", walledYard());
        yard.play(3);
        VERIFY_NEAR(yard.placeOf("a"), {-5, 0.5f, 5}, 0.02f);
        QCOMPARE(yard.world().system<Navigation>()->meshOf(yard["area"])->tilesBuilt(), 25U);
    }

    void anAreaThatIsTooLargeOrEmptySaysSo() {
        const auto problemsOf = [](const std::string& fields) {
            Stage stage(placed("area", "navigation", {}, fields));
            stage.world.refresh();
            Diagnostics problems = stage.world.fileProblems();
            stage.world.system<Navigation>()->audit(problems);
            return textOf(problems);
        };
        VERIFY_CONTAINS(problemsOf("'size': [90000, 10, 90000]"),
                        "it is 90000 by 90000 m, and with this radius the limit is 1638 m squared");
        VERIFY_CONTAINS(problemsOf(""), "its box holds nothing to walk on");
    }
};

} // namespace diorama

DIORAMA_SUITE(NavigationTest)
#include "navigation_test.moc"
#include <numeric>
#include <ranges>
