#include "engine/terrain/terrains.h"
#include "serialization/json/json_writer.h"
#include "tests/support/outdoors.h"
#include "tests/support/program.h"
#include "tests/support/studio.h"
#include "tests/support/suite.h"
#include "tests/support/yard.h"

namespace diorama {
namespace {

float ripples(glm::ivec2 sample) {
    return 0.3f +
           0.1f * std::sin(static_cast<float>(sample.x) / 3) * std::cos(static_cast<float>(sample.y) / 4);
}

const TerrainModel& terrainIn(const World& world) {
    return *world.get<TerrainShape>(world.find("land"))->model;
}

std::string topCamera() {
    return placed("camera", "camera", {0, 52, 0}, "'fov': 90, 'background': '#000000'", {-90, 0, 0});
}

} // namespace

class TerrainTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aHeightmapsColumnsRunAlongXAndKeepSixteenBits() {
        const Playing game(placed("land", "terrain", {0, 1, 0}, "'size': [8, 100, 4], 'heightmap': 'h.png'"),
                           {{"h.png", heightmapFor({5, 3}, [](glm::ivec2 at) {
                                 return static_cast<float>(at.x) * 0.1f + static_cast<float>(at.y) * 0.0005f;
                             })}});
        QCOMPARE(game.problems(), "");
        VERIFY_NEAR(drawnHeightAt(game.world(), 2, 0), 31.05, 0.002);
        VERIFY_NEAR(drawnHeightAt(game.world(), -3, -2), 6, 0.002);
        QVERIFY(std::isnan(drawnHeightAt(game.world(), 4.1f, 0)));
    }

    void itCollidesJustWhereItIsDrawn() {
        Yard yard("",
                  scriptWith("onStart", "for i = 0, 20 do local e, p = world:raycast(vec3(i * 2.37 - 25, 50, "
                                        "i * 1.13 - 9), vec3(0, -1, 0)) print(p.y) end"),
                  landWith(ripples) + "," + scripted("s", {"a.lua"}));
        const Names heights = yard.play(0.1);
        QCOMPARE(yard.problems(), "");
        QCOMPARE(heights.size(), 21U);
        for (std::size_t i = 0; i < heights.size(); ++i) {
            VERIFY_NEAR(std::stod(heights[i]),
                        drawnHeightAt(yard.world(), static_cast<float>(i) * 2.37f - 25,
                                      static_cast<float>(i) * 1.13f - 9),
                        0.002);
        }
    }

    void aBodyRestsOnItFallsThroughAHoleAndThroughOneThatIsOff() {
        std::string holes = "'level': 2, 'holes': ";
        appendJson(holes,
                   strokesFor(65, [](glm::ivec2 at) { return at.x >= 40 && at.x < 44 ? 1.0f : 0.0f; }));
        Yard yard(thing("rests", "rigidbody", "'position': [0, 4, 0]") +
                      thing("falls", "rigidbody", "'position': [10, 4, 0]"),
                  "return {}", landWith([](glm::ivec2) { return 0.0f; }, holes));
        yard.play(3, 75);
        VERIFY_NEAR(yard.placeOf("rests").y, 2.5, 0.02);
        QVERIFY(yard.placeOf("falls").y < -5);
        QVERIFY(std::isnan(drawnHeightAt(yard.world(), 10, 5)));

        yard.setEnabled("land", "terrain", false);
        yard.play(2);
        QVERIFY(yard.placeOf("rests").y < -5);
        QVERIFY(std::isnan(drawnHeightAt(yard.world(), 5, 5)));
    }

