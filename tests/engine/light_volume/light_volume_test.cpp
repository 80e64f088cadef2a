#include "engine/light_volume/bake/baker.h"
#include "engine/light_volume/bake_file.h"
#include "engine/render/components.h"
#include "engine/spatial/transform.h"
#include "tests/support/program.h"
#include "tests/support/studio.h"
#include "tests/support/suite.h"

#include <fmt/ranges.h>

namespace diorama {

namespace {

constexpr const char* kBakeOfRoom = "bakes/main/volume.probes";

Names roomWith(const Names& more, bool isShut = true,
               const std::string& volume = "'size': [8, 5, 8], 'samples': 256") {
    Names entities = redRoom();
    entities.resize(entities.size() - (isShut ? 0 : 1));
    entities.insert(entities.end(), more.begin(), more.end());
    entities.push_back(placed("camera", "camera", {0, 1.5f, 0}, "'fov': 100"));
    entities.push_back(placed("volume", "light_volume", {0, 1.5f, 0}, volume));
    return entities;
}

std::string joined(const Names& entities) {
    return fmt::to_string(fmt::join(entities, ",\n"));
}

/// It lights only the floor, so whatever reaches the ceiling has bounced.
std::string downlight() {
    return placed("lamp", "light", {0, 2.5f, 0},
                  "'type': 'spot', 'angle': 90, 'intensity': 8, 'shadows': true", {-90, 0, 0});
}

void aim(const Studio& studio, const glm::vec3& rotation) {
    studio.world().modify<Transform>(studio.game["camera"],
                                     [&](Transform& camera) { camera.rotation = rotation; });
}

int brightestAllRound(Studio& studio) {
    int brightest = 0;
    for (const glm::vec3 way :
         {glm::vec3(0), {0, 90, 0}, {0, 180, 0}, {0, 270, 0}, {90, 0, 0}, {-90, 0, 0}}) {
        aim(studio, way);
        const QImage picture = studio.shoot();
        for (int pixel = 0; pixel < 100 * 100; ++pixel) {
            brightest = std::max(brightest, qGray(picture.pixel(pixel % 100, pixel / 100)));
        }
    }
    return brightest;
}

BakeInputs inputsOf(const Playing& game) {
    return BakeInputReader().read(game.world(), game["volume"]).value();
}

} // namespace

class LightVolumeTest final : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void noLightLeaksIntoAShutRoom() {
        // A sky this bright would show a leak of one part in a hundred thousand.
        const std::string noon = placed("noon", "environment", {}, "'intensity': 100");
        for (const auto& [volume, turn] : {std::pair("'size': [8, 5, 8]", glm::vec3(0)),
                                           {"'size': [6, 3, 6]", {}},
                                           {"'size': [7.2, 4.2, 7.2], 'spacing': 0.6", {}},
                                           {"'size': [11, 7, 9], 'spacing': 2.3", {}},
                                           {"'size': [10, 5, 10]", {0, 31, 0}},
                                           {"'size': [11, 9, 11]", {20, 45, 10}}}) {
            Names entities = roomWith({noon});
            entities.back() =
                placed("volume", "light_volume", {0, 1.5f, 0}, std::string("'samples': 64, ") + volume, turn);
            Studio studio(entities);
            QVERIFY2(brightestAllRound(studio) == 0, volume);
        }
    }

    void aGlowingRoomReachesTheBalanceThatTheorySays() {
        // Walls that give off 0.1 and reflect a part `a` come to 0.1 / (1 - a).
        Names entities = roomWith({placed("night", "environment", {}, "'intensity': 0")});
        for (std::string& each : entities) {
            for (const std::string color : {"'#cccccc'", "'#d02020'"}) {
                if (const std::size_t place = each.find(color); place != std::string::npos) {
                    each.replace(place, color.size(),
                                 "'#cccccc', 'emission': '#ffffff', 'emission_strength': 0.1");
                }
            }
        }

        const float albedo = 0.96f * Color{glm::vec4(0.8f)}.linear().r + 0.04f;
        QVERIFY(std::abs(Studio(entities).lightAt(50, 50).g * (1 - albedo) / 0.1f - 1) < 0.05f);
    }

    void inTheOpenAVolumeChangesNothing() {
        Names entities{placed("camera", "camera", {0, 1, 3}), placed("sun", "light", {}, "'intensity': 0"),
                       "{'policies': ['render', 'rigidbody'], 'components': {'material': {'roughness': 1}}}"};
        const glm::vec3 plain = Studio(entities).lightAt(50, 78);
        entities.push_back(placed("volume", "light_volume", {}, "'size': [4, 4, 4]"));
        QVERIFY(glm::distance(Studio(entities).lightAt(50, 78), plain) < 0.05f * glm::length(plain));
    }

