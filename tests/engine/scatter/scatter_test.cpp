#include "engine/scatter/scatters.h"
#include "tests/support/outdoors.h"
#include "tests/support/studio.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"

namespace diorama {
namespace {

using Places = std::vector<glm::vec3>;

std::string woodWith(const std::string& fields,
                     const std::string& ground = blockAt("floor", {0, 0, 0}, {200, 2, 200})) {
    return placed("wood", "scatter", {}, "'items': [{'source': 'builtin:box'}], " + fields) + "," + ground;
}

Places sownBy(const std::string& entities) {
    return instancesOf(Playing(entities, {}).world(), "wood");
}

Places thoseThat(Places places, const std::function<bool(const glm::vec3&)>& holds) {
    std::erase_if(places, std::not_fn(holds));
    std::ranges::sort(places, {}, [](const glm::vec3& place) { return std::pair(place.x, place.z); });
    return places;
}

} // namespace

class ScatterTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void itReachesItsDensityAndKeepsItsSpacing() {
        for (const float spacing : {0.0f, 0.1f, 1.0f}) {
            const Places places =
                sownBy(woodWith(fmt::format("'size': [70, 10, 50], 'density': 0.5, 'spacing': {}", spacing)));
            VERIFY_NEAR(static_cast<double>(places.size()), 1750, 90);

            float least = 100;
            for (auto place = places.begin(); place != places.end(); ++place) {
                QVERIFY(std::abs(place->x) <= 35 && std::abs(place->z) <= 25 &&
                        std::abs(place->y - 1) < 1e-4f);
                for (auto other = places.begin(); other != place; ++other) {
                    least = std::min(least, glm::distance(*place, *other));
                }
            }
            QVERIFY(least >= spacing - 1e-4f);
        }
    }

    void aLargerAreaOrDensityOnlyAddsAndAnotherSeedReshuffles() {
        for (const std::string spacing : {"'spacing': 0, ", "'spacing': 1.5, "}) {
            const auto isInner = [](const glm::vec3& place) {
                return std::abs(place.x) < 15 && std::abs(place.z) < 11;
            };
            const Places small = thoseThat(sownBy(woodWith(spacing + "'size': [30, 10, 22]")), isInner);
            QVERIFY(small.size() > 40);
            QVERIFY(thoseThat(sownBy(woodWith(spacing + "'size': [101, 14, 77]")), isInner) == small);
            QVERIFY(thoseThat(sownBy(woodWith(spacing + "'size': [30, 10, 22], 'seed': 1")), isInner) !=
                    small);

            const Places denser = sownBy(woodWith(spacing + "'size': [30, 10, 22], 'density': 0.2"));
            QVERIFY(std::ranges::all_of(
                small, [&](const glm::vec3& place) { return std::ranges::count(denser, place) == 1; }));
        }
    }

    void itemsAreChosenByWeight() {
        const Playing game(
            placed("wood", "scatter", {},
                   "'density': 4, 'items': [{'weight': 3}, {'source': 'builtin:sphere'}, {'weight': 0}]") +
                "," + blockAt("floor", {}, {40, 1, 40}),
            {});
        std::array<double, 3> counts{};
        game.world()
            .get<ScatterShape>(game["wood"])
            ->drawn->forEachInstance([&](std::size_t item, const glm::mat4x3&) { ++counts.at(item); });
        VERIFY_NEAR(counts[0] / counts[1], 3, 0.3);
        QCOMPARE(counts[2], 0);
    }

    void slopeAndHeightLimitIt() {
        const std::string shelf =
            landWith([](glm::ivec2 at) { return std::clamp(static_cast<float>(at.x - 28) / 8, 0.0f, 1.0f); });
        const Places level = sownBy(woodWith("'size': [64, 50, 64], 'density': 1, 'slope': 30", shelf));
        QVERIFY(level.size() > 3000 &&
                thoseThat(level, [](const glm::vec3& place) { return std::abs(place.x) < 4; }).empty());

        const Places middle = sownBy(woodWith(
            "'size': [64, 50, 64], 'density': 1, 'slope': 90, 'min_height': 5, 'max_height': 15", shelf));
        QVERIFY(middle.size() > 200 &&
                thoseThat(middle, [](const glm::vec3& place) { return std::abs(place.x) > 2.001f; }).empty());
    }

    void itFollowsTheGroundAndLeavesTheRestAlone() {
        const Playing game(woodWith("'size': [90, 20, 90], 'density': 1") + "," +
                               blockAt("rock", {20, 2, 20}, {4, 2, 4}),
                           {});
        const auto onRock = [&] {
            return thoseThat(instancesOf(game.world(), "wood"),
                             [](const glm::vec3& place) { return place.y > 2.9f; });
        };
        const std::shared_ptr<const ScatterModel> before =
            game.world().get<ScatterShape>(game["wood"])->drawn;
        QVERIFY(onRock().size() > 8);

        configure(game.world(), "rock", "transform", json("{'position': [26, 2, 20]}"));
        QVERIFY(onRock().size() > 8 && onRock().front().x > 24);
        QVERIFY(game.world().get<ScatterShape>(game["wood"])->drawn->changeSince(*before).size().x < 35);

        game.world().setActive(game["rock"], false);
        game.world().refresh();
        QVERIFY(onRock().empty());
        QCOMPARE(instancesOf(game.world(), "wood").size(), before->count());
    }