    void levelsOfDetailLeaveNoCracks() {
        const Playing game(placed("land", "terrain", {}, "'size': [512, 60, 512], 'heightmap': 'h.png'"),
                           {{"h.png", heightmapFor({513, 513}, ripples)}});

        for (const glm::vec3 eye : {glm::vec3(0, 20, 0), {-200, 20, 131}, {255, 90, 255}}) {
            // Each edge that is not on the rim must be run along once in each direction.
            std::map<std::array<float, 6>, int> edges;
            std::size_t triangles = 0;
            terrainIn(game.world())
                .forEachPart(
                    [](const Aabb&) { return true; }, eye,
                    [&](const Part& part, std::span<const glm::mat4x3>) {
                        const Geometry& geometry = *part.geometry;
                        triangles += geometry.indices.size() / 3;
                        for (std::size_t index = 0; index < geometry.indices.size(); ++index) {
                            const glm::vec3 a = geometry.vertices[geometry.indices[index]].position;
                            const glm::vec3 b =
                                geometry.vertices[geometry.indices[index / 3 * 3 + (index + 1) % 3]].position;
                            const glm::vec3 middle = glm::abs(a + b) / 2.0f;
                            if (std::max(middle.x, middle.z) < 256 && a != b) {
                                const bool isForward = std::pair(a.x, a.z) < std::pair(b.x, b.z);
                                edges[isForward ? std::array{a.x, a.y, a.z, b.x, b.y, b.z}
                                                : std::array{b.x, b.y, b.z, a.x, a.y, a.z}] +=
                                    isForward ? 1 : -1;
                            }
                        }
                    });
            QCOMPARE(std::ranges::count_if(edges, [](const auto& edge) { return edge.second != 0; }), 0);
            QVERIFY(triangles > 10'000 && triangles < 512 * 512);
        }
    }

    void anEditKeepsTheChunksThatItDoesNotTouch() {
        const Playing game(placed("land", "terrain", {}, "'size': [256, 20, 256]"), {});
        const auto partsOf = [&] {
            std::set<std::shared_ptr<const Geometry>> parts;
            terrainIn(game.world())
                .forEachPart(
                    [](const Aabb&) { return true; }, glm::vec3(0),
                    [&](const Part& part, std::span<const glm::mat4x3>) { parts.insert(part.geometry); });
            return parts;
        };

        const auto before = partsOf();
        configure(game.world(), "land", "terrain",
                  json("{'size': [256, 20, 256]}").with("heights", strokesFor(257, [](glm::ivec2 at) {
                                                            return at == glm::ivec2(140) ? 0.1f : 0.0f;
                                                        })));
        VERIFY_NEAR(drawnHeightAt(game.world(), 12, 12), 2, 0.002);
        const auto fresh =
            std::ranges::count_if(partsOf(), [&](const auto& part) { return !before.contains(part); });
        QVERIFY(fresh > 0 && fresh <= 9 && before.size() > 30);
    }

    void strokesStayInPlaceAtAnotherResolution() {
        const Playing game(landWith(ripples), {});
        const float before = drawnHeightAt(game.world(), 3, -1);
        configure(game.world(), "land", "terrain",
                  json("{'size': [64, 20, 64], 'resolution': 257}").with("heights", strokesFor(65, ripples)));
        VERIFY_NEAR(drawnHeightAt(game.world(), 3, -1), before, 0.002);
    }

    void layersFollowTheirRules() {
        const auto shelf = [](glm::ivec2 at) {
            return std::clamp(static_cast<float>(at.x - 28) / 8, 0.0f, 1.0f);
        };
        Studio studio({topCamera(), placed("sun", "light", {}, "", {-60, -90, 0}),
                       landWith(shelf, "'layers': [{'color': '#00ff00'}, {'color': '#0000ff', 'min_height': "
                                       "19}, {'color': '#ff0000', 'min_slope': 40}]")});

        for (const auto& [x, channel] : {std::pair(30, 1), {49, 0}, {70, 2}}) {
            const glm::vec3 light = studio.lightAt(x, 50);
            QVERIFY2(light[channel] > 3 * (light[(channel + 1) % 3] + light[(channel + 2) % 3]),
                     qPrintable(QString::number(x)));
        }
    }

    void aPictureIsNotStretchedOnACliff() {
        const auto cliff = [](glm::ivec2 at) { return at.y < 32 ? 1.0f : 0.0f; };
        Studio studio({placed("camera", "camera", {0, 10, 4}, "'fov': 90"), placed("sun", "light", {}),
                       landWith(cliff, "'layers': [{'source': 'a.material.json'}]")},
                      {{"a.material.json", jsonText("{'texture': 'colors.png', 'color': '#ffffff'}")},
                       {"colors.png", fourColorPng()}});

        // The picture repeats each metre, and 9 m of the cliff are in view.
        const QImage picture = studio.shoot();
        int changes = 0;
        for (int y = 1; y < 100; ++y) {
            const auto isBlue = [&](int row) {
                return qBlue(picture.pixel(53, row)) > qRed(picture.pixel(53, row));
            };
            changes += isBlue(y) != isBlue(y - 1) ? 1 : 0;
        }
        QVERIFY2(changes >= 15 && changes <= 21, qPrintable(QString::number(changes)));
    }

    void badInputNamesItsCause() {
        const auto errorsOf = [](const std::string& fields, const Folder::Files& files = {}) {
            const Folder folder;
            folder.writeAll(files);
            folder.write("a.scene.json", sceneText(placed("land", "terrain", {}, fields)));
            const Outcome outcome = runDiorama("check a.scene.json", folder.path());
            return outcome.status == 1 ? outcome.errors : "it passed";
        };

        VERIFY_CONTAINS(errorsOf("'heightmap': 'h.png'", {{"h.png", heightmapFor({5000, 2}, ripples)}}),
                        "it is 5000x2, and a heightmap has from 2 to 4097 pixels a side");
        VERIFY_CONTAINS(
            errorsOf("'heightmap': 'h.png'", {{"h.png", heightmapFor({64, 64}, ripples).substr(0, 200)}}),
            "damaged");
        VERIFY_CONTAINS(errorsOf("'resolution': 100000"), "terrain.resolution");
        VERIFY_CONTAINS(errorsOf("'layers': [{}, {}, {}, {}, {}, {}, {}, {}, {}]"),
                        "it has 9 layers, and the limit is 8");
        VERIFY_CONTAINS(errorsOf("'heights': {'257x257 1,1': 'oops'}"), "this tile is damaged");
    }
};

} // namespace diorama

DIORAMA_SUITE(TerrainTest)
#include "terrain_test.moc"