    void aLampsBounceFollowsItsFlagsItsBrightnessAndItsPlace() {
        Studio studio(roomWith({downlight()}));
        World& world = studio.world();
        const Entity lamp = studio.game["lamp"];
        aim(studio, {90, 0, 0});

        const glm::vec3 full = studio.lightAt(50, 50);
        QVERIFY(full.g > 0.03f);
        QVERIFY(studio.lightAt(5, 50).r / studio.lightAt(5, 50).g >
                1.05f * studio.lightAt(95, 50).r / studio.lightAt(95, 50).g);

        world.modify<Light>(lamp, [](Light& light) { light.intensity /= 2; });
        QVERIFY(std::abs(studio.lightAt(50, 50).g / full.g - 0.5f) < 0.02f);

        world.setActive(lamp, false);
        QCOMPARE(brightestAllRound(studio), 0);
        world.setActive(lamp, true);
        QVERIFY(brightestAllRound(studio) > 100);

        world.modify<Transform>(lamp, [](Transform& carried) { carried.position.x = 40; });
        QCOMPARE(brightestAllRound(studio), 0);

        world.setEnabled(studio.game["volume"], world.schema().idOf<LightVolume>(), false);
        QVERIFY(brightestAllRound(studio) > 100);
    }

    void aThingThatMovesIsLitByWhereItIs() {
        Studio studio(roomWith({"{'id': 'crate', 'policies': ['render', 'rigidbody'], 'components': "
                                "{'transform': {'position': [0, 1.5, -2]}}}"},
                               true, "'size': [12, 5, 12], 'samples': 64"));
        QCOMPARE(studio.lightAt(50, 50), glm::vec3(0));

        for (const char* id : {"crate", "camera"}) {
            studio.world().modify<Transform>(studio.game[id], [](Transform& own) { own.position.x = 5; });
        }
        QVERIFY(studio.lightAt(50, 50).b > 0.1f);
    }

    void aMirrorShowsTheRoomAndNotTheSky() {
        Studio studio(
            roomWith({placed("lamp", "light", {0, 2, 0}, "'type': 'point', 'intensity': 3, 'shadows': true"),
                      "{'policies': ['render'], 'components': {'transform': {'position': [0, 1.5, -1.2]}, "
                      "'mesh': {'source': 'builtin:sphere'}, "
                      "'material': {'metallic': 1, 'roughness': 0, 'color': '#ffffff'}}}"}));
        const glm::vec3 west = studio.lightAt(36, 50);
        const glm::vec3 east = studio.lightAt(64, 50);
        QVERIFY(west.r > 5 * west.b && east.r < 2 * east.b && east.r >= east.b && east.r > 0.1f);

        studio.world().setActive(studio.game["lamp"], false);
        QCOMPARE(brightestAllRound(studio), 0);
    }

    void aMirrorFollowsALampThatWasDarkInTheBake() {
        Studio studio(
            roomWith({placed("lamp", "light", {0, 2, 0}, "'type': 'point', 'intensity': 0, 'shadows': true"),
                      "{'policies': ['render'], 'components': {'transform': {'position': [0, 1.5, -1.2]}, "
                      "'mesh': {'source': 'builtin:sphere'}, "
                      "'material': {'metallic': 1, 'roughness': 0, 'color': '#ffffff'}}}"}));
        QCOMPARE(studio.lightAt(64, 50), glm::vec3(0));

        studio.world().modify<Light>(studio.game["lamp"], [](Light& light) { light.intensity = 3; });
        QVERIFY(studio.lightAt(64, 50).g > 0.1f);
    }

    void aSunThatHasSetLeavesNoBounce() {
        Studio studio(roomWith({placed("sun", "light", {0, 0, 0}, "'shadows': true", {-30, 90, 0}),
                                placed("sky", "environment", {0, 0, 0}, "'intensity': 0")},
                               false));
        aim(studio, {90, 0, 0});
        QVERIFY(studio.lightAt(50, 50).g > 0.005f);

        studio.world().modify<Transform>(studio.game["sun"], [](Transform& sun) { sun.rotation.x = 80; });
        QCOMPARE(studio.lightAt(50, 50), glm::vec3(0));
    }

    void fogDoesNotLightAShutRoom() {
        Studio studio(roomWith({placed("sky", "environment", {0, 0, 0}, "'fog': 0.1")}));
        QCOMPARE(brightestAllRound(studio), 0);
    }

    void aSmallGlowingMeshLightsAsALargeOneOfTheSamePower() {
        const auto wallBefore = [](float side, float strength) {
            Studio studio(roomWith(
                {slab("ember", {0, 1.5f, 1.5f}, glm::vec3(side),
                      fmt::format("'color': '#000000', 'emission': '#ffffff', 'emission_strength': {}",
                                  strength))}));
            return std::pair(studio.lightAt(30, 50).g, studio.lightAt(70, 50).g);
        };
        const auto large = wallBefore(1.2f, 1);
        const auto small = wallBefore(0.06f, 400);
        QVERIFY(std::abs(small.first / large.first - 1) < 0.3f &&
                std::abs(small.second / large.second - 1) < 0.3f);
    }