    void itKeepsClearOfASplineAndOfATrigger() {
        const Playing game(
            woodWith("'density': 2, 'avoid': [{'obstacle': {'entity': 'road'}, 'margin': 1}, {'obstacle': "
                     "{'entity': 'glade'}, 'margin': "
                     "0.5}]") +
                "," +
                placed("road", "spline", {},
                       "'width': 4, 'points': [{'position': [-30, 0, 0]}, {'position': [30, 0, 0]}]") +
                "," + blockAt("glade", {0, 0, 10}, {6, 90, 4}, "'trigger': true"),
            {});
        const auto countWithin = [&](float x, float z, float halfWidth, float halfDepth) {
            game.world().refresh();
            return thoseThat(instancesOf(game.world(), "wood"),
                             [&](const glm::vec3& place) {
                                 return std::abs(place.x - x) < halfWidth &&
                                        std::abs(place.z - z) < halfDepth;
                             })
                .size();
        };
        QCOMPARE(countWithin(0, 0, 16, 3), 0U);
        QVERIFY(countWithin(0, 0, 16, 3.5f) > 30);
        QCOMPARE(countWithin(0, 10, 3.5f, 2), 0U);

        configure(game.world(), "road", "transform", json("{'position': [0, 0, -10]}"));
        QVERIFY(countWithin(0, 0, 16, 3) > 300);
        QCOMPARE(countWithin(0, -10, 16, 3), 0U);

        game.world().destroy(game["glade"]);
        QVERIFY(countWithin(0, 10, 3.5f, 2) > 30);
    }

    void aPrefabsMeshesAreDrawnInstanced() {
        Studio studio(
            {placed("camera", "camera", {0, 20, 0}, "'fov': 90, 'background': '#000000'", {-90, 0, 0}),
             blockAt("floor", {}, {40, 1, 40}),
             placed("wood", "scatter", {}, "'density': 8, 'items': [{'source': 'tree.scene.json'}]")},
            {{"tree.scene.json",
              sceneText(slab("crown", {0, 1, 0}, {1, 1, 1}, "'color': '#00ff00', 'unlit': true"))}});
        QCOMPARE(studio.shoot().pixelColor(50, 50), QColor(0, 255, 0));
        QVERIFY(studio.renderer().counts().drawCalls < 5);
        QCOMPARE(studio.world().size(), 3U);

        studio.game.rewrite("tree.scene.json", sceneText(slab("crown", {0, 1, 0}, {1, 1, 1},
                                                              "'color': '#0000ff', 'unlit': true")));
        studio.game.run();
        QCOMPARE(studio.shoot().pixelColor(50, 50), QColor(0, 0, 255));

        studio.world().setActive(studio.game["wood"], false);
        studio.game.run();
        QCOMPARE(studio.shoot().pixelColor(50, 50), QColor(0, 0, 0));
    }

    void instancesCollideOnlyIfAsked() {
        for (const auto& [collider, height] :
             {std::pair("none", 1.5), {"box", 2.0}, {"trunk", 2.0}, {"mesh", 2.0}}) {
            Yard yard(thing("crate", "rigidbody", "'position': [0, 3, 0]"), "return {}",
                      woodWith(fmt::format("'size': [6, 6, 6], 'density': 10, 'collider': '{}'", collider)));
            yard.play(2);
            VERIFY_NEAR(yard.placeOf("crate").y, height, 0.03);
        }
    }

    void badInputNamesItsCause() {
        const auto problemsOf = [](const std::string& entities) {
            Stage stage(entities);
            stage.world.refresh();
            return textOf(stage.diagnostics) + textOf(stage.world.advice());
        };
        VERIFY_CONTAINS(problemsOf(woodWith("'size': [4000, 10, 4000], 'density': 500")),
                        "it would give 8000000000 instances, and the limit is 4000000");
        VERIFY_CONTAINS(problemsOf(woodWith("'density': 1", slab("floor", {}, {9, 1, 9}))),
                        "its box holds no solid surface");
        VERIFY_CONTAINS(problemsOf(woodWith("'avoid': [{'obstacle': {'entity': 'hut'}}]") + "," +
                                   slab("hut", {}, {1, 1, 1})),
                        "'hut' has no spline, brush or collider");
        VERIFY_CONTAINS(problemsOf(placed("wood", "scatter", {})), "it has nothing to scatter");
        VERIFY_CONTAINS(
            problemsOf(woodWith("'seed': 0") + "," + placed("twin", "scatter", {}, "'items': [{}]")),
            "it uses the very same places as 'wood'");
    }
};

} // namespace diorama

DIORAMA_SUITE(ScatterTest)
#include "scatter_test.moc"