    void onlyWhatIsLiveTakesPart() {
        Names hidden = roomWith({});
        hidden[redRoom().size() - 1].insert(1, "'active': false, ");
        QCOMPARE(inputsOf(Playing(joined(hidden), {})).digest,
                 inputsOf(Playing(joined(roomWith({}, false)), {})).digest);
        QVERIFY(Studio(hidden).lightAt(50, 50).b > 0.005f);
    }

    void aBakeRepeatsWhateverTheOrderAndTheThreads() {
        Names entities = roomWith({downlight(), placed("sun", "light", {}, "", {-35, 70, 0})}, false,
                                  "'size': [6, 3, 6], 'samples': 128");
        const std::string first =
            encodeBake(bake({.inputs = inputsOf(Playing(joined(entities), {})), .threads = 1}).value());

        std::ranges::reverse(entities);
        QVERIFY(encodeBake(bake({.inputs = inputsOf(Playing(joined(entities), {})), .threads = 2}).value()) ==
                first);
        QVERIFY(encodeBake(decodeBake(first).value()) == first);
    }

    void aDraftTracesOnlyWhatAnEditHasTouched() {
        const Playing game(joined(roomWith({downlight(), slab("crate", {20, 0, 0}, glm::vec3(1))}, false,
                                           "'size': [44, 4, 8], 'samples': 64")),
                           {});
        const BakeInputs before = inputsOf(game);
        const ProbeSet earlier = bake({before}).value();

        game.world().setActive(game["crate"], false);
        const BakeInputs after = inputsOf(game);
        const std::vector<Aabb> regions = changedRegions(before, after).value();
        std::size_t traced = 0;
        const ProbeSet draft = bake({after, &earlier, regions, {}, [&](float) { ++traced; }, 1}).value();

        const ProbeSet whole = bake({after}).value();
        QVERIFY(traced > 0 && traced < draft.probes.size() / 4);
        QVERIFY(draft.digest != after.digest && whole.digest == after.digest);
        QVERIFY(!std::ranges::equal(earlier.probes, whole.probes, {}, &Probe::place, &Probe::place));
        QVERIFY(std::ranges::equal(draft.probes, whole.probes, {}, &Probe::place, &Probe::place));
    }

    void checkSaysWhenABakeIsMissingStaleOrDamaged() {
        const Names entities = roomWith({downlight()}, true, "'size': [6, 3, 6], 'samples': 64");
        const Playing game(joined(entities), {});
        const auto said = [&](const char* command) { return runDiorama(command, game.folder.path()).errors; };
        const auto rewriteWith = [&](const std::string& more) {
            game.folder.write("main.scene.json", sceneText(joined(entities) + "," + more));
        };

        VERIFY_CONTAINS(said("check ."), "warning: entity 'volume': light_volume: its bake is missing");
        VERIFY_CONTAINS(said("bake ."), "'volume' is baked: 320 probes");
        QCOMPARE(said("check ."), "");
        VERIFY_CONTAINS(said("bake ."), "'volume' is up to date");

        rewriteWith(slab("far", {90, 0, 0}, glm::vec3(1)) + ", {'policies': ['render', 'rigidbody']}");
        QCOMPARE(said("check ."), "");
        rewriteWith(slab("near", {}, glm::vec3(1)));
        VERIFY_CONTAINS(said("check ."), "its bake is stale");

        const std::string whole = game.folder.read(kBakeOfRoom);
        for (const std::string& damaged :
             {whole.substr(0, whole.size() / 2), whole.substr(0, 99) + '?' + whole.substr(100)}) {
            game.folder.write(kBakeOfRoom, damaged);
            VERIFY_CONTAINS(said("check ."), "the bake is damaged");
        }

        game.folder.write("main.scene.json", sceneText(""));
        said("bake .");
        QVERIFY(!fs::exists(game.folder / kBakeOfRoom));
    }

    void anExportBakesAndTakesTheBakesOfAllScenes() {
        const std::string room = joined(roomWith({}, true, "'size': [6, 3, 6], 'samples': 64"));
        const Playing game(scripted("s", {"a.lua"}),
                           {{"a.lua", scriptWith("onStart", "world:load('levels/cellar.scene.json')")},
                            {"levels/cellar.scene.json", sceneText(room)}});
        const Folder exported;
        QCOMPARE(runDiorama(QString("export . -o ") + (exported / "game").c_str(), game.folder.path()).status,
                 0);

        QCOMPARE(runDiorama("run game --headless --frames 2 --size 9x9 --screenshot a.png", exported.path())
                     .status,
                 0);
        QCOMPARE(qGray(QImage((exported / "a.png").c_str()).pixel(4, 4)), 0);
    }

    void aVolumeWithTooManyProbesIsRefused() {
        VERIFY_CONTAINS(
            Playing(placed("volume", "light_volume", {}, "'size': [1e9, 1e9, 1e9]"), {}).problems(),
            "probes, and the limit is 65536");
    }
};

} // namespace diorama

DIORAMA_SUITE(LightVolumeTest)

#include "light_volume_test.moc"
